import { describe, expect, test } from 'vitest';
import { createRandom } from '../demo/shared/random.ts';
import {
  NOISE_FLOORS,
  noiseMarginMs,
  statisticOf,
  rateChange,
  type Statistic,
} from '../src/analysis/run/noise.ts';
import { DEFAULT_THRESHOLDS } from '../src/analysis/thresholds.ts';
import { captureOfLines } from '../src/capture/capture-of-lines.ts';
import { Capture } from '../src/capture/capture.ts';
import type { Batch, CaptureEvent } from '../src/capture/schema.ts';
import { DEFAULT_CONTENTS } from '../src/capture/sharing.ts';
import { readCaptureToShare } from '../src/cli/files.ts';
import { RULES } from '../src/findings/findings.ts';
import { compareCaptures } from '../src/report/compare/compare.ts';
import { INSPECTION_RULES } from '../src/report/compare/findings.ts';
import type { Comparison } from '../src/report/compare/types.ts';
import { type FrameSpec, newProgram, steady, syntheticBatch } from './support/synthetic.ts';

function compare(before: Capture, after: Capture) {
  const side = (name: string, capture: Capture) => ({ name, capture, thresholds: DEFAULT_THRESHOLDS });
  return compareCaptures(side('a', before), side('b', after));
}

function figure({ pacing, hitches, shaders, draws, memory }: Comparison, id: string) {
  return [pacing, hitches, shaders, draws, memory].flat().find((each) => each.id === id)!;
}

const ofBatches = (...batches: Batch[]) => captureOfLines(batches.map((batch) => JSON.stringify(batch)));

const syntheticCapture = (specs: FrameSpec[]) => ofBatches(syntheticBatch(specs));

function onDevice(specs: FrameSpec[], context: object, document: object = {}): Batch {
  const batch = syntheticBatch(specs);
  const [first, ...rest] = batch.events;
  return {
    ...batch,
    document: { ...batch.document!, ...document },
    events: [{ ...first, ...context } as CaptureEvent, ...rest],
  };
}

describe('noise', () => {
  /** Each frame keeps 90% of the last one's lead, and one in a hundred is a spike. */
  function frames(random: () => number, count: number, usualMs: number) {
    let lead = 0;
    return Array.from({ length: count }, () => {
      lead = 0.9 * lead + (random() + random() + random() - 1.5) * 0.25;
      return usualMs * Math.exp(lead) + (random() < 0.01 ? 60 : 0);
    });
  }

  function shareFlagged(statistic: Statistic, count: number, afterMs: number, floorShare: number) {
    const { between } = createRandom(7);
    const random = () => between(0, 1);
    const flags = Array.from({ length: 400 }, () => {
      const [before, after] = [frames(random, count, 20), frames(random, count, afterMs)];
      return Number(
        Math.abs(statisticOf(after, statistic) - statisticOf(before, statistic)) >
          noiseMarginMs(before, after, statistic, floorShare)!,
      );
    });
    return statisticOf(flags, 'mean');
  }

  test.each<Statistic>(['mean', 0.5, 0.95, 0.99])(
    'autocorrelated runs of one page seldom differ in their %s, even without the floor',
    (statistic) => {
      expect(shareFlagged(statistic, 600, 20, 0)).toBeLessThan(0.03);
      expect(shareFlagged(statistic, 120, 20, 0)).toBeLessThan(0.05);
    },
  );

  test('a page that is half as slow again is nearly always told apart', () => {
    expect(shareFlagged('mean', 600, 30, NOISE_FLOORS.gpu)).toBeGreaterThan(0.9);
  });

  test('the test of rates is the exact binomial one, on bursts', () => {
    const spell = (count: number, durationMs = 60_000, gapMs = 2000) => ({
      events: Array.from({ length: count }, (_, at) => ({ startMs: at * gapMs, durationMs: 50 })),
      durationMs,
    });
    // Two-sided, 5 to 0 has a chance of 1 in 16, and 6 to 0 of 1 in 32.
    expect([5, 6].map((count) => rateChange(spell(count), spell(0)))).toEqual([0, -1]);
    expect(rateChange(spell(0), spell(6))).toBe(1);
    expect(rateChange(spell(20, 60_000, 100), spell(0))).toBe(0);
    expect(rateChange(spell(10), spell(40, 240_000))).toBe(0);
    expect([2050, 2300].map((count) => rateChange(spell(2000), spell(count)))).toEqual([0, 1]);
  });

  test('the floor depends on the renderer, and on whether the work changed', () => {
    const change = (renderer: string, spec: FrameSpec) => {
      const run = (frame: FrameSpec) => ofBatches(onDevice(steady(200, frame), { renderer }));
      return figure(compare(run({}), run(spec)), 'p50Ms').change;
    };
    expect([17, 20, 12].map((intervalMs) => change('A GPU', { intervalMs }))).toEqual([
      'noise',
      'worse',
      'better',
    ]);
    expect(change('SwiftShader', { intervalMs: 33 })).toBe('noise');
    expect(change('SwiftShader', { intervalMs: 60 })).toBe('worse');
    expect(change('SwiftShader', { intervalMs: 33, draws: 50 })).toBe('worse');
    expect(change('SwiftShader', { intervalMs: 33, scriptMs: 20 })).toBe('worse');
    expect(
      figure(compare(syntheticCapture(steady(70)), syntheticCapture(steady(70, { intervalMs: 40 }))), 'p50Ms')
        .change,
    ).toBe('uncertain');
  });

  test('a count that wanders between frames may differ a little, and a constant one may not', () => {
    const draws = (before: FrameSpec[], after: FrameSpec[]) =>
      figure(compare(syntheticCapture(before), syntheticCapture(after)), 'mostDraws').change;
    const wandering = (most: number) => [...steady(60, { draws: 280 }), { draws: most }];
    expect(draws(wandering(300), wandering(304))).toBe('noise');
    expect(draws(wandering(300), wandering(400))).toBe('worse');
    expect(draws(steady(60, { draws: 300 }), steady(60, { draws: 301 }))).toBe('worse');
  });
});

describe('hitches and findings', () => {
  const around = (...specs: FrameSpec[]) => syntheticCapture([...steady(100), ...specs, ...steady(100)]);
  const compiling: FrameSpec = {
    intervalMs: 200,
    gpuMs: 185,
    links: 1,
    events: (startMs) => newProgram(10, 'Gem', startMs, { afterMs: 190, gpuMs: 180 }),
  };

  test('one compile hitch is gone for sure when its program is, and swapping reverses that', () => {
    const fixed = compare(around(compiling), around());
    for (const id of ['compile', 'hitches', 'longestHitchMs'])
      expect(figure(fixed, id).change).toBe('better');
    expect(fixed.findings).toMatchObject([{ id: 'compile-hitches', status: 'fixed', mayBeChance: false }]);
    expect(fixed.programs).toEqual({
      added: [],
      removed: [{ name: 'Gem', count: 1, late: true, differsBy: [] }],
    });
    const broken = compare(around(), around(compiling));
    expect(broken.findings).toMatchObject([{ status: 'new' }]);
    expect(broken.summary).toMatch(/^Worse: all hitches 0 → 1/);
  });

  test('a compile hitch that a warm cache hides is not called better', () => {
    const cached = { events: (startMs: number) => newProgram(10, 'Gem', startMs, { afterMs: 5, gpuMs: 1 }) };
    const comparison = compare(around(compiling), around(cached));
    expect(figure(comparison, 'compile')).toMatchObject({ before: 1, after: 0, change: 'uncertain' });
    expect(comparison.findings.find(({ id }) => id === 'compile-hitches')!.mayBeChance).toBe(true);
    expect(comparison.summary).toContain('may be chance');
  });

  test('many script hitches that become fewer are a changed finding', () => {
    const stalls = (count: number) =>
      syntheticCapture(
        Array.from({ length: 1300 }, (_, at) =>
          at % 100 === 99 && at < count * 100 ? { intervalMs: 90, scriptMs: 85 } : {},
        ),
      );
    const comparison = compare(stalls(12), stalls(1));
    expect(figure(comparison, 'script')).toMatchObject({ before: 12, after: 1, change: 'better' });
    expect(comparison.findings).toMatchObject([
      { id: 'script-hitches', status: 'changed', mayBeChance: false },
    ]);
  });

  test.each([
    ['never got past loading', syntheticCapture(steady(10))],
    ['has no WebGL draws', new Capture()],
  ])('nothing is fixed in a capture that %s', (why, after) => {
    const comparison = compare(around(compiling), after);
    expect(comparison.findings).toMatchObject([{ status: 'unchecked', note: `“after” ${why}` }]);
    expect(figure(comparison, 'hitches')).toMatchObject({ before: 1, after: null, change: 'unavailable' });
    expect(comparison.summary).not.toContain('Better');
  });

  test('slow frames are fixed only by a difference beyond the noise', () => {
    const run = (intervalMs: number, renderer = 'A GPU') =>
      ofBatches(onDevice(steady(200, { intervalMs, scriptMs: intervalMs - 1 }), { renderer }));
    const findingAfter = (after: Capture) => compare(run(26), after).findings;
    expect(findingAfter(run(16))).toMatchObject([{ id: 'slow-frames', status: 'fixed', mayBeChance: false }]);
    expect(findingAfter(run(24))).toMatchObject([{ status: 'fixed', mayBeChance: true }]);
    expect(findingAfter(run(90, 'SwiftShader'))).toMatchObject([{ status: 'unchecked' }]);
  });

  test('the rules that need an inspection exist', () => {
    expect(RULES.map(({ id }) => id)).toEqual(expect.arrayContaining([...INSPECTION_RULES]));
  });
});

test('says how the two were not recorded alike, but not for another port', () => {
  const chrome =
    'Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/150.0.0.0 Mobile Safari/537.36';
  const before = ofBatches(onDevice(steady(100), {}, { userAgent: chrome, url: 'http://127.0.0.1:1/' }));
  const same = ofBatches(
    onDevice(steady(110), {}, { userAgent: chrome, url: 'http://127.0.0.1:2/index.html' }),
  );
  expect(compare(before, same).mismatches).toEqual([]);
  const other = ofBatches(
    onDevice(
      steady(300),
      { renderer: 'Mali', width: 64 },
      { userAgent: 'Mozilla/5.0 (Windows NT 10.0) Firefox/153.0', isCold: true },
    ),
  );
  const { mismatches, summary } = compare(before, other);
  expect(mismatches.map(({ id, before, after }) => `${id}: ${before} → ${after}`)).toEqual([
    'gpu: A discrete GPU → Mali',
    'browser: Chrome 150 on Android → Firefox 153 on Windows',
    'canvas: 300 × 150 → 64 × 150',
    'cache: no → yes',
    'length: 1.6 s → 4.8 s',
  ]);
  expect(summary).toContain('not recorded alike');
});

test('a second page of the same path is part of the route', () => {
  const route = ofBatches(syntheticBatch(steady(100, { draws: 500 })), {
    ...onDevice(steady(100), {}, { timeOriginMs: 9000 }),
    documentId: 'next',
  });
  expect(figure(compare(syntheticCapture(steady(100)), route), 'mostDraws')).toMatchObject({ after: 500 });
});

test('only the last load of a reloaded page is compared', () => {
  const reloaded = ofBatches(syntheticBatch(steady(100, { draws: 500 })), {
    ...onDevice(steady(100), {}, { timeOriginMs: 9000, isReload: true }),
    documentId: 'reload',
  });
  const comparison = compare(syntheticCapture(steady(100)), reloaded);
  expect(figure(comparison, 'mostDraws')).toMatchObject({ after: 10, change: 'same' });
  expect(comparison.notes).toEqual([expect.stringMatching(/^After: .*last load/)]);
});

test('a capture equals itself, with or without its shader sources', async () => {
  const read = async (hasShaderSources: boolean) =>
    (
      await readCaptureToShare('test/fixtures/planted-swiftshader.hitchscope', {
        ...DEFAULT_CONTENTS,
        hasShaderSources,
      })
    ).capture;
  const { programs, findings, notes, summary } = compare(await read(true), await read(false));
  expect(programs).toEqual({ added: [], removed: [] });
  expect(new Set(findings.map(({ status }) => status))).toEqual(new Set(['unchanged']));
  expect(notes.join()).toContain('without shader sources');
  expect(summary).toContain('within the noise');
});
