import { describe, expect, test } from 'vitest';
import { DEFAULT_THRESHOLDS } from '../src/analysis/thresholds.ts';
import { captureOfLines } from '../src/capture/capture-of-lines.ts';
import { Capture } from '../src/capture/capture.ts';
import type { Batch, CaptureEvent, CaptureRecord } from '../src/capture/schema.ts';
import { FrameFlag } from '../src/capture/tables.ts';
import { buildWarmupList } from '../src/warmup/build-list.ts';
import { parseBudget } from '../src/report/budgets/budget.ts';
import { checkBudget } from '../src/report/budgets/check.ts';
import { checkAs } from '../src/report/budgets/text.ts';
import { type Budget, BUDGET_KEYS, type BudgetCheck } from '../src/report/budgets/types.ts';
import type { Report } from '../src/report/report-types.ts';
import { hitchscope, useScratch } from './support/cli.ts';
import { CONTEXT_ID, type FrameSpec, newProgram, steady, syntheticBatch } from './support/synthetic.ts';

const scratch = useScratch();
const FIXTURE = 'test/fixtures/planted-swiftshader.hitchscope';
const GENEROUS: Budget = Object.fromEntries(
  BUDGET_KEYS.filter((key) => key !== 'warmupMisses').map((key) => [key, 1e9]),
);

const check = (capture: Capture, budget: Budget) => checkBudget(capture, budget, DEFAULT_THRESHOLDS);
const resultOf = (capture: Capture, budget: Budget) => check(capture, budget).results[0]!;
const linking = (id: number, name: string): FrameSpec => ({
  events: (startMs) => newProgram(id, name, startMs, { afterMs: 5, gpuMs: 1 }),
});

const captureOf = (...records: CaptureRecord[]) =>
  captureOfLines(records.map((record) => JSON.stringify(record)));
const syntheticCapture = (specs: FrameSpec[]) => captureOf(syntheticBatch(specs));

function holding(textureBytes: number, targetBytes = 0): FrameSpec {
  const memory: [number, number, number] = [textureBytes, targetBytes, 5e7];
  return {
    events: (atMs) => [{ type: 'resources', contexts: [{ id: CONTEXT_ID, atMs, draws: 0, memory }] }],
  };
}

function inDocument(batch: Batch, id: string, realm: 'page' | 'frame', timeOriginMs: number): Batch {
  return { ...batch, documentId: id, document: { ...batch.document!, realm, timeOriginMs } };
}

describe('measures', () => {
  test('drawsPerFrame is the busiest frame after loading, and a figure at its limit passes', () => {
    const capture = syntheticCapture([{ draws: 900 }, ...steady(50), { draws: 41 }, ...steady(20)]);
    expect(resultOf(capture, { drawsPerFrame: 41 })).toMatchObject({
      measured: 41,
      verdict: 'pass',
      blame: [],
    });
    const broken = resultOf(capture, { drawsPerFrame: 40 });
    expect(broken.verdict).toBe('over');
    expect(broken.blame.join('\n')).toMatch(/1 of 42 frames went over.*\n.*frame 52/);
  });

  test('a page that never ends loading answers for its draws, and not for what happens in play', () => {
    const capture = syntheticCapture([{ draws: 70 }, ...steady(5)]);
    const { results, notes } = check(capture, {
      drawsPerFrame: 99,
      latePrograms: 9,
      hitches: 9,
      p95FrameMs: 99,
    });
    expect(results.map(({ measured }) => measured)).toEqual([70, null, null, null]);
    expect(results.map(({ verdict }) => verdict)).toEqual(['pass', 'unknown', 'unknown', 'unknown']);
    expect(results[1]!.reason).toContain('Record for longer');
    expect(notes.join()).toContain('covers its loading frames');
  });

  test('a menu that has loaded does not answer for the page after it', () => {
    const game = inDocument(syntheticBatch(steady(5)), 'game', 'page', 9000);
    expect(resultOf(captureOf(syntheticBatch(steady(99)), game), { latePrograms: 0 }).verdict).toBe(
      'unknown',
    );
  });

  test('late programs are named', () => {
    const capture = syntheticCapture([
      linking(10, 'Early'),
      ...steady(40),
      linking(20, 'Tardy'),
      ...steady(5),
    ]);
    expect(check(capture, { programs: 2, latePrograms: 0 }).results).toMatchObject([
      { measured: 2, verdict: 'pass' },
      { measured: 1, verdict: 'over', blame: [expect.stringMatching(/^Tardy/)] },
    ]);
  });

  test('hitches and p95 leave out loading, and need enough frames', () => {
    const slow = { intervalMs: 200, scriptMs: 190 };
    const capture = syntheticCapture([...steady(9, slow), ...steady(90), slow, ...steady(20)]);
    expect(check(capture, { hitches: 0, compileHitches: 0, p95FrameMs: 16 })).toMatchObject({
      results: [
        { measured: 1, verdict: 'over' },
        { verdict: 'pass' },
        { measured: 16, isSoftwareTimed: false },
      ],
      notes: [],
    });
    const short = check(syntheticCapture([...steady(40), slow, ...steady(4)]), {
      hitches: 0,
      p95FrameMs: 999,
    });
    expect(short.results.map(({ verdict }) => verdict)).toEqual(['unknown', 'unknown']);
    const hidden = syntheticCapture(steady(200, { flags: FrameFlag.suspended }));
    expect(resultOf(hidden, { hitches: 0 }).verdict).toBe('unknown');
  });

  test('texture memory is the peak of one page with its frames, without buffers or earlier pages', () => {
    const load = (...specs: FrameSpec[]) => syntheticBatch([...specs, ...steady(5)]);
    const capture = captureOf(
      inDocument(load(holding(6e6)), 'first', 'page', 0),
      inDocument(load(holding(1e6), ...steady(9), holding(3e6, 2e6), holding(0)), 'second', 'page', 1000),
      inDocument(load(holding(2_500_400)), 'frame', 'frame', 1010),
    );
    expect(resultOf(capture, { textureMegabytes: 8 })).toMatchObject({ measured: 7.5004, verdict: 'pass' });
    // Rounding must not hide why it failed.
    expect(checkAs('text', check(capture, { textureMegabytes: 7.5 }))).toMatch(/7\.5 +7\.5004 +FAIL/);
  });

  test('warmupMisses counts what the list lacks, and fails without a working warm-up', () => {
    const route = [linking(10, 'Listed'), ...steady(40)];
    const { pipelines } = buildWarmupList([syntheticCapture(route)], {});
    const note = (step: 'listed' | 'started' | 'rejected', key = '', text = ''): CaptureEvent => ({
      type: 'warmup',
      step,
      key,
      text,
      atMs: 0,
      durationMs: 0,
      programId: 0,
    });
    const listed = note('listed', pipelines[0]!.id, 'Listed');
    const misses = (notes: CaptureEvent[], ...more: FrameSpec[]) =>
      resultOf(syntheticCapture([{ events: () => notes }, ...route, ...more]), { warmupMisses: 0 });
    expect(misses([listed, note('started')])).toMatchObject({ measured: 0, verdict: 'pass' });
    expect(misses([listed, note('started')], linking(20, 'Fresh'))).toMatchObject({
      measured: 1,
      blame: [expect.stringMatching(/^Fresh.*not in the list/)],
    });
    expect(misses([])).toMatchObject({ verdict: 'unknown', reason: expect.stringContaining('--warmup') });
    expect(misses([listed]).verdict).toBe('unknown');
    expect(misses([note('rejected', '', 'another version')]).reason).toContain('another version');
  });
});

describe('a capture that may be missing something', () => {
  const whole = syntheticBatch(steady(100));
  const noted = (kind: 'cutOff' | 'recorderFault' | 'canvasTransferred') =>
    captureOf(whole, { type: 'note', kind, documentId: whole.documentId, atMs: 0, text: 'Boom' });

  test('the whole one passes', () => {
    expect(check(captureOf(whole), GENEROUS).passed).toBe(true);
  });

  test.each([
    ['No WebGL context', new Capture()],
    ['only Canvas 2D', captureOf({ ...whole, events: [{ ...whole.events[0], api: '2d' } as CaptureEvent] })],
    ['drew nothing', syntheticCapture(steady(100, { draws: 0 }))],
    ['has gaps', captureOf(whole, { ...whole, sequence: 2, frames: [], work: [], events: [] })],
    ['began after', captureOf({ ...whole, document: { ...whole.document!, isAttachedLate: true } })],
    ['ended before its route', noted('cutOff')],
    ['recorder failed', noted('recorderFault')],
    ['worker', noted('canvasTransferred')],
  ])('keeps no limit: %s', (why, capture) => {
    const { passed, results } = check(capture, { ...GENEROUS, warmupMisses: 9 });
    expect(passed).toBe(false);
    for (const result of results)
      expect(result).toMatchObject({ verdict: 'unknown', reason: expect.stringContaining(why) });
  });

  test('can still break one', () => {
    expect(checkAs('text', check(noted('cutOff'), { drawsPerFrame: 9 }))).toMatch(/at least 10 +FAIL: over/);
  });
});

test.each([
  ['{"drawPerFrame": 1}', 'Did you mean “drawsPerFrame”?'],
  ['{"drawCalls": 1}', 'Did you mean “drawsPerFrame”?'],
  ['{"late_programs": 1}', 'Did you mean “latePrograms”?'],
  ['{"textureMB": 1}', 'Did you mean “textureMegabytes”?'],
  ['{"Hitches": 1}', 'Did you mean “hitches”?'],
  ['{"p99": 1}', 'Did you mean “p95FrameMs”?'],
  ['{"__proto__": 1}', 'is not a budget key'],
  ['{\n"programs": 1,\n"\\u0070rograms": 99\n}', '“programs” is given twice, on lines 2 and 3'],
  ['{}', 'sets no limit'],
  [' \n', 'sets no limit'],
  ['[1]', 'a budget is a JSON object'],
  ['{"programs": "40"}', 'no quotes'],
  ['{"programs": null}', '“programs” is null'],
  ['{"programs": -1}', 'from 0 up'],
  ['{"programs": 1e999}', 'is Infinity'],
  ['{\n"programs": 1,\n}', 'not JSON at line 3'],
])('the budget %j is refused', (json, message) => {
  expect(() => parseBudget(json)).toThrow(message);
});

test('the command agrees with the report, reads Windows files, and exits with 0, 1 or 2', async () => {
  const report: Report = JSON.parse((await hitchscope(['report', FIXTURE, '--format', 'json'])).stdout);
  const exact = {
    programs: report.programs.length,
    latePrograms: report.programs.filter(({ late }) => late).length,
    variantsPerFamily: Math.max(...report.families.map(({ observedVariants }) => observedVariants)),
    possiblePipelinesPerFamily: Math.max(
      ...report.families.map(({ possiblePipelines }) => possiblePipelines),
    ),
    hitches: report.hitches.filter(({ isDuringLoading }) => !isDuringLoading).length,
  };
  const run = (name: string, content: Parameters<typeof scratch>[1], ...args: string[]) =>
    hitchscope(['check', FIXTURE, '--budget', scratch(name, content), ...args]);
  const windowsText = `\ufeff${JSON.stringify(exact, null, 2).replaceAll('\n', '\r\n')}`;
  const tight = Object.fromEntries(Object.entries(exact).map(([key, limit]) => [key, limit - 1]));
  const [kept, wide, broken, bad] = await Promise.all([
    run('bom.json', windowsText),
    run('wide.json', Buffer.from(windowsText, 'utf16le')),
    run('tight.json', JSON.stringify(tight), '--format', 'json'),
    run('bad.json', '{"program": 1}'),
  ]);
  expect(kept).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/hitches .* pass \(software renderer\)[^]*need a real one/),
  });
  expect(wide).toEqual(kept);
  expect(broken.code).toBe(1);
  const { results }: BudgetCheck = JSON.parse(broken.stdout);
  expect(results.map(({ measured, verdict, blame }) => [measured, verdict, blame.length > 0])).toEqual(
    Object.values(exact).map((limit) => [limit, 'over', true]),
  );
  expect(bad).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(/bad\.json.*“programs”\?/),
  });
});
