import type { Browser, Frame, Page } from 'puppeteer-core';
import { installExtension, openPanel } from '../../src/cli/devtools-panel.ts';
import { launchBrowser } from '../../src/cli/launch.ts';

export interface Inspected {
  page: Page;
  devtools: Page;
  panel: Frame;
}

export interface ExtensionBrowser {
  browser: Browser;
  extensionId: string;
  /** Opens the real DevTools on a page, or on a new blank tab, and waits until the panel has armed it. */
  inspect(page?: Page): Promise<Inspected>;
  stopBackground(): Promise<void>;
}

export async function launchWithExtension(args: string[] = []): Promise<ExtensionBrowser> {
  const browser = await launchBrowser({ withDevTools: true, args });
  const extensionId = await installExtension(browser);
  return {
    browser,
    extensionId,
    async inspect(existing) {
      const page = existing ?? (await browser.newPage());
      const { devtools, panel } = await openPanel(page, extensionId);
      await panel.waitForSelector('[data-armed="true"]');
      return { page, devtools, panel };
    },
    async stopBackground() {
      const target = await browser.waitForTarget(
        (candidate) => String(candidate.type()) === 'service_worker' && candidate.url().includes(extensionId),
      );
      await (await target.worker())?.close();
    },
  };
}
