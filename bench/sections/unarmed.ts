/** What a page pays for the extension while nobody inspects its tab. */
import assert from 'node:assert/strict';
import { setTimeout as delay } from 'node:timers/promises';
import type { Browser } from 'puppeteer-core';
import { median, rankGroups, sum } from '../../src/analysis/statistics.ts';
import { ISOLATION_HEADERS, openWindow, withBrowser, withServer } from '../support/browser.ts';
import { callsUrl, timeInTurns } from '../support/call-timing.ts';
import { type Extension, withExtension } from '../support/extension.ts';
import { replacedFunctions } from '../support/native-functions.ts';
import { atMost, type Row, type Section } from '../support/section.ts';
import { estimate, mean } from '../support/statistics.ts';
import { formatEstimate, percent } from '../support/table.ts';
import { traceDuring, type TraceEvent } from '../support/trace.ts';

const ALLOWED_LOAD_MS = 1;
/** Of a bare call: two processes that run the same code differ by about this much. */
const NOISE_SHARE = 0.1;
const SETTLING_MS = 200;
const FULL_PLAN = { loads: 15, sets: 5, rounds: 4 };
const QUICK_PLAN = { loads: 9, sets: 4, rounds: 3 };

/** Each spans the content script's compile and run in one of the page's documents. */
async function traceContentScript(browser: Browser, work: () => Promise<void>): Promise<TraceEvent[]> {
  const [tracer] = await browser.pages();
  const events = await traceDuring(tracer!, ['devtools.timeline'], work);
  return events.filter(
    ({ name, args }) => name === 'EvaluateScript' && args?.data?.url?.startsWith('chrome-extension:'),
  );
}

function loadRow(title: string, runs: readonly TraceEvent[]): Row {
  const wallMs = median(runs.map(({ dur }) => dur!)) / 1000;
  const cpuMs = median(runs.map(({ tdur }) => tdur!)) / 1000;
  return {
    measure: `at load, another tab armed, ${title}`,
    value: `${wallMs.toFixed(2)} ms (${cpuMs.toFixed(2)} of CPU)`,
    target: { text: `under ${ALLOWED_LOAD_MS} ms`, isMet: wallMs < ALLOWED_LOAD_MS },
  };
}

async function idleLoadRow(browser: Browser, origin: string): Promise<Row> {
  const runs = await traceContentScript(browser, async () => {
    const page = await browser.newPage();
    await page.goto(`${origin}/bench/pages/empty.html`);
    await page.close();
  });
  const wallMs = sum(runs, ({ dur }) => dur!) / 1000;
  return {
    measure: 'at load, no tab armed',
    value: `${wallMs.toFixed(2)} ms (${runs.length} scripts ran)`,
    target: { text: `under ${ALLOWED_LOAD_MS} ms`, isMet: wallMs < ALLOWED_LOAD_MS },
  };
}

async function loadRows(browser: Browser, origin: string, loads: number): Promise<Row[]> {
  const runs = await traceContentScript(browser, async () => {
    for (let load = 0; load < loads; load++) {
      const page = await browser.newPage();
      for (const query of ['?first', '?again']) {
        // Starting a process keeps the cores busy, which would stretch the script's wall time.
        await delay(SETTLING_MS);
        await page.goto(`${origin}/bench/pages/empty.html${query}`);
      }
      await page.close();
    }
  });
  const byProcess = rankGroups(
    runs.toSorted((a, b) => a.ts - b.ts),
    ({ pid }) => pid,
    () => 1,
  );
  assert.deepEqual(
    byProcess.map(({ total }) => total),
    Array.from({ length: loads }, () => 2),
    'The content script must run twice in the process of each tab.',
  );
  return ['a fresh process', 'a reused process'].map((title, index) =>
    loadRow(
      title,
      byProcess.map(({ items }) => items[index]!),
    ),
  );
}

async function callRows(extension: Extension, origin: string, plan: typeof FULL_PLAN): Promise<Row[]> {
  const url = callsUrl(origin, 'plain');
  const armed = await extension.openArmed(url);
  assert.notDeepEqual(
    await replacedFunctions(armed.page),
    [],
    'The check misses the wrappers of an armed page.',
  );
  await armed.close();

  const replaced = new Set<string>();
  const sets: { bareNs: number; unarmedNs: number }[] = [];
  await withBrowser({}, async (bareBrowser) => {
    while (sets.length < plan.sets) {
      const pages = [await openWindow(bareBrowser), await openWindow(extension.browser)];
      for (const page of pages) await page.goto(url);
      const [bareNs, unarmedNs] = (await timeInTurns(pages, plan.rounds)) as [number, number];
      sets.push({ bareNs, unarmedNs });
      for (const name of await replacedFunctions(pages[1]!)) replaced.add(name);
      for (const page of pages) await page.close();
    }
  });
  const added = estimate(sets.map(({ bareNs, unarmedNs }) => unarmedNs - bareNs));
  const baseNs = mean(sets.map(({ bareNs }) => bareNs));
  return [
    {
      measure: "functions that are not the browser's own",
      value: replaced.size > 0 ? `${replaced.size}, such as ${[...replaced][0]}` : '0',
      target: { text: 'none', isMet: replaced.size === 0 },
    },
    {
      measure: `added to ${baseNs.toFixed(1)} ns a call with no extension`,
      value: `${formatEstimate(added, 1)} ns`,
      target: atMost(`nothing (within ${percent(NOISE_SHARE, 0)})`, added, NOISE_SHARE * baseNs),
    },
  ];
}

export const unarmed: Section = ({ quick }) =>
  withExtension(async (extension) => {
    const plan = quick ? QUICK_PLAN : FULL_PLAN;
    return withServer(ISOLATION_HEADERS, async (origin) => {
      const idleRow = await idleLoadRow(extension.browser, origin);
      // The content script is registered only while some tab is armed, so that is the dearer case.
      await extension.openArmed(`${origin}/bench/pages/empty.html`);
      const loads = await withServer({}, (plainOrigin) =>
        loadRows(extension.browser, plainOrigin, plan.loads),
      );
      return [idleRow, ...loads, ...(await callRows(extension, origin, plan))];
    });
  });
