import type { Command } from 'commander';
import type { OpenOptions } from '../commands/open.ts';
import { browserArg, browserName } from './options.ts';

export function defineOpen(program: Command): void {
  program
    .command('open')
    .description('open a browser with the extension loaded and the panel showing')
    .argument('[url]', 'a web address, file or folder; the demo if left out')
    .addOption(browserName)
    .addOption(browserArg)
    .action(async (url: string | undefined, options: OpenOptions) =>
      (await import('../commands/open.ts')).open(url, options),
    );
}
