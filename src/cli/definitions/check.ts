import type { Command } from 'commander';
import { BUDGET_KEYS, CHECK_FORMATS } from '../../report/budgets/types.ts';
import type { CheckOptions } from '../commands/check.ts';
import { formatOption, withThresholdOptions } from './options.ts';

export function defineCheck(program: Command): void {
  const command = program
    .command('check')
    .description('hold a capture to a budget, and exit with 1 if it is broken')
    .argument('<file>', 'a .hitchscope capture')
    .requiredOption('--budget <file>', `a JSON object of upper limits: ${BUDGET_KEYS.join(', ')}`)
    .addOption(formatOption(CHECK_FORMATS))
    .option('--out <file>', 'write here instead of to standard output');
  withThresholdOptions(command).action(async (file: string, options: CheckOptions) =>
    (await import('../commands/check.ts')).check(file, options),
  );
}
