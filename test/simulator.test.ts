import { describe, expect, test } from 'vitest';
import { finish } from '../src/analysis/steps.ts';
import { DEFAULT_THRESHOLDS } from '../src/analysis/thresholds.ts';
import { Capture } from '../src/capture/capture.ts';
import type { CaptureEvent } from '../src/capture/schema.ts';
import { FRAME_COLUMNS, FrameFlag } from '../src/capture/tables.ts';
import { findingsFor } from '../src/findings/findings.ts';
import { appControllerOf } from '../src/tiers/app-controller.ts';
import { traceOf } from '../src/tiers/capture-trace.ts';
import { POLICIES, POLICY_NAMES, type PolicyName } from '../src/tiers/catalogue.ts';
import { fitCostModel, predictFrameMs } from '../src/tiers/cost-fit.ts';
import { type CostModel, DEFAULT_COST_MODEL } from '../src/tiers/cost-model.ts';
import type { Values } from '../src/tiers/parameters.ts';
import { defaultSetup, type Setup, Simulation } from '../src/tiers/simulation.ts';
import { syntheticTrace } from '../src/tiers/synthetic-traces.ts';
import { SETTING_NAMES } from '../src/tiers/tiers.ts';
import { listTrace } from '../src/tiers/trace-file.ts';
import type { Trace } from '../src/tiers/trace.ts';
import { penaltyMs, tune } from '../src/tiers/tune.ts';
import { notesOf, warningsOf } from '../src/tiers/warnings.ts';
import { Vsync } from '../src/tiers/vsync.ts';
import { repeat } from './support/policies.ts';
import { CONTEXT_ID, type FrameSpec, steady, syntheticBatch, syntheticCapture } from './support/synthetic.ts';

const REFRESH_MS = 1000 / 60;
const captured = (frames: FrameSpec[]) => traceOf(syntheticCapture(frames).contexts[0]!);
const modelWith = (changes: Partial<CostModel>) => ({ model: { ...DEFAULT_COST_MODEL, ...changes } });
const warningIds = (run: Simulation) => warningsOf(run).map(({ id }) => id);

function simulate(trace: Trace, policy: PolicyName, setup: Partial<Setup> = {}, parameters: Values = {}) {
  const frames: { startMs: number; lengthMs: number; isModelled: boolean }[] = [];
  const full = {
    ...defaultSetup(policy),
    ...setup,
    parameters: { ...POLICIES[policy].defaults, ...parameters },
  };
  const run = new Simulation(trace, full, (startMs, lengthMs, isModelled) =>
    frames.push({ startMs, lengthMs, isModelled }),
  );
  return Object.assign(run.advance(), { frames });
}

const meanMs = (frames: { lengthMs: number }[]) =>
  frames.reduce((sum, { lengthMs }) => sum + lengthMs, 0) / frames.length;

function resizing(width: number, height: number, frame: FrameSpec = {}): FrameSpec {
  const events = (startMs: number): CaptureEvent[] => [
    { type: 'resize', contextId: CONTEXT_ID, atMs: startMs + 1, width, height, stackId: 0 },
  ];
  return { ...frame, events };
}

describe('a list of frame times', () => {
  test('is replayed as it is, and scored', () => {
    const timesMs = [0, ...repeat(400, 25), ...repeat(500, 16)];
    const run = simulate(listTrace(timesMs), 'percentile');
    expect(run.frames.map(({ lengthMs }) => lengthMs)).toEqual(timesMs);
    expect(run.scores).toEqual({
      durationMs: 18_000,
      overBudgetMs: 10_000,
      tierMs: { high: 4025, medium: 4025, low: 9950 },
      changes: 2,
      reversals: 0,
      settleMs: 8050,
    });
    expect(simulate(listTrace(repeat(400, 25)), 'percentile').scores.settleMs).toBeNull();
  });
});

describe('the cost model', () => {
  const fillBound = steady(600, { intervalMs: 50, gpuMs: 50 });

  test('shortens the part that grows with pixels, on whole refreshes and on the capture’s clock', () => {
    const run = simulate(captured(fillBound), 'slow-streak', modelWith({ pixelShare: 0.5 }));
    expect(run.frames.slice(0, 10).map(({ isModelled }) => isModelled)).not.toContain(true);
    const atLow = run.frames.slice(30);
    expect(meanMs(atLow)).toBeCloseTo(25 + 25 / 4, 1);
    expect(new Set(atLow.map(({ lengthMs }) => (lengthMs / REFRESH_MS).toFixed(6)))).toEqual(
      new Set(['1.000000', '2.000000']),
    );
    expect(Math.abs(run.scores.durationMs - 30_000)).toBeLessThan(50);
  });

  test('gives a page that waits for its script nothing for fewer pixels', () => {
    const run = simulate(captured(steady(600, { intervalMs: 50, scriptMs: 50 })), 'slow-streak');
    expect(meanMs(run.frames.slice(30))).toBeCloseTo(50, 1);
  });

  test('gives nothing for a cap above the device’s pixel ratio', () => {
    const run = simulate(captured(fillBound), 'babylon', modelWith({ devicePixelRatio: 1 }));
    expect(run.tier).toBe('low');
    expect(run.frames.filter(({ isModelled }) => isModelled)).toEqual([]);
  });

  test('makes fewer, longer frames above the recorded tier', () => {
    const trace = captured(steady(1000, { intervalMs: REFRESH_MS, gpuMs: 10 }));
    const run = simulate(
      trace,
      'percentile',
      { recordedAt: 'low', ...modelWith({ pixelShare: 1 }) },
      { downRatio: 10 },
    );
    expect(meanMs(run.frames)).toBeCloseTo(40, 1);
    expect(Math.abs(run.scores.durationMs - 1000 * REFRESH_MS)).toBeLessThan(50);
  });

  test('keeps a hitch, once and at its length', () => {
    const run = simulate(
      captured([...fillBound, { intervalMs: 900, gpuMs: 900 }, ...fillBound]),
      'slow-streak',
    );
    expect(run.frames.filter(({ lengthMs }) => lengthMs > 60).map(({ lengthMs }) => lengthMs)).toEqual([900]);
  });

  test('charges a change for its buffers, and for the capture’s own compiles if it recompiles', () => {
    const trace = captured([resizing(2000, 1000, { compileMs: 700 }), ...fillBound]);
    const cheapMs = 2 * 0.75 ** 2 * 8;
    expect(simulate(trace, 'babylon').changes[0]!.costMs).toBeCloseTo(cheapMs);
    const run = simulate(trace, 'babylon', modelWith({ adjusted: SETTING_NAMES }));
    expect(run.changes[0]!.costMs).toBeCloseTo(cheapMs + 1.024 ** 2 * 8 + 700 + 20);
    expect(run.frames.find(({ isModelled }) => isModelled)!.lengthMs).toBeGreaterThan(737);
    expect(notesOf(run).join()).toMatch(/cost model \(not calibrated.*recompile costs 700 ms: what all/);
  });

  test('predicts by a calibration', () => {
    const fit = fitCostModel([
      { pixels: 2e6, frameMs: 50, scriptMs: 2 },
      { pixels: 1e6, frameMs: 40, scriptMs: 2 },
    ]);
    const run = simulate(
      captured([resizing(2000, 1000, fillBound[0]), ...fillBound]),
      'slow-streak',
      modelWith({ fit }),
    );
    expect(meanMs(run.frames.slice(30))).toBeCloseTo(35, 1);
  });

  test('averages 20 ms of work to 20 ms', () => {
    const vsync = new Vsync(60);
    expect(repeat(5, 20).map((workMs) => Math.round(vsync.intervalMs(workMs)))).toEqual([33, 17, 17, 17, 17]);
  });
});

describe('fitCostModel', () => {
  const trueMs = (pixels: number) => 4 + (30 * pixels) / 1e6;
  const measured = (pixels: number, error = 1) => ({
    pixels,
    frameMs: Math.max(REFRESH_MS, trueMs(pixels) * error),
    scriptMs: 2,
  });
  const errorAt = (fit: ReturnType<typeof fitCostModel>, pixels: number) =>
    Math.abs(predictFrameMs(fit, pixels) / trueMs(pixels) - 1);

  test('predicts other sizes from noisy ones', () => {
    const fit = fitCostModel([measured(0.6e6, 1.06), measured(1.35e6, 0.94), measured(2.4e6, 1.05)]);
    for (const pixels of [0.5e6, 0.9e6, 1.8e6, 4e6]) expect(errorAt(fit, pixels)).toBeLessThan(0.1);
  });

  test('is not bent by a size that keeps up with the display', () => {
    const fit = fitCostModel([measured(0.1e6), measured(1e6), measured(2e6)]);
    expect(fit).toMatchObject({
      basis: 'frames',
      fixedMs: expect.closeTo(4),
      msPerMegapixel: expect.closeTo(30),
    });
    expect(predictFrameMs(fit, 0.1e6)).toBe(REFRESH_MS);
  });

  test('goes by GPU time where every size keeps up, and admits to a guess without it', () => {
    const sizes = [0.1e6, 0.3e6];
    const fit = fitCostModel(sizes.map((pixels) => ({ ...measured(pixels), gpuMs: trueMs(pixels) })));
    expect(fit.basis).toBe('gpu');
    expect(errorAt(fit, 2e6)).toBeLessThan(0.01);
    expect(fitCostModel(sizes.map((pixels) => measured(pixels))).basis).toBe('bound');
    expect(() => fitCostModel([])).toThrow(RangeError);
  });

  test('tells script that waits for the GPU from script that is slow', () => {
    const waiting = fitCostModel(
      [1e6, 2e6].map((pixels) => ({ ...measured(pixels), scriptMs: trueMs(pixels) })),
    );
    expect(errorAt(waiting, 0.5e6)).toBeLessThan(0.01);
    const slow = fitCostModel([1e6, 2e6].map((pixels) => ({ pixels, frameMs: 41, scriptMs: 40 })));
    expect(predictFrameMs(slow, 0.2e6)).toBeCloseTo(40);
  });
});

describe('a capture', () => {
  test('has its suspended frames left out', () => {
    const hidden = steady(20, { intervalMs: 1000, flags: FrameFlag.asked | FrameFlag.suspended });
    const run = simulate(
      captured([...steady(100), ...hidden, ...steady(100, { intervalMs: 40, scriptMs: 40 })]),
      'slow-streak',
    );
    expect(run.changes[0]!.atMs).toBe(1600 + 20_000 + 400);
    expect(run.scores.durationMs).toBeLessThan(5700);
    expect(notesOf(run).join()).toContain('Left out: 20 frames');
  });

  test('that draws on demand fools a policy, which is told', () => {
    const trace = captured(steady(40, { intervalMs: 500, flags: FrameFlag.rested }));
    const run = simulate(trace, 'slow-streak');
    expect(run.scores).toMatchObject({ changes: 2, overBudgetMs: 0 });
    expect(warningIds(run)).toEqual(['on-demand']);
    expect(simulate(trace, 'slow-streak', { skipsPauses: true }).changes).toEqual([]);
    const slow = captured([
      ...steady(40, { intervalMs: 50, scriptMs: 50 }),
      ...steady(3, { flags: FrameFlag.rested }),
    ]);
    expect(warningIds(simulate(slow, 'slow-streak'))).toEqual([]);
  });

  test('can be simulated over a range alone', () => {
    const trace = captured([...steady(30, { intervalMs: 100, scriptMs: 100 }), ...steady(100)]);
    expect(simulate(trace, 'slow-streak').tier).toBe('low');
    const { scores } = simulate(trace.within({ startMs: 3000, endMs: 3800 }), 'slow-streak');
    expect(scores).toMatchObject({ changes: 0, durationMs: 800 });
  });

  test('gives the same run batch by batch as all at once', () => {
    const frames = [
      ...steady(300, { intervalMs: 40, gpuMs: 40 }),
      resizing(200, 100),
      ...steady(5, { intervalMs: 300, flags: FrameFlag.rested }),
      ...steady(600),
    ];
    const whole = syntheticBatch(frames);
    const workColumns = whole.work.length / frames.length;
    const capture = new Capture();
    let live: Simulation | undefined;
    for (let first = 0; first < frames.length; first += 7) {
      const rows = (cells: number[], columns: number) => cells.slice(first * columns, (first + 7) * columns);
      const events = first === 0 ? whole.events : [];
      capture.add({
        ...whole,
        sequence: first / 7,
        events,
        frames: rows(whole.frames, FRAME_COLUMNS.length),
        work: rows(whole.work, workColumns),
      });
      const trace = traceOf(capture.contexts[0]!);
      (live ??= new Simulation(trace, defaultSetup('drei'))).advance();
    }
    const atOnce = simulate(captured(frames), 'drei');
    expect(atOnce.changes.length).toBeGreaterThan(0);
    expect([live!.decisions, live!.scores]).toEqual([atOnce.decisions, atOnce.scores]);
  });
});

describe('warnings', () => {
  test('name a policy that vsync keeps from stepping up', () => {
    const trace = syntheticTrace('steady');
    expect(POLICY_NAMES.map((name) => warningIds(simulate(trace, name)))).toEqual([
      ['never-steps-up'],
      [],
      [],
      [],
    ]);
    expect(warningIds(simulate(trace, 'percentile', {}, { input: 'busy' }))).toEqual([]);
    expect(warningIds(simulate(trace, 'percentile', modelWith({ refreshHz: 120 })))).toEqual([]);
    expect(warningIds(simulate(trace, 'drei', {}, { upperFps: 70 }))).toEqual(['never-steps-up']);
  });

  test('name a policy that hunts, which tuning mends', () => {
    const trace = captured(steady(1500, { intervalMs: 2 * REFRESH_MS, gpuMs: 2 * REFRESH_MS }));
    const run = simulate(trace, 'drei', modelWith({ pixelShare: 1 }), { lowerFps: 58 });
    expect(warningIds(run)).toEqual(['hunts']);
    const { parameters, before, after } = finish(tune(trace, run.setup));
    expect(before).toEqual(run.scores);
    expect(penaltyMs(after)).toBeLessThan(penaltyMs(before) / 2);
    expect(simulate(trace, 'drei', run.setup, parameters).scores).toEqual({ ...after, reversals: 0 });
  });
});

describe('the app’s own controller', () => {
  const playing = (...sizes: [number, number][]) =>
    syntheticCapture([
      resizing(801, 601),
      ...sizes.flatMap((size) => [...steady(60), resizing(...size)]),
      ...steady(60),
    ]);
  const hunting = (capture: Capture) =>
    findingsFor(capture, capture.contexts, [], DEFAULT_THRESHOLDS).find(({ id }) => id === 'scale-hunting');

  test('is the resizes that keep the shape', () => {
    const capture = playing([600, 450], [900, 450], [450, 225], [452, 226]);
    const { steps } = appControllerOf(capture.contexts[0]!);
    expect(steps.map(({ scale }) => scale.toFixed(2))).toEqual(['0.75', '0.37']);
    expect(hunting(capture)).toBeUndefined();
  });

  test('is a finding when it hunts, with a steadier policy', () => {
    expect(hunting(playing([400, 300], [801, 601], [400, 300]))).toBeUndefined();
    expect(hunting(playing([400, 300], [801, 601], [400, 300], [801, 601]))).toMatchObject({
      title: 'Render scale hunts up and down: 3 reversals in 4 changes',
      basis: 'inferred',
      fix: expect.stringContaining('`percentile` policy makes 0 changes and no reversal'),
    });
  });

  test('is taken out of the frames that our policies see', () => {
    const frames = [
      resizing(800, 600),
      ...steady(10),
      resizing(400, 300),
      ...steady(200, { intervalMs: REFRESH_MS, gpuMs: 10 }),
    ];
    const run = simulate(captured(frames), 'percentile', modelWith({ pixelShare: 1 }));
    expect(meanMs(run.frames.slice(20))).toBeCloseTo(40, 0);
  });
});
