import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { HitchFinder, mergeHitches } from '../src/analysis/hitch-finder.ts';
import type { Hitch } from '../src/analysis/hitch.ts';
import { sum } from '../src/analysis/statistics.ts';
import { DEFAULT_THRESHOLDS } from '../src/analysis/thresholds.ts';
import { Capture } from '../src/capture/capture.ts';
import { FrameFlag, UNKNOWN_GPU_MS, WORK_COUNTERS, WORK_HEAD_COLUMNS } from '../src/capture/tables.ts';
import { readCapture } from '../src/cli/files.ts';
import { buildReport } from '../src/report/report.ts';
import { scorePlanted } from './support/score-planted.ts';
import { CONTEXT_ID, type FrameSpec, newProgram, steady, syntheticCapture } from './support/synthetic.ts';

describe.each(['swiftshader', 'llvmpipe'])('the planted page as recorded on %s', (name) => {
  const file = `test/fixtures/planted-${name}.hitchscope`;
  const planted = JSON.parse(readFileSync(`test/fixtures/planted-${name}.json`, 'utf8'));
  const readRecords = () =>
    gunzipSync(readFileSync(file))
      .toString()
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => JSON.parse(line));

  test('every plant gets its cause and program, and no pause or harmless event is blamed', async () => {
    const score = scorePlanted(planted, buildReport(await readCapture(file), DEFAULT_THRESHOLDS).hitches);
    expect(
      [...score.wrong, ...score.pausesCalledHitches, ...score.harmlessBlamed].map(({ summary }) => summary),
    ).toEqual([]);
    expect(score.counted).toBeGreaterThan(25);
    expect(score.pauses).toBeGreaterThan(2);
  });

  test('without GPU times, only GPU load is missed, and it is called unknown', async () => {
    const capture = new Capture();
    const rowLength = WORK_HEAD_COLUMNS.length + WORK_COUNTERS.length;
    for (const record of readRecords()) {
      for (let row = 0; row < record.work?.length; row += rowLength)
        record.work[row + WORK_HEAD_COLUMNS.indexOf('gpuMs')] = UNKNOWN_GPU_MS;
      capture.add(record);
    }
    for (const pipeline of capture.documents[0]!.pipelines) pipeline.gpuMs = null;
    const { wrong } = scorePlanted(planted, buildReport(capture, DEFAULT_THRESHOLDS).hitches);
    expect(new Set(wrong.map(({ plant, hitch }) => `${plant.cause} as ${hitch?.cause}`))).toEqual(
      new Set(['gpu as unknown']),
    );
  });

  test('matching batch by batch ends where matching the whole file does', async () => {
    const capture = new Capture();
    const finder = new HitchFinder(capture, DEFAULT_THRESHOLDS);
    let live: Hitch[] = [];
    for (const record of readRecords()) {
      capture.add(record);
      live = mergeHitches(live, finder.update());
    }
    const essence = ({ frameNumber, cause, programIndexes }: Hitch) => ({
      frameNumber,
      cause,
      programIndexes,
    });
    expect(live.map(essence)).toEqual(
      new HitchFinder(await readCapture(file), DEFAULT_THRESHOLDS).update().map(essence),
    );
  });

  test('each cause has a finding with a fix, the worst first', async () => {
    const { findings } = buildReport(await readCapture(file), DEFAULT_THRESHOLDS);
    const fixes = Object.fromEntries(findings.map(({ id, fix }) => [id, fix]));
    expect(fixes).toMatchObject({
      'compile-hitches': expect.stringContaining('COMPLETION_STATUS_KHR'),
      'upload-hitches': expect.stringContaining('while loading'),
      'sync-hitches': expect.stringContaining('PIXEL_PACK_BUFFER'),
      'resize-hitches': expect.stringContaining('viewport'),
      'script-hitches': expect.stringContaining('Performance panel'),
      'gpu-hitches': expect.stringContaining('canvas.width'),
      'late-programs': expect.stringContaining('While loading'),
    });
    const savingsMs = findings.filter(({ severity }) => severity === 'high').map(({ savingMs }) => savingMs!);
    expect(savingsMs).toEqual(savingsMs.toSorted((a, b) => b - a));
  });
});

const reportOf = (frames: FrameSpec[], thresholds = DEFAULT_THRESHOLDS) =>
  buildReport(syntheticCapture(frames), thresholds);
const hitchesIn = (...frames: FrameSpec[]) => reportOf([...steady(100), ...frames, ...steady(5)]).hitches;

describe('what counts as a hitch', () => {
  const hitchFrames = (frames: FrameSpec[]) => reportOf(frames).hitches.map(({ frameNumber }) => frameNumber);

  test('longer than both 30 ms and three medians', () => {
    expect(hitchFrames([...steady(100), { intervalMs: 48 }, { intervalMs: 49 }])).toEqual([102]);
    expect(hitchFrames([...steady(100, { intervalMs: 7 }), { intervalMs: 30 }, { intervalMs: 31 }])).toEqual([
      102,
    ]);
    expect(hitchFrames(steady(200, { intervalMs: 33.3 }))).toEqual([]);
  });

  test('early frames are judged once there are 60', () => {
    expect(hitchFrames([{ intervalMs: 200 }, ...steady(58)])).toEqual([]);
    expect(hitchFrames([{ intervalMs: 200 }, ...steady(59)])).toEqual([1]);
  });

  test('the median follows the last 120 frames', () => {
    expect(hitchFrames([...steady(300), ...steady(300, { intervalMs: 60 })])).toHaveLength(60);
  });

  test('suspended time, a pause, and a gap between inputs are none', () => {
    expect(
      hitchesIn(
        { intervalMs: 900, flags: FrameFlag.asked | FrameFlag.suspended },
        { intervalMs: 90, flags: 0 },
      ),
    ).toEqual([]);
    expect(hitchFrames([...steady(100, { flags: 0 }), { intervalMs: 90, stallMs: 17, flags: 0 }])).toEqual(
      [],
    );
  });

  test('the user’s thresholds and end of loading apply', () => {
    const frames = [...steady(100), { intervalMs: 40 }];
    expect(reportOf(frames, { hitchMs: 20, hitchRatio: 2, loadingEndsAtMs: 5000 }).hitches).toMatchObject([
      { isDuringLoading: true },
    ]);
  });
});

describe('on a driver that builds pipelines where the timer doesn’t see it', () => {
  const firstDraw = (afterMs: number, name = 'lava', id = 10): FrameSpec => ({
    events: (atMs) => newProgram(id, name, atMs, { afterMs, gpuMs: 0.1 }),
  });

  test('a stall two frames after a first draw is inferred to be its compile', () => {
    expect(hitchesIn(firstDraw(170), {}, { intervalMs: 140 })).toMatchObject([
      { cause: 'compile', basis: 'inferred', programs: ['lava'], isRepeated: false },
    ]);
  });

  test('a first draw that had finished, or came too early, is a coincidence', () => {
    expect(hitchesIn(firstDraw(16), {}, { intervalMs: 140 })).toMatchObject([
      { cause: 'unknown', programs: [] },
    ]);
    expect(hitchesIn(firstDraw(400), ...steady(5), { intervalMs: 140 })).toMatchObject([
      { cause: 'unknown' },
    ]);
  });

  test('a tiny shader is not blamed for a stall of seconds', () => {
    expect(hitchesIn({ ...firstDraw(2000), intervalMs: 2000 })).toMatchObject([
      { cause: 'unknown', programs: [] },
    ]);
  });

  test('a first draw on demand is a hitch, though no frame follows', () => {
    expect(
      hitchesIn({ ...firstDraw(150), intervalMs: 230, stallMs: 130, flags: FrameFlag.rested }),
    ).toMatchObject([{ cause: 'compile', durationMs: 130 }]);
  });

  test('the same source linked again is a repeat', () => {
    const hitches = hitchesIn(
      firstDraw(170),
      { intervalMs: 140 },
      ...steady(20),
      firstDraw(170, 'lava', 20),
      { intervalMs: 140 },
    );
    expect(hitches.map(({ isRepeated }) => isRepeated)).toEqual([false, true]);
  });
});

test('a cost that returns when the same pipeline is drawn again is GPU load', () => {
  const heavy = { gpuMs: 103, intervalMs: 103 };
  const first = {
    gpuMs: 103,
    events: (atMs: number) => newProgram(10, 'fog', atMs, { afterMs: 110, gpuMs: 100 }),
  };
  expect(new Set(hitchesIn(first, heavy, heavy, heavy).map(({ cause }) => cause))).toEqual(new Set(['gpu']));
});

test('loading ends after 30 frames of drawing, on a page that caps its frame rate too', () => {
  const loadingEndsAtMs = (frames: FrameSpec[]) => reportOf(frames).contexts[0]!.loadingEndsAtMs;
  expect(loadingEndsAtMs(steady(29))).toBeNull();
  expect(loadingEndsAtMs([...steady(20), ...steady(10, { draws: 0 }), ...steady(40)])).toBe(60 * 16);
  expect(loadingEndsAtMs(steady(40).flatMap(() => [{ draws: 0 }, {}]))).toBe(60 * 16);
});

test('an app that draws in short bursts finishes loading', () => {
  const bursts = steady(12).flatMap(() => [...steady(20), ...steady(40, { draws: 0 })]);
  expect(reportOf(bursts).contexts[0]!.loadingEndsAtMs).toBe(661 * 16);
});

test('idle refreshes of a 30 Hz display are no stall', () => {
  const onDemand = { stallMs: 33, intervalMs: 200, flags: FrameFlag.rested };
  const drag = { stallMs: 34, intervalMs: 150, flags: 0 };
  expect(reportOf([...steady(70, onDemand), ...steady(4, drag)]).hitches).toEqual([]);
});

test('a wait that the timer covers only half of is not called measured', () => {
  const firstDraw = (gpuMs: number) => ({
    events: (atMs: number) => newProgram(10, 'fog', atMs, { afterMs: 230, gpuMs }),
  });
  expect(hitchesIn(firstDraw(110), { intervalMs: 216 })).toMatchObject([
    { cause: 'compile', basis: 'inferred' },
  ]);
  expect(hitchesIn(firstDraw(215), { intervalMs: 216 })).toMatchObject([
    { cause: 'compile', basis: 'measured' },
  ]);
});

test('causes that share a hitch split its time', () => {
  const subject = {
    contextId: CONTEXT_ID,
    textureId: 0,
    programId: 0,
    shaderId: 0,
    stackId: 0,
    source: '',
    url: '',
    bytes: 0,
  };
  const [hitch] = hitchesIn({
    intervalMs: 116,
    scriptMs: 102,
    syncMs: 60,
    syncCalls: 1,
    events: (atMs) => [
      { type: 'call', ...subject, kind: 'sync', method: 'readPixels', atMs, durationMs: 60 },
    ],
  });
  expect(hitch!.shares).toMatchObject([
    { cause: 'sync', ms: 60, basis: 'measured' },
    { cause: 'script', ms: 40, basis: 'measured' },
  ]);
  expect(hitch!.sentence).toBe('Frame 101 took 116 ms: waiting for the GPU in readPixels.');
});

describe('slow script in a frame that links', () => {
  const PIXI_NAME = 'glow-fragment';
  const LARGE_TEXT = `\n${'// text\n'.repeat(10_000)}`;
  const reportWith = (nameAndText: string, scriptMs: number) => {
    const events = (atMs: number) => newProgram(10, nameAndText, atMs, { afterMs: 2, gpuMs: 0.1 });
    return reportOf([...steady(100), { intervalMs: scriptMs + 14, scriptMs, events }, ...steady(5)]);
  };

  test('is inferred to be the engine preparing a large program, and gets that remedy', () => {
    const { hitches, findings } = reportWith(PIXI_NAME + LARGE_TEXT, 62);
    expect(hitches).toMatchObject([{ cause: 'script', basis: 'inferred' }]);
    expect(findings).toMatchObject([
      {
        id: 'compile-hitches',
        basis: 'inferred',
        savingMs: 60,
        evidence: [{ text: 'Frame 101 took 76 ms: script, probably the engine preparing glow' }],
      },
    ]);
  });

  test.each([
    ['a small program', PIXI_NAME, 62],
    ['more script than any text takes', PIXI_NAME + LARGE_TEXT, 300],
    ['no engine', `glow${LARGE_TEXT}`, 62],
  ])('stays slow script with %s', (_, nameAndText, scriptMs) => {
    const { hitches, findings } = reportWith(nameAndText, scriptMs);
    expect(hitches).toMatchObject([{ cause: 'script', basis: 'measured' }]);
    expect(findings.map(({ id }) => id)).toEqual(['script-hitches', 'late-programs']);
  });
});

test('a frame that the warm-up script lengthened names it', () => {
  const slice = { type: 'warmup', step: 'slice', durationMs: 60, key: '', text: '', programId: 0 } as const;
  const [hitch] = hitchesIn({
    intervalMs: 76,
    scriptMs: 62,
    events: (atMs) => [{ ...slice, atMs: atMs + 61 }],
  });
  expect(hitch!.sentence).toBe('Frame 101 took 76 ms: the warm-up script, which was still at work.');
});

test('an unexplained hitch is a finding that promises no saving', () => {
  const { findings } = reportOf([...steady(100), { intervalMs: 90 }]);
  expect(findings).toMatchObject([{ id: 'unknown-hitches', severity: 'low', savingMs: null }]);
});

test('whatever the frames, every hitch has shares that fit in it', () => {
  const timeMs = fc.oneof({ weight: 4, arbitrary: fc.nat(20) }, { weight: 1, arbitrary: fc.nat(500) });
  const frame = fc.record({
    intervalMs: timeMs,
    scriptMs: timeMs,
    gpuMs: timeMs,
    syncMs: timeMs,
    compileMs: timeMs,
    flags: fc.nat(3),
  });
  const property = fc.property(fc.array(frame, { minLength: 70, maxLength: 150 }), (frames) => {
    for (const { shares, durationMs, usualMs } of reportOf(frames).hitches) {
      expect(Math.min(...shares.map(({ ms }) => ms))).toBeGreaterThan(0);
      expect(sum(shares, ({ ms }) => ms)).toBeLessThan(durationMs - usualMs + 0.001);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test('a long frame that is shorter than the usual one still gets a cause', () => {
  const slow = (count: number) => steady(count, { intervalMs: 50 });
  const capture = syntheticCapture([...slow(70), { intervalMs: 40, scriptMs: 20 }, ...slow(9)]);
  const hitches = new HitchFinder(capture, { ...DEFAULT_THRESHOLDS, hitchRatio: 0 }).update();
  expect(hitches[70]).toMatchObject({ durationMs: 40, cause: expect.any(String) });
});
