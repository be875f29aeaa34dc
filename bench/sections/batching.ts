/** How long a really recorded inspection takes to decode and analyse, on frames of several shapes. */
import assert from 'node:assert/strict';
import { setTimeout } from 'node:timers/promises';
import type { Browser } from 'puppeteer-core';
import { batchingOf } from '../../src/analysis/batching/batching.ts';
import { median } from '../../src/analysis/statistics.ts';
import { counted, formatCount, formatMs } from '../../src/analysis/wording.ts';
import { Capture } from '../../src/capture/capture.ts';
import type { CaptureRecord } from '../../src/capture/schema.ts';
import { startRecording } from '../../src/cli/recording.ts';
import { withBrowser, withServer } from '../support/browser.ts';
import type { Row, Section } from '../support/section.ts';

const CALLS = 30_000;
const LIMIT_MS = 200;
const SCALE = 10;
/** Ten times the work, and half as much again for the collector and the caches. */
const MAX_RATIO = 15;
/** A software renderer takes seconds for one of the large frames, and longer to measure it. */
const PATIENCE_MS = 300_000;
const ROUNDS = 5;
const CALLS_PER_DRAW = 4;

/** Each is a setup, and what to do for draw `at`. They run in test/pages/batching, where `place` spreads and moves draws. */
const SHAPES: Record<string, [setup: string, draw: string]> = {
  'one opaque run': ['gl.enable(gl.DEPTH_TEST)', 'quad(place(at))'],
  'blended, scattered, 200 textures': [
    'gl.enable(gl.BLEND); const textures = Array.from({ length: 200 }, () => paint())',
    'quad({ ...place(at), program: programs[at % 2], texture: textures[(at * 7) % 200] })',
  ],
  'blended, in one stack': ['gl.enable(gl.BLEND)', 'quad({ ...place(0), program: programs[at % 2] })'],
  'a pass every 50 draws': [
    'const targets = [makeTarget(), makeTarget()]',
    'at % 50 || beginPass(targets[(at / 50) % 2]), quad({ ...place(at), program: programs[at % 2] })',
  ],
};

async function recordFrame(browser: Browser, url: string, shape: string, calls: number): Promise<string[]> {
  const [setup, draw] = SHAPES[shape]!;
  const page = await browser.newPage();
  const recording = await startRecording(page);
  await page.goto(url);
  await page.evaluate(`${setup};
    const place = (at) => ({ x: ((at * 0.7549 + sceneFrame / 99) % 2) - 1, y: ((at * 0.5698) % 2) - 1, size: 0.04 });
    play(() => (beginPass(null), repeat(${calls / CALLS_PER_DRAW}, (at) => (${draw}))))`);
  await page.waitForFunction('sceneFrame > 1', { polling: 50, timeout: PATIENCE_MS });
  await recording.askInspector({ type: 'inspect' });
  for (const startMs = Date.now(); !recording.capture.contexts[0]?.inspections.length; await setTimeout(100))
    assert.ok(Date.now() - startMs < PATIENCE_MS, `No inspection came of ${shape}.`);
  const lines = await recording.finish();
  await page.close();
  return lines;
}

/** Each round has a new capture, since an inspection is decoded and analysed only once. */
function timeAnalysis(lines: readonly string[], calls: number): { timeMs: number; words: string } {
  const records = lines.map((line) => JSON.parse(line) as CaptureRecord);
  let words = '';
  const times = Array.from({ length: ROUNDS }, () => {
    const capture = new Capture();
    for (const record of records) capture.add(record);
    const startMs = performance.now();
    const { draws, achievable, redundantCalls, inspection } = batchingOf(
      capture.contexts[0]!.inspections[0]!,
    );
    const timeMs = performance.now() - startMs;
    assert.ok(
      redundantCalls.calls >= calls && draws.length === calls / CALLS_PER_DRAW,
      'The frame is not whole.',
    );
    const bounded = draws.filter(({ bounds }) => bounds).length;
    words = `${counted(inspection.frames.length, 'frame')}, ${counted(draws.length, 'draw')} → ${formatCount(achievable)}, ${formatCount(bounded)} with bounds`;
    return timeMs;
  });
  return {
    timeMs: median(times),
    words: `${formatMs(median(times))} (first ${formatMs(times[0]!)}; ${words})`,
  };
}

export const batching: Section = async ({ quick }) => {
  const shapes = Object.keys(SHAPES).slice(0, quick ? 2 : undefined);
  const rows: Row[] = [];
  for (const shape of shapes) {
    // The browser is gone before anything is timed.
    const [smallLines, largeLines] = await withServer({}, (origin) =>
      withBrowser({}, async (browser) => {
        const url = `${origin}/test/pages/batching/index.html`;
        return [
          await recordFrame(browser, url, shape, CALLS),
          await recordFrame(browser, url, shape, SCALE * CALLS),
        ];
      }),
    );
    const [small, large] = [timeAnalysis(smallLines!, CALLS), timeAnalysis(largeLines!, SCALE * CALLS)];
    const ratio = large.timeMs / small.timeMs;
    rows.push(
      {
        measure: `${shape}: ${formatCount(CALLS)} calls`,
        value: small.words,
        target: { text: `under ${LIMIT_MS} ms`, isMet: small.timeMs < LIMIT_MS },
      },
      {
        measure: `${shape}: ${formatCount(SCALE * CALLS)} calls`,
        value: `${large.words}, ${ratio.toFixed(1)} times as long`,
        target: { text: `about ${SCALE} times, at most ${MAX_RATIO}`, isMet: ratio <= MAX_RATIO },
      },
    );
  }
  return rows;
};
