import type { Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import { buildWarmupList } from '../src/warmup/build-list.ts';
import type { WarmupList } from '../src/warmup/types.ts';
import { useRecorder } from './support/record.ts';
import { inject } from './support/warmup.ts';

/** A PNG of one colour is well under this. */
const BLANK_PICTURE_CHARS = 1200;

const { record } = useRecorder('dist/engines');

async function finalPicture(page: Page): Promise<string> {
  await page.waitForFunction('window.sceneDone');
  return (await page.$('canvas'))!.screenshot({ encoding: 'base64' });
}

/** As after a new release: the first source no longer compiles, the last is changed, and every state is wrong. */
function stale(list: WarmupList): WarmupList {
  const sources = list.sources.with(0, 'nonsense').with(-1, list.sources.at(-1)!.replace('main', ' main'));
  const pipelines = list.pipelines.map((pipeline) => ({
    ...pipeline,
    state: { ...pipeline.state, blend: [9, 9, 9, 9, 9, 9], target: [[0x8ce0, 7, 0]] },
  }));
  return { ...list, sources, pipelines };
}

test.each(['three', 'babylon', 'playcanvas', 'pixi', 'phaser', 'raw'])(
  '%s draws the same picture cold, warmed and under a stale list',
  async (engine) => {
    // Babylon.js fetches shader code on demand, and shows the late object some frames after it is asked to.
    const path = `${engine}/?objects=12&late=4&frames=${engine === 'babylon' ? 45 : 12}`;
    const run = (list: WarmupList, query: string) => record(path + query, finalPicture, inject(list));
    const cold = await record(path, finalPicture);
    expect(cold.result.length).toBeGreaterThan(BLANK_PICTURE_CHARS);
    const list = buildWarmupList([cold.capture]);

    const warm = await run(list, '&hold=1');
    expect(warm.result).toBe(cold.result);
    expect(new Set(warm.report.warmup!.pipelines.map(({ status }) => status))).toEqual(new Set(['ready']));
    expect(warm.report.programs.map(({ name }) => name).sort()).toEqual(
      cold.report.programs.map(({ name }) => name).sort(),
    );

    // Without a loading screen, these two work between the engine's own frames.
    expect((await run(list, '')).result).toBe(cold.result);
    expect((await run(stale(list), '')).result).toBe(cold.result);
  },
);
