import type { Browser, Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect } from 'vitest';
import { startInspection } from '../../src/cli/inspect.ts';
import { launchBrowser } from '../../src/cli/launch.ts';
import { startRecording } from '../../src/cli/recording.ts';
import { type FolderServer, serveFolder } from '../../src/cli/serve.ts';
import type { Override } from '../../src/tiers/override.ts';

type Inspect = (action: () => unknown) => Promise<void>;

/** One Firefox and one tab for a group of tests. Each recording must leave the tab fit for the next. */
export function useFirefoxRecorder() {
  let browser: Browser;
  let server: FolderServer;
  let page: Page;
  beforeAll(async () => {
    [browser, server] = await Promise.all([launchBrowser({ browser: 'firefox' }), serveFolder('test/pages')]);
    page = await browser.newPage();
  });
  afterAll(async () => {
    await browser.close();
    server.close();
  });

  return {
    async record<Result>(
      path: string,
      play: (page: Page, inspect: Inspect) => Promise<Result>,
      override?: Override,
    ) {
      const recording = await startRecording(page, undefined, override);
      await page.goto(`${server.origin}/${path}`);
      const result = await play(page, async (action) => {
        const awaitResult = await startInspection(recording);
        await action();
        expect(await awaitResult()).toBe(true);
      });
      await recording.finish();
      return { capture: recording.capture, result };
    },

    async withoutRecorder<Result>(path: string, play: (page: Page) => Promise<Result>) {
      await page.goto(`${server.origin}/${path}`);
      return play(page);
    },
  };
}
