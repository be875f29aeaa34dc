import { describe, expect, test } from 'vitest';
import { DEFAULT_THRESHOLDS } from '../src/analysis/thresholds.ts';
import { Capture } from '../src/capture/capture.ts';
import type { CaptureEvent } from '../src/capture/schema.ts';
import type { Report } from '../src/report/report-types.ts';
import { buildReport } from '../src/report/report.ts';
import { reportAsText } from '../src/report/text.ts';
import { waitForFrames } from './support/demo-scenes.ts';
import { useRecorder } from './support/record.ts';
import { CONTEXT_ID, type FrameSpec, newProgram, steady, syntheticCapture } from './support/synthetic.ts';

const reportOf = (frames: FrameSpec[]) => buildReport(syntheticCapture(frames), DEFAULT_THRESHOLDS);
const item = ({ checklist }: Report, id: string) => checklist.find((each) => each.id === id)!;
const statuses = ({ checklist }: Report) =>
  Object.fromEntries(checklist.map(({ id, status }) => [id, status]));
const withProgram = (id: number, name: string, frame: FrameSpec = {}): FrameSpec => ({
  ...frame,
  events: (startMs) =>
    newProgram(id, name, startMs, { afterMs: frame.intervalMs ?? 2, gpuMs: frame.gpuMs ?? 1 }),
});
const resized = (width: number): FrameSpec => ({
  events: (atMs) => [{ type: 'resize', contextId: CONTEXT_ID, atMs, width, height: width / 2, stackId: 0 }],
});

test('nothing passes on a capture that shows nothing', () => {
  for (const report of [buildReport(new Capture(), DEFAULT_THRESHOLDS), reportOf(steady(200))])
    expect(Object.values(statuses(report))).toEqual(Array(8).fill('not-applicable'));
});

describe('shaders are compiled while loading', () => {
  const judged = (frames: FrameSpec[]) => item(reportOf(frames), 'shaders-precompiled');

  test('passes only once some play was recorded', () => {
    expect(judged([withProgram(10, 'Early'), ...steady(10)]).status).toBe('not-applicable');
    expect(judged([withProgram(10, 'Early'), ...steady(155)])).toMatchObject({
      status: 'pass',
      evidence: 'No program was new in the 2.0 s recorded after loading.',
    });
  });

  test('fails for a late program, even a quick one', () => {
    expect(judged([...steady(70), withProgram(20, 'Glow'), {}])).toMatchObject({
      status: 'fail',
      evidence: '1 program of 1 was first linked or drawn after loading: Glow.',
      findingIds: ['late-programs'],
    });
  });
});

describe('the app reacts to slow frames', () => {
  const slow = { intervalMs: 50, gpuMs: 48 };
  const judged = (frames: FrameSpec[]) =>
    item(reportOf([resized(800), ...steady(59), ...frames]), 'reacts-to-slow-frames');

  test.each([
    ['slow for 7 s with no change', steady(140, slow), 'fail'],
    ['slow for 2 s', steady(40, slow), 'not-applicable'],
    ['one long stall', [{ intervalMs: 9000 }, ...steady(140)], 'not-applicable'],
    ['held to 30 Hz while idle', steady(300, { intervalMs: 33.3 }), 'not-applicable'],
    ['busy at 30 Hz', steady(300, { intervalMs: 33.3, gpuMs: 30 }), 'fail'],
    [
      'slow, then drawing less',
      [...steady(70, slow), ...steady(70, { ...slow, draws: 3 })],
      'not-applicable',
    ],
    ['slow, then a smaller canvas', [...steady(12, slow), resized(600), ...steady(20)], 'pass'],
    ['a smaller canvas with no slow frame', [resized(600), ...steady(20)], 'not-applicable'],
    [
      'hunting',
      [600, 800, 600, 800, 600].flatMap((width) => [...steady(12, slow), resized(width), {}]),
      'fail',
    ],
  ])('%s', (_name, frames, status) => expect(judged(frames).status).toBe(status));
});

describe('resolution scales on weak devices', () => {
  const phone = { cores: 4, memoryGb: 2, pixelRatio: 3, touchPoints: 5, coarsePointer: true };
  const judged = (canvasWidth: number, changes: object) => {
    const signals = {
      ...phone,
      reducedMotion: false,
      reducedData: false,
      saveData: false,
      apis: ['webgl', 'webgl2'],
      windowSize: { width: 800, height: 400 },
      ...changes,
    };
    const device = { events: (atMs: number) => [{ type: 'device', atMs, signals } as CaptureEvent] };
    return item(reportOf([device, resized(canvasWidth), ...steady(5)]), 'resolution-scales');
  };

  test('fails at the full pixel ratio, and says by how much', () => {
    expect(judged(2400, {})).toMatchObject({
      status: 'fail',
      evidence: expect.stringContaining('9.0 times'),
    });
  });

  test.each([
    ['capped', 800, {}, 'pass'],
    ['a desktop', 2400, { cores: 16, memoryGb: 8, coarsePointer: false }, 'not-applicable'],
    ['nothing to cap', 800, { pixelRatio: 1 }, 'not-applicable'],
    ['no window size', 2400, { windowSize: undefined }, 'not-applicable'],
  ])('%s', (_name, width, changes, status) => expect(judged(width, changes).status).toBe(status));
});

describe('in the browser', () => {
  const { record } = useRecorder();
  const staged = async (script: string) => {
    const { report } = await record('batching/index.html', async (page, { inspect }) => {
      await page.evaluate(script);
      await waitForFrames(page, 35);
      await inspect();
    });
    return report;
  };

  test('a careless page fails, with the findings that say why', async () => {
    const report = await staged(`const tiles = Array.from({ length: 8 }, () => paint());
      gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
      gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, gl.getParameter(gl.MAX_TEXTURE_SIZE), 1);
      play((frame) => {
        beginPass(null), gl.enable(gl.BLEND);
        repeat(120, (at) => quad({ x: at / 500, texture: tiles[at % 8] }));
        quad({ x: (frame % 50) / 50, y: 0.5 });
      })`);
    const failed = report.checklist.filter(({ status }) => status === 'fail');
    expect(Object.fromEntries(failed.map(({ id, findingIds }) => [id, findingIds]))).toMatchObject({
      'draws-batched': ['unbatched-draws'],
      'textures-atlased': ['unbatched-draws'],
      'layers-cached': ['static-layers'],
      'textures-fit': ['oversized-textures'],
    });
    expect(reportAsText(report)).toContain('  Fail: Draws are batched\n    121 draws could be ');
  });

  test('a lean page passes, but for the device that it never asked about', async () => {
    const report = await staged('play((frame) => (beginPass(null), quad({ x: (frame % 50) / 50 })))');
    expect(statuses(report)).toMatchObject({
      'capabilities-detected': 'fail',
      'draws-batched': 'pass',
      'textures-atlased': 'pass',
      'layers-cached': 'pass',
      'textures-fit': 'pass',
    });
  });

  test.each([
    [2, 'fail'],
    [1, 'pass'],
  ])('on a weak device, a canvas of %i pixels to each of the window’s: %s', async (ratio, status) => {
    const { report } = await record(
      'batching/index.html',
      async (page) => {
        await page.evaluate(`gl.canvas.width = innerWidth * ${ratio}; gl.canvas.height = innerHeight * ${ratio};
          play(() => (beginPass(null), quad()))`);
        await waitForFrames(page, 3);
      },
      // Less motion holds any device at the low tier.
      async (page) => {
        await page.setViewport({ width: 200, height: 300, deviceScaleFactor: 2 });
        await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
      },
    );
    expect(item(report, 'resolution-scales')).toMatchObject({
      status,
      evidence: expect.stringContaining('its 200 × 300 window'),
    });
  });

  test('a page that reads a limit has detected it, and a peak of memory counts after it is freed', async () => {
    const { report } = await record('raw/loop.html', async (page) => {
      await page.addScriptTag({ url: '../checklist/peak.js' });
      await page.waitForFunction('window.isDone');
    });
    expect(item(report, 'capabilities-detected')).toMatchObject({
      status: 'pass',
      evidence: expect.stringContaining('The page read MAX_TEXTURE_SIZE.'),
    });
    expect(item(report, 'textures-fit')).toMatchObject({
      status: 'fail',
      evidence: expect.stringContaining('up to 268.4 MB'),
    });
  });
});

describe('the summary', () => {
  test.each([
    [steady(125), 'The page ran for 2.0 s, usually at 63 frames a second. It did not stutter after loading.'],
    [steady(40), 'That is too little to tell whether it stutters'],
    [steady(70, { draws: 0 }), 'drew nothing while it was recorded'],
    [[{}, ...steady(70, { draws: 0 })], 'The recording ended before loading did'],
    [
      [...steady(70), withProgram(10, 'Glow', { intervalMs: 200, gpuMs: 190 }), ...steady(9)],
      'After loading it stuttered once, for 200 ms. That came from building shaders during play. There is one finding: “1 hitch',
    ],
  ])('%#', (frames, words) => expect(reportOf(frames).summary).toContain(words));
});
