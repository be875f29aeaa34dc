import type { Command } from 'commander';
import { COMPARISON_FORMATS } from '../../report/compare/types.ts';
import type { CompareOptions } from '../commands/compare.ts';
import { formatOption, withThresholdOptions } from './options.ts';

export function defineCompare(program: Command): void {
  const command = program
    .command('compare')
    .description('say what got better or worse between two captures')
    .argument('<before>', 'the earlier .hitchscope capture')
    .argument('<after>', 'the later one')
    .addOption(formatOption(COMPARISON_FORMATS))
    .option('--out <file>', 'write here instead of to standard output');
  withThresholdOptions(command).action(async (before: string, after: string, options: CompareOptions) =>
    (await import('../commands/compare.ts')).compare(before, after, options),
  );
}
