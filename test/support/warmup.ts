import type { Page } from 'puppeteer-core';
import { scriptOf } from '../../src/cli/warmup-files.ts';
import type { WarmupList } from '../../src/warmup/types.ts';

/** A later session's scripts run later, so this one follows the recorder as a page's own copy would. */
export function inject(list: WarmupList, preamble = '') {
  return async (page: Page) => {
    const session = await page.createCDPSession();
    await session.send('Page.enable');
    await session.send('Page.addScriptToEvaluateOnNewDocument', {
      source: `${preamble};\n${await scriptOf(list)}`,
    });
  };
}
