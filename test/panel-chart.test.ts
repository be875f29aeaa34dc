import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Frame, RecordedDocument } from '../src/capture/model.ts';
import { FrameSeries } from '../src/devtools/chart/frame-series.ts';
import { GAP, MaxPyramid } from '../src/devtools/chart/max-pyramid.ts';

function seriesOf(parts: Partial<Frame>[]) {
  let startMs = 0;
  const usual = {
    intervalMs: 16,
    scriptMs: 1,
    stallMs: 16,
    isAsked: true,
    isRested: false,
    isSuspended: false,
  };
  const frames = parts.map((part, index) => {
    const frame: Frame = { ...usual, number: index + 1, startMs, work: [], ...part };
    startMs += frame.intervalMs;
    return frame;
  });
  const series = new FrameSeries({ frames, pipelines: [] } as unknown as RecordedDocument);
  return { series, all: { startMs: 0, endMs: startMs } };
}

const steady = (count: number) => Array.from({ length: count }, () => ({}));

test('the pyramid gives the largest value of any stretch', () => {
  fc.assert(
    fc.property(fc.array(fc.nat(), { size: 'medium' }), fc.nat(), fc.nat(), (values, one, other) => {
      const pyramid = new MaxPyramid();
      for (const value of values) pyramid.push(value);
      const [first, end] = [one % (values.length + 1), other % (values.length + 1)];
      expect(pyramid.max(first, end)).toBe(Math.max(GAP, ...values.slice(first, end)));
    }),
  );
});

test('one long frame in an hour survives being fitted to the chart', () => {
  const { series, all } = seriesOf([...steady(100_000), { intervalMs: 90 }, ...steady(125_000)]);
  const [, frameMs] = series.columns(all, 500);
  expect(frameMs.length).toBeLessThan(510);
  expect(frameMs).toContain(90);
  expect(series.longestFrameIn(all)).toBe(100_000);
});

test.each([{ isSuspended: true }, { isRested: true }])('a pause is a gap, not a spike: %o', (flags) => {
  const { series, all } = seriesOf([...steady(60), { intervalMs: 2000, ...flags }, ...steady(60)]);
  const [, frameMs] = series.columns(all, 100);
  expect(frameMs[50]).toBeNull();
  expect(new Set(frameMs)).toEqual(new Set([16, null]));
});
