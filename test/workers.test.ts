import type { Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import { imageBytes, peakMemory } from '../src/analysis/run/peak-memory.ts';
import { runOf } from '../src/analysis/run/run.ts';
import { DEFAULT_THRESHOLDS } from '../src/analysis/thresholds.ts';
import { launchBrowser } from '../src/cli/launch.ts';
import { startRecording } from '../src/cli/recording.ts';
import { builtInProfile } from '../src/tiers/profiles.ts';
import { useRecorder } from './support/record.ts';

const { record, withoutRecorder, url } = useRecorder();
const ALL_KINDS = 'workers/index.html?kinds=classic,module,blob,nested';

function ask(page: Page, request: object): Promise<any[]> {
  return page.evaluate((sent) => (window as any).ask(sent), request);
}

test('classic, module, blob and nested workers are recorded, each with its exact count', async () => {
  const { capture, report, result } = await record(ALL_KINDS, (page) =>
    ask(page, { type: 'play', frames: 20 }),
  );
  const contexts = capture.contexts.toSorted((a, b) => a.width - b.width);
  expect(result.map(({ draws }) => draws)).toEqual([40, 60, 80, 100]);
  expect(contexts.map(({ totals: { draws, links } }) => ({ draws, links }))).toEqual(result);
  expect(contexts.map(({ framesDrawn }) => framesDrawn > 10)).toEqual([true, true, true, true]);
  expect(report.contexts.map(({ realm }) => realm)).toEqual(Array(4).fill('worker'));
  expect(capture.documents.some(({ isAttachedLate }) => isAttachedLate)).toBe(false);
  expect(report.programs[0]).toMatchObject({ name: 'WorkerDots' });
  expect(JSON.stringify(report.programs[0]!.callSite)).toContain('scene.js');
});

test('a worker that imports a sibling, fetches a relative URL and starts a child runs as without us', async () => {
  const describe = (page: Page) => ask(page, { type: 'describe' });
  const bare = await withoutRecorder(ALL_KINDS, describe);
  expect(bare[3]).toMatchObject({ sibling: 'Found beside the worker.\n', pixel: [0, 255, 0, 255] });
  expect((await record(ALL_KINDS, describe)).result).toEqual(bare);
});

test('a hitch in a worker gets its cause, its frame is inspected, and a hidden tab is no hitch', async () => {
  const { report, result } = await record('workers/index.html', async (page, tools) => {
    await ask(page, { type: 'play', frames: 80, stallAtFrame: 70 });
    const inspection = await tools.inspect(() => ask(page, { type: 'play', frames: 30 }));
    const playing = ask(page, { type: 'play', frames: 60 });
    await new Promise((resolve) => setTimeout(resolve, 600));
    const other = await page.browser().newPage();
    const wasHidden = await page.evaluate(() => document.hidden);
    await new Promise((resolve) => setTimeout(resolve, 1500));
    await other.close();
    await page.bringToFront();
    await playing;
    return { inspection, wasHidden };
  });
  expect(result.wasHidden).toBe(true);
  expect(report.hitches.filter(({ durationMs }) => durationMs > 390).map(({ cause }) => cause)).toEqual([
    'script',
  ]);
  expect(report.batching).toMatchObject({ draws: 2 });
});

test('a forced tier reaches workers', async () => {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    const recording = await startRecording(page, undefined, { profile: builtInProfile('low') });
    await page.goto(url(ALL_KINDS));
    const told = { cores: 4, isAndroid: true, maxTextureSize: 4096, isWrapped: true };
    expect(await ask(page, { type: 'readDevice' })).toEqual([told, told, told, told]);
    await recording.finish();
    expect(recording.capture.contexts[0]!.document.override).toMatchObject({ profile: { name: 'low' } });
  } finally {
    await browser.close();
  }
});

test('a frame that has been removed no longer counts towards the memory held at once', async () => {
  const { capture } = await record('raw/blank.html', async (page) => {
    for (let turn = 0; turn < 3; turn++) {
      await page.evaluate(async () => {
        const frame = Object.assign(document.createElement('iframe'), { src: 'blank.html' });
        await new Promise((resolve) => document.body.append(Object.assign(frame, { onload: resolve })));
        const gl = frame.contentDocument!.createElement('canvas').getContext('webgl2')!;
        gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
        gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, 500, 500);
        await new Promise((resolve) => setTimeout(resolve, 700));
        frame.remove();
        await new Promise((resolve) => setTimeout(resolve, 50));
      });
    }
  });
  expect(capture.contexts).toHaveLength(3);
  expect(peakMemory(runOf(capture, DEFAULT_THRESHOLDS), imageBytes).bytes).toBe(1_000_000);
});
