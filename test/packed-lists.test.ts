import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LongStream } from '../bench/support/long-stream.ts';
import { createRandom } from '../demo/shared/random.ts';
import { HitchFinder } from '../src/analysis/hitch-finder.ts';
import { DEFAULT_THRESHOLDS } from '../src/analysis/thresholds.ts';
import { Capture } from '../src/capture/capture.ts';
import { NumberColumn } from '../src/capture/number-column.ts';
import { PackedTimeline } from '../src/capture/packed-timeline.ts';
import { FrameFlag, WORK_COUNTERS } from '../src/capture/tables.ts';
import { steady, syntheticBatch } from './support/synthetic.ts';

test('a column gives back every number exactly, whatever its range, trend and precision', () => {
  const shape = fc.record({
    base: fc.constantFrom(0, -70_000, 28_800_000, 2 ** 53),
    slope: fc.constantFrom(0, 1, 16.667, -3),
    spread: fc.constantFrom(0, 255, 256, 65_535, 65_536, 2 ** 32, 1e13),
    scale: fc.constantFrom(1, 10, 1000, Math.PI),
    stray: fc.option(fc.double()),
    seed: fc.integer({ min: 1, max: 1000 }),
  });
  const property = fc.property(shape, ({ base, slope, spread, scale, stray, seed }) => {
    const { pick } = createRandom(seed);
    const values = Array.from(
      { length: 9000 },
      (_, index) => Math.round((base + slope * index) * scale + pick([0, spread / 3, spread])) / scale,
    );
    if (stray !== null) values[seed] = stray;
    const column = new NumberColumn();
    for (const value of values) column.push(value);
    const isChanged = (value: number, index: number) =>
      value !== column.at(index) && !Object.is(value, column.at(index));
    expect(values.findIndex(isChanged)).toBe(-1);
    expect([column.at(-1), column.at(9000), column.at(-9001)]).toEqual([values.at(-1), undefined, undefined]);
  });
  fc.assert(property, { seed: 1, numRuns: 200 });
});

test.each([0, 0.01, 0.6])('a timeline is in order when a share of %d of its items is backdated', (share) => {
  const { between, pick } = createRandom(7);
  const items = Array.from({ length: 20_000 }, (_, index) => ({
    atMs: between(0, 1) < share ? pick([0, Math.floor(between(0, index))]) : index,
    name: pick(['a', 'b', 'c']),
    index,
  }));
  const timeline = new PackedTimeline<(typeof items)[number]>({
    fields: ['atMs', 'index'],
    keyOf: ({ name }) => name,
  });
  for (const item of items) timeline.add(item);
  const sorted = JSON.stringify(items.toSorted((a, b) => a.atMs - b.atMs));
  expect(JSON.stringify([...timeline])).toBe(sorted);
  expect(JSON.stringify(items.map((_, index) => timeline.at(index)))).toBe(sorted);
});

test('every frame, call and hitch of a later document is as it was sent, once it has been packed', () => {
  const capture = new Capture();
  const earlier = syntheticBatch(steady(3));
  capture.add({
    ...earlier,
    documentId: 'earlier',
    document: { ...earlier.document!, timeOriginMs: -5000.3 },
  });
  const stream = new LongStream();
  const batches = [...stream.batches(3)];
  for (const batch of batches) capture.add(batch);
  const { frames, calls, marks, contexts } = capture.documents[1]!;
  const sentMs = (atMs: number) => Math.round((atMs - 5000.3) * 1000) / 1000;

  const frameCells = frames.flatMap(({ number, startMs, intervalMs, scriptMs, stallMs, isAsked }) => [
    number,
    sentMs(startMs),
    intervalMs,
    scriptMs,
    stallMs,
    isAsked ? FrameFlag.asked : 0,
  ]);
  expect(frameCells.join()).toBe(batches.flatMap((batch) => batch.frames).join());
  const workCells = frames.flatMap(({ number, work }) =>
    work.flatMap((each) => [number, each.context.id, each.gpuMs, ...WORK_COUNTERS.map((key) => each[key])]),
  );
  expect(workCells.join()).toBe(batches.flatMap((batch) => batch.work).join());
  const sentCalls = batches.flatMap(({ events }) => events.filter((event) => event.type === 'call'));
  expect(calls.map((call) => [sentMs(call.atMs), call.method, call.durationMs, call.bytes]).join()).toBe(
    sentCalls.map((call) => [call.atMs, call.method, call.durationMs, call.bytes]).join(),
  );
  expect(marks.length).toBe(stream.sent.frames);
  expect(contexts[0]!.totals).toMatchObject({ draws: stream.sent.draws, links: stream.sent.links });

  const hitches = new HitchFinder(capture, DEFAULT_THRESHOLDS).update();
  expect(hitches.map(({ frameNumber }) => frameNumber)).toEqual(stream.sent.hitchFrameNumbers);
  expect(hitches.filter(({ programIndexes }) => programIndexes.length > 0)).toHaveLength(
    stream.sent.compileHitches,
  );
});
