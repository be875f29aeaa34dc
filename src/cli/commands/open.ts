import { escapeControls } from '../../report/terminal.ts';
import { armWithPanel } from '../devtools-panel.ts';
import { distPath } from '../dist.ts';
import { messageOf } from '../../message-of.ts';
import { UserError } from '../errors.ts';
import type { BrowserName } from '../find-browser.ts';
import { withoutBrowserStack } from '../firefox/bidi.ts';
import { launchBrowser } from '../launch.ts';
import { resolveTarget } from '../target.ts';

export interface OpenOptions {
  browser?: BrowserName;
  browserArg?: string[];
}

/** Returns when the user closes the browser. */
export async function open(
  input: string | undefined,
  { browser: name, browserArg = [] }: OpenOptions,
): Promise<void> {
  const target = await resolveTarget(input ?? distPath('demo'));
  try {
    const browser = await launchBrowser({
      browser: name,
      headed: true,
      withDevTools: true,
      args: ['--window-size=1500,950', ...browserArg],
    });
    const closed = new Promise((resolve) => {
      browser.once('disconnected', resolve);
      for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, resolve);
    });
    try {
      const page = (await browser.pages())[0] ?? (await browser.newPage());
      // The panel comes first, so that the page is recorded from its first script.
      await armWithPanel(page);
      await page.goto(target.url, { waitUntil: 'domcontentloaded', timeout: 0 }).catch((error: unknown) => {
        throw new UserError(`The page did not open: ${withoutBrowserStack(messageOf(error))}`);
      });
      console.error(escapeControls(`Opened ${target.url}. Close the browser or press Ctrl+C to stop.`));
      await closed;
    } finally {
      await browser.close();
    }
  } finally {
    target.close();
  }
}
