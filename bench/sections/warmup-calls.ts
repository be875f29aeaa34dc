/** What the warm-up script adds to each WebGL call once it is through, with every program adopted. */
import assert from 'node:assert/strict';
import type { Browser } from 'puppeteer-core';
import { median } from '../../src/analysis/statistics.ts';
import { startRecording } from '../../src/cli/recording.ts';
import { scriptOf } from '../../src/cli/warmup-files.ts';
import { buildWarmupList } from '../../src/warmup/build-list.ts';
import { ISOLATION_HEADERS, openWindow, withBrowser, withServer } from '../support/browser.ts';
import { callsUrl, runFrames, timeInTurns } from '../support/call-timing.ts';
import type { Row, Section } from '../support/section.ts';
import { signed } from '../support/table.ts';

const ROUNDS = 8;

async function scriptFor(browser: Browser, url: string): Promise<string> {
  const page = await openWindow(browser);
  const recording = await startRecording(page);
  await page.goto(url);
  await runFrames(page, 2);
  await recording.finish();
  await page.close();
  return scriptOf(buildWarmupList([recording.capture]));
}

/** Nanoseconds a call: bare, in a second bare page as a control, and warmed. */
async function timeSet(browser: Browser, url: string, script: string): Promise<number[]> {
  const pages = [await openWindow(browser), await openWindow(browser), await openWindow(browser)];
  await pages[2]!.evaluateOnNewDocument(script);
  for (const page of pages) await page.goto(url);
  assert.equal(await pages[2]!.evaluate('hitchscopeWarmup.ready.then(({ outcome }) => outcome)'), 'warmed');
  const timesNs = await timeInTurns(pages, ROUNDS);
  for (const page of pages) await page.close();
  return timesNs;
}

export const warmupCalls: Section = ({ quick }) =>
  withServer(ISOLATION_HEADERS, (origin) =>
    withBrowser({}, async (browser) => {
      const rows: Row[] = [];
      for (const workload of ['plain', 'varied']) {
        const url = callsUrl(origin, workload, 'warm-up');
        const script = await scriptFor(browser, url);
        const sets: number[][] = [];
        while (sets.length < (quick ? 1 : 3)) sets.push(await timeSet(browser, url, script));
        const addedNs = (page: number): string =>
          `${signed(median(sets.map((times) => times[page]! - times[0]!)), 1)} ns`;
        rows.push(
          {
            measure: `${workload}: bare`,
            value: `${median(sets.map((times) => times[0]!)).toFixed(0)} ns a call`,
          },
          { measure: `${workload}: another bare page`, value: addedNs(1) },
          { measure: `${workload}: warmed`, value: addedNs(2) },
        );
      }
      return rows;
    }),
  );
