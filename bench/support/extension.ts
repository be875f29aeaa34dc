/** The built extension, with a stand-in for its panel: a DevTools window would swamp every figure. */
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { setTimeout as delay } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import type { Browser, Page } from 'puppeteer-core';
import { DEFAULT_THRESHOLDS } from '../../src/analysis/thresholds.ts';
import { PANEL_PORT } from '../../src/background/protocol.ts';
import { Capture } from '../../src/capture/capture.ts';
import { parseJson, recordSchema } from '../../src/capture/schema.ts';
import { addCounters, type Counters, emptyCounters } from '../../src/capture/tables.ts';
import { installExtension } from '../../src/cli/devtools-panel.ts';
import { openWindow, projectPath, withBrowser } from './browser.ts';

const LAST_BATCH_TIMEOUT_MS = 5000;
const LAST_BATCH_POLL_MS = 100;

export interface ArmedWindow {
  page: Page;
  /** Throws unless what came through the background adds up to these counts. */
  assertRecorded(expected: Partial<Counters>): Promise<void>;
  close(): Promise<void>;
}

export interface Extension {
  browser: Browser;
  /** Arms a new tab, then loads the page in it. */
  openArmed(url: string): Promise<ArmedWindow>;
}

function totalsOf(lines: readonly string[]): Counters {
  const capture = new Capture();
  for (const line of lines) capture.add(parseJson(recordSchema, line));
  const totals = emptyCounters();
  for (const context of capture.contexts) if (context.api !== '2d') addCounters(totals, context.totals);
  return totals;
}

async function openArmed(panel: Page, url: string): Promise<ArmedWindow> {
  const page = await openWindow(panel.browser());
  const tabId = await panel.evaluate(`armNewestTab('${PANEL_PORT}', ${JSON.stringify(DEFAULT_THRESHOLDS)})`);
  const lease = `leases.get(${Number(tabId)})`;
  await page.goto(url);
  return {
    page,
    async assertRecorded(expected) {
      const deadlineMs = performance.now() + LAST_BATCH_TIMEOUT_MS;
      let totals: Counters;
      do {
        await delay(LAST_BATCH_POLL_MS);
        totals = totalsOf((await panel.evaluate(`${lease}.lines`)) as string[]);
      } while (!isDeepStrictEqual(totals, { ...totals, ...expected }) && performance.now() < deadlineMs);
      assert.deepEqual(await panel.evaluate(`${lease}.faults`), [], 'The background reported a fault.');
      for (const [counter, made] of Object.entries(expected)) {
        const recorded = totals[counter as keyof Counters];
        assert.equal(recorded, made, `The recorder counted ${recorded} of ${made} ${counter} on ${url}.`);
      }
    },
    async close() {
      await page.close();
      await panel.evaluate(`${lease}.end()`);
    },
  };
}

export function withExtension<Result>(use: (extension: Extension) => Promise<Result>): Promise<Result> {
  return withBrowser({ withDevTools: true }, async (browser) => {
    const extensionId = await installExtension(browser);
    const panel = await browser.newPage();
    // Any document of the extension may arm a tab, and this one runs nothing of its own.
    await panel.goto(`chrome-extension://${extensionId}/manifest.json`);
    await panel.evaluate(await readFile(projectPath('bench/pages/panel-stand-in.js'), 'utf8'));
    return use({ browser, openArmed: (url) => openArmed(panel, url) });
  });
}
