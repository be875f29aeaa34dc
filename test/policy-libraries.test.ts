/** The real libraries run here under a fake clock, on the same frames as our policies. */
import { createRequire } from 'node:module';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { PrecisionDate } from '@babylonjs/core/Misc/precisionDate.js';
import { SceneOptimizer, SceneOptimizerOptions } from '@babylonjs/core/Misc/sceneOptimizer.js';
import { Scene } from '@babylonjs/core/scene.js';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { BabylonPolicy, DreiPolicy, TIERS } from '../src/tiers/policies/index.ts';
import { SYNTHETIC_TRACES, type SyntheticName, syntheticTrace } from '../src/tiers/synthetic-traces.ts';
import { changesOf } from './support/policies.ts';

// drei's own build requires fiber and React, so they have to be the same copies.
const require = createRequire(import.meta.url);
const { createElement } = require('react');
const { advance, createRoot } = require('@react-three/fiber');
const { PerformanceMonitor } = require('@react-three/drei/core/PerformanceMonitor.cjs.js');

const spell = fc.tuple(
  fc.integer({ min: 20, max: 600 }),
  fc.array(fc.constantFrom(7, 8, 11, 16, 17, 20, 26, 33, 50, 700), { minLength: 1, maxLength: 3 }),
);
const TRACES: number[][] = [
  ...Object.keys(SYNTHETIC_TRACES).map((name) => [...syntheticTrace(name as SyntheticName).intervalMs]),
  ...fc
    .sample(fc.array(spell, { minLength: 3, maxLength: 8 }), { seed: 5, numRuns: 40 })
    .map((spells) =>
      spells.flatMap(([count, pattern]) =>
        Array.from({ length: count }, (_, index) => pattern[index % pattern.length]!),
      ),
    ),
  [33, 33, 5000, 33, 33],
];

afterEach(() => {
  vi.restoreAllMocks();
  vi.useRealTimers();
});

async function realDrei(timesMs: number[], props: object) {
  const seen: { frame: number; factor: number; by: number }[] = [];
  let [frame, nowMs] = [0, 0];
  const note = (by: number) => (api: { factor: number }) => seen.push({ frame, factor: api.factor, by });
  // It draws nothing: only fiber's frame loop is needed.
  const gl = { render() {}, setSize() {}, setPixelRatio() {} };
  const root = createRoot({});
  await root.configure({ gl, frameloop: 'never', dpr: 1, size: { width: 1, height: 1, top: 0, left: 0 } });
  const store = root.render(
    createElement(PerformanceMonitor, { ...props, onIncline: note(1), onDecline: note(-1) }),
  );
  await vi.waitUntil(() => store.getState().internal.subscribers.length > 0, {
    interval: 1,
    timeout: 20_000,
  });
  const realNow = performance.now;
  performance.now = () => nowMs;
  try {
    for (const timeMs of [0, ...timesMs]) {
      nowMs += timeMs;
      advance(nowMs, false, store.getState());
      frame++;
    }
  } finally {
    performance.now = realNow;
  }
  root.unmount();
  return seen;
}

test.each([
  [{}, {}],
  [
    { iterations: 4, ms: 100, threshold: 0.5, step: 0.25, factor: 1, flipflops: 6 },
    { windows: 4, windowMs: 100, share: 0.5, factorStep: 0.25, startFactor: 1, flipFlops: 6 },
  ],
])('drei decides as PerformanceMonitor does, with %j', async (props, parameters) => {
  // three.js warns of the clock that fiber gives each root.
  vi.spyOn(console, 'warn').mockImplementation(() => {});
  const directions = new Set<number>();
  for (const timesMs of TRACES) {
    const verdicts = new Map((await realDrei(timesMs, props)).map((verdict) => [verdict.frame, verdict]));
    const policy = new DreiPolicy('medium', parameters);
    let [factor, level] = [policy.factor, 1];
    const differing = timesMs.findIndex((timeMs, index) => {
      policy.frame(timeMs);
      const verdict = verdicts.get(index + 1);
      if (verdict) {
        [factor, level] = [verdict.factor, Math.max(0, Math.min(2, level + verdict.by))];
        directions.add(verdict.by);
      }
      return policy.factor !== factor || policy.tier !== TIERS[level];
    });
    expect(differing).toBe(-1);
  }
  expect(directions.size).toBe(2);
});

/** The frames during which each of two groups of reductions was applied. */
function realBabylon(timesMs: number[]): number[] {
  const engine = new NullEngine();
  const scene = new Scene(engine);
  const applied: number[] = [];
  let [frame, nowMs] = [0, 0];
  Object.defineProperty(PrecisionDate, 'Now', { get: () => nowMs, configurable: true });
  const options = new SceneOptimizerOptions();
  for (const priority of [0, 1])
    options.addCustomOptimization(
      () => applied.push(frame) > 0,
      () => '',
      priority,
    );
  new SceneOptimizer(scene, options).start();
  for (const timeMs of [0, ...timesMs]) {
    nowMs += timeMs;
    vi.advanceTimersByTime(timeMs);
    engine.beginFrame();
    frame++;
  }
  engine.dispose();
  vi.clearAllTimers();
  return applied;
}

test('babylon decides as SceneOptimizer does', () => {
  Logger.LogLevels = Logger.NoneLogLevel;
  vi.useFakeTimers();
  const counts = new Set<number>();
  // The fake timers count whole milliseconds.
  for (const timesMs of TRACES.map((trace) => trace.map(Math.round))) {
    const ours = changesOf(new BabylonPolicy(), timesMs).flatMap(({ frame, from, to }) =>
      Array<number>(TIERS.indexOf(from) - TIERS.indexOf(to)).fill(frame),
    );
    expect(ours).toEqual(realBabylon(timesMs));
    counts.add(ours.length);
  }
  expect(counts).toEqual(new Set([0, 1, 2]));
});
