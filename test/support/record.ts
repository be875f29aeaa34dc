import type { Browser, Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect } from 'vitest';
import { DEFAULT_THRESHOLDS } from '../../src/analysis/thresholds.ts';
import type { Inspection } from '../../src/capture/inspection.ts';
import { startInspection } from '../../src/cli/inspect.ts';
import { launchBrowser } from '../../src/cli/launch.ts';
import { type Recording, startRecording } from '../../src/cli/recording.ts';
import { type FolderServer, serveFolder } from '../../src/cli/serve.ts';
import { buildReport } from '../../src/report/report.ts';

export interface Tools {
  recording: Recording;
  /** Inspects the frames that follow, with `action` making a page that draws on demand draw. */
  inspect(action?: () => unknown): Promise<Inspection>;
}

/** One browser and one server for a test file. Paths are within `folder`. */
export function useRecorder(folder = 'test/pages', args: string[] = []) {
  let browser: Browser;
  let server: FolderServer;
  beforeAll(async () => {
    [browser, server] = await Promise.all([launchBrowser({ args }), serveFolder(folder)]);
  });
  afterAll(async () => {
    await browser.close();
    server.close();
  });

  async function withPage<Result>(use: (page: Page) => Promise<Result>) {
    const page = await browser.newPage();
    try {
      return await use(page);
    } finally {
      await page.close();
    }
  }

  return {
    url: (path: string) => `${server.origin}/${path}`,

    /** `prepare` runs after the recorder is in place and before the page opens. */
    record: <Result>(
      path: string,
      play: (page: Page, tools: Tools) => Promise<Result>,
      prepare?: (page: Page) => Promise<unknown>,
    ) =>
      withPage(async (page) => {
        const recording = await startRecording(page);
        await prepare?.(page);
        await page.goto(`${server.origin}/${path}`);
        const result = await play(page, {
          recording,
          async inspect(action) {
            const awaitResult = await startInspection(recording);
            await action?.();
            expect(await awaitResult()).toBe(true);
            return recording.capture.contexts.flatMap(({ inspections }) => inspections).at(-1)!;
          },
        });
        await recording.finish();
        const { capture } = recording;
        return { capture, report: buildReport(capture, DEFAULT_THRESHOLDS), result };
      }),

    withoutRecorder: <Result>(path: string, play: (page: Page) => Promise<Result>) =>
      withPage(async (page) => {
        await page.goto(`${server.origin}/${path}`);
        return play(page);
      }),
  };
}
