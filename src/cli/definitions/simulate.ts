import { type Command, Option } from 'commander';
import { POLICY_NAMES } from '../../tiers/catalogue.ts';
import { TIERS } from '../../tiers/tiers.ts';
import type { SimulateOptions } from '../commands/simulate.ts';
import { numberIn, repeated } from './options.ts';

export function defineSimulate(program: Command): void {
  program
    .command('simulate')
    .description('run an adaptive quality policy on recorded frames')
    .argument('<file>', 'a .hitchscope capture, or a JSON array of frame times in milliseconds')
    .addOption(new Option('--policy <name>', 'the policy to run').choices(POLICY_NAMES).makeOptionMandatory())
    .addOption(new Option('--start <tier>', 'the tier to start at').choices(TIERS).default('high'))
    .addOption(new Option('--format <format>', 'the output format').choices(['text', 'json']).default('text'))
    .option('--set <name=value>', 'set a parameter of the policy; may be repeated', repeated)
    .option('--model <name=value>', 'set a figure of the cost model; may be repeated', repeated)
    .addOption(
      new Option('--recorded-at <tier>', 'the tier that the capture shows (default: the start)').choices(
        TIERS,
      ),
    )
    .option('--budget-ms <ms>', 'the frame time to score against (default: 16.7)', numberIn(1, 1000))
    .option('--all-settings', 'a change of tier applies the expensive settings too')
    .option('--skip-pauses', 'keep the pauses of a page that draws on demand from the policy')
    .option('--tune', 'search for the parameters that score best on this capture')
    .option('--export <file>', 'write the policy and its parameters as a TypeScript module')
    .action(async (file: string, options: SimulateOptions) =>
      (await import('../commands/simulate.ts')).simulate(file, options),
    );
}
