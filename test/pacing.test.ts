import { expect, test } from 'vitest';
import { PacingMeter } from '../src/analysis/pacing.ts';
import { FrameFlag } from '../src/capture/tables.ts';
import { type FrameSpec, steady, syntheticCapture } from './support/synthetic.ts';

const documentOf = (frames: FrameSpec[]) => syntheticCapture(frames).documents[0]!;

test('statistics of 200 frames follow by hand, and a pause is left out', () => {
  const frames = [
    ...steady(180, { intervalMs: 16.7 }),
    { intervalMs: 5000, flags: FrameFlag.rested },
    ...steady(18, { intervalMs: 33.4 }),
    { intervalMs: 100 },
    { intervalMs: 300 },
  ];
  const pacing = new PacingMeter(documentOf(frames)).read(2)!;
  expect(pacing).toMatchObject({
    frames: 200,
    p50Ms: 16.7,
    p90Ms: 16.7,
    p95Ms: 33.4,
    p99Ms: 33.4,
    worstMs: 300,
  });
  expect(pacing).toMatchObject({ onePercentLowFps: 5, refreshHz: 60, missedRefreshes: 18 + 5 + 17 });
  expect(pacing.hitchesPerMinute).toBeCloseTo((2 * 60_000) / 4007.2);
  expect(pacing.histogram.map((bin) => bin.frames)).toEqual([0, 180, 0, 18, 0, 0, 1, 1]);
});

test('a range counts only its frames, and a fast display is recognised', () => {
  const document = documentOf([...steady(10, { intervalMs: 100 }), ...steady(100, { intervalMs: 7 })]);
  expect(new PacingMeter(document, { startMs: 1000, endMs: 1070 }).read(0)).toMatchObject({
    frames: 10,
    worstMs: 7,
    refreshHz: 144,
  });
});

test('pacing is unavailable on a page that draws on demand', () => {
  expect(new PacingMeter(documentOf(steady(10, { flags: FrameFlag.rested }))).read(0)).toBeNull();
});
