import { type Command, Option } from 'commander';
import { DEFAULT_THRESHOLDS } from '../../analysis/thresholds.ts';
import { REPORT_FORMATS } from '../../report/formats.ts';
import type { ReportOptions } from '../commands/report.ts';
import { MAX_SECONDS, numberIn } from './options.ts';

export function defineReport(program: Command): void {
  program
    .command('report')
    .description('explain the hitches in a capture')
    .argument('<file>', 'a .hitchscope capture, or an HTML report')
    .addOption(
      new Option('--format <format>', 'the output format (default: by the ending of --out, or text)').choices(
        REPORT_FORMATS,
      ),
    )
    .option('--out <file>', 'write here instead of to standard output')
    .option('--no-sources', 'leave out the shaders’ code')
    .option('--no-pictures', 'leave out the screenshot and the pictures of textures')
    .option('--keep-url-details', 'keep the credentials, query strings and fragments of URLs')
    .option('--before <file>', 'a capture of the same route without the warm-up, to set beside this one')
    .option('--hitch-ms <ms>', 'a hitch is longer than this', numberIn(1, 60_000), DEFAULT_THRESHOLDS.hitchMs)
    .option(
      '--hitch-ratio <times>',
      'and longer than this many median frames',
      numberIn(1, 1000),
      DEFAULT_THRESHOLDS.hitchRatio,
    )
    .option(
      '--loading-ends-ms <ms>',
      'when loading ended (default: after 30 frames of drawing)',
      numberIn(0, MAX_SECONDS * 1000),
    )
    .action(async (file: string, options: ReportOptions) =>
      (await import('../commands/report.ts')).report(file, options),
    );
}
