/** Drives bench/pages/calls. */
import assert from 'node:assert/strict';
import type { Page } from 'puppeteer-core';
import { assertSeparateProcesses } from './browser.ts';
import { rotated, tenthPercentile } from './statistics.ts';

/** Enough for the optimising compiler to have finished with the loop and its wrappers. */
const WARM_UP_FRAMES = 40;
const TURN_FRAMES = 6;

export function callsUrl(origin: string, workload: string, peer = 'none'): string {
  return `${origin}/bench/pages/calls/?workload=${workload}&peer=${peer}`;
}

/** Resolves to each frame's nanoseconds a call. */
export async function runFrames(page: Page, frameCount: number): Promise<number[]> {
  return (await page.evaluate(`bench.then((page) => page.runFrames(${frameCount}))`)) as number[];
}

/** Each page's nanoseconds a call. Other work on the machine only adds time, hence the low percentile. */
export async function timeInTurns(pages: readonly Page[], rounds: number): Promise<number[]> {
  await assertSeparateProcesses(pages);
  for (const page of pages) await runFrames(page, WARM_UP_FRAMES);
  const samplesNs = new Map(pages.map((page) => [page, [] as number[]]));
  for (let round = 0; round < rounds; round++) {
    for (const page of rotated(pages, round))
      samplesNs.get(page)!.push(...(await runFrames(page, TURN_FRAMES)));
  }
  for (const page of pages) assert.equal(await page.evaluate('bench.then((page) => page.problem())'), null);
  return [...samplesNs.values()].map(tenthPercentile);
}
