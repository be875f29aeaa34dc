import type { Command } from 'commander';
import type { WarmupCommandOptions } from '../commands/warmup.ts';
import { repeated } from './options.ts';

export function defineWarmup(program: Command): void {
  program
    .command('warmup')
    .description('write a script that warms the pipelines of these captures while the page loads')
    .argument('<files...>', 'captures, or lists that were exported earlier')
    .requiredOption('--out <file>', 'the script to write, or the list if the name ends in .json')
    .option('--app-version <version>', 'a page that declares another version rejects the list')
    .option(
      '--zone <mark>',
      'hold back what is first used after this performance.mark; may be repeated',
      repeated,
    )
    .action(async (files: string[], options: WarmupCommandOptions) =>
      (await import('../commands/warmup.ts')).warmup(files, options),
    );
}
