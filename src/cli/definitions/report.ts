import type { Command } from 'commander';
import { REPORT_FORMATS } from '../../report/formats.ts';
import type { ReportOptions } from '../commands/report.ts';
import { formatOption, withThresholdOptions } from './options.ts';

export function defineReport(program: Command): void {
  const command = program
    .command('report')
    .description('explain the hitches in a capture')
    .argument('<file>', 'a .hitchscope capture, or an HTML report')
    .addOption(formatOption(REPORT_FORMATS))
    .option('--out <file>', 'write here instead of to standard output')
    .option('--no-sources', 'leave out the shaders’ code')
    .option('--no-pictures', 'leave out the screenshot and the pictures of textures')
    .option('--keep-url-details', 'keep the credentials, query strings and fragments of URLs')
    .option('--before <file>', 'a capture of the same route without the warm-up, to set beside this one');
  withThresholdOptions(command).action(async (file: string, options: ReportOptions) =>
    (await import('../commands/report.ts')).report(file, options),
  );
}
