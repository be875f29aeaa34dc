/** What the simulator knows of each policy beyond its code: its fields, and where its thresholds lie. */
import type { Field, Values } from './parameters.ts';
import { BABYLON_DEFAULTS, BabylonPolicy } from './policies/babylon.ts';
import { DREI_DEFAULTS, DreiPolicy } from './policies/drei.ts';
import { PERCENTILE_DEFAULTS, PercentilePolicy } from './policies/percentile.ts';
import type { Policy, Tier } from './policies/policy.ts';
import { SLOW_STREAK_DEFAULTS, SlowStreakPolicy } from './policies/slow-streak.ts';

export const POLICY_NAMES = ['percentile', 'slow-streak', 'drei', 'babylon'] as const;
export type PolicyName = (typeof POLICY_NAMES)[number];

/** A policy's statistic and thresholds, on a scale of frame time. */
export interface Gauge {
  label: string;
  unit: 'ms' | 'fps' | '';
  toMs: (statistic: number) => number;
  downMs: number;
  /** Null for a policy that never steps up by design. */
  upMs: number | null;
  /** The best that its statistic can read on this display. */
  floorMs: number;
}

interface Entry<Parameters> {
  summary: string;
  defaults: Parameters;
  fields: Record<keyof Parameters, Field>;
  create(start: Tier, parameters: Parameters): Policy;
  gauge(parameters: Parameters, refreshHz: number): Gauge;
  /** Why these values can't go together, if they can't. */
  conflict?(parameters: Parameters): string | false;
}

/** Each entry is checked against its own parameters, and then handled like the others. */
function entry<Parameters>(typed: Entry<Parameters>): Entry<Values> {
  return typed as unknown as Entry<Values>;
}

const fpsToMs = (fps: number): number => 1000 / fps;
const target: Field = { label: 'Target', unit: 'ms', range: [1, 1000] };
const fps = (label: string, candidates?: number[]): Field => ({
  label,
  unit: 'fps',
  range: [1, 1000],
  candidates,
});
const frames = (label: string, candidates?: number[]): Field => ({
  label,
  unit: 'frames',
  range: [1, 3600],
  isWhole: true,
  candidates,
});
const scale = (tier: Tier): Field => ({ label: `Scale at ${tier}`, range: [0.05, 4] });

export const POLICIES: Record<PolicyName, Entry<Values>> = {
  percentile: entry({
    summary: 'Steps when a percentile of the latest frames leaves a dead band, then waits.',
    defaults: PERCENTILE_DEFAULTS,
    fields: {
      targetMs: target,
      input: { label: 'Decides by', choices: ['interval', 'busy'], candidates: ['interval', 'busy'] },
      windowFrames: frames('Window', [30, 60, 120, 240]),
      percentile: { label: 'Percentile', range: [1, 100], candidates: [50, 75, 90, 95] },
      downRatio: {
        label: 'Down over',
        unit: '× target',
        range: [0.1, 10],
        candidates: [0.9, 1, 1.15, 1.35, 1.6, 2.1],
      },
      upRatio: { label: 'Up under', unit: '× target', range: [0, 10], candidates: [0.4, 0.5, 0.6, 0.75] },
      cooldownMs: { label: 'Wait', unit: 'ms', range: [0, 600_000], candidates: [1000, 2000, 4000, 8000] },
      neverUpAfterDown: { label: 'Never up after down', candidates: [true, false] },
    },
    create: (start, parameters) => new PercentilePolicy(start, parameters),
    gauge: ({ percentile, input, targetMs, downRatio, upRatio }, refreshHz) => ({
      label: `p${percentile}${input === 'busy' ? ' of busy time' : ''}`,
      unit: 'ms',
      toMs: (timeMs) => timeMs,
      downMs: targetMs * downRatio,
      upMs: targetMs * upRatio,
      floorMs: input === 'busy' ? 0 : 1000 / refreshHz,
    }),
    conflict: ({ upRatio, downRatio }) => upRatio > downRatio && 'upRatio must not be above downRatio',
  }),
  'slow-streak': entry({
    summary: 'Lowers the resolution after a run of slow frames. It never steps up.',
    defaults: SLOW_STREAK_DEFAULTS,
    fields: {
      targetMs: target,
      slowRatio: {
        label: 'Slow over',
        unit: '× target',
        range: [0.1, 10],
        candidates: [1.15, 1.3, 1.6, 2.1],
      },
      recovery: { label: 'A quick frame takes off', range: [0, 1000], candidates: [0.1, 0.25, 0.5, 1, 2, 4] },
      streak: { label: 'Step down at', range: [1, 3600], isWhole: true, candidates: [5, 10, 20, 40, 80] },
      highScale: scale('high'),
      mediumScale: scale('medium'),
      lowScale: scale('low'),
      meanFrames: frames('Mean of'),
      adviseUnderFps: fps('Advise under'),
    },
    create: (start, parameters) => new SlowStreakPolicy(start, parameters),
    gauge: ({ targetMs, slowRatio, streak }) => ({
      label: `Counter (${streak} at the line)`,
      unit: '',
      toMs: (counter) => (counter / streak) * targetMs * slowRatio,
      downMs: targetMs * slowRatio,
      upMs: null,
      floorMs: 0,
    }),
  }),
  drei: entry({
    summary: 'drei’s PerformanceMonitor: steps when most of a set of windows agree.',
    defaults: DREI_DEFAULTS,
    fields: {
      windows: { label: 'Windows', range: [1, 1000], isWhole: true, candidates: [4, 6, 10, 20] },
      windowMs: { label: 'Window', unit: 'ms', range: [1, 60_000], candidates: [125, 250, 500] },
      share: { label: 'Share that must agree', range: [0.5, 1], candidates: [0.5, 0.75, 0.9] },
      lowerFps: fps('Down under', [30, 40, 50, 55, 60]),
      upperFps: fps('Up from', [60, 62, 70]),
      fastDisplayFps: fps('Fast display over'),
      fastLowerFps: fps('There, down under', [50, 60, 80]),
      fastUpperFps: fps('There, up from', [90, 100, 120]),
      startFactor: { label: 'Factor starts at', range: [0, 1] },
      factorStep: { label: 'Factor moves by', range: [0.01, 1] },
      flipFlops: { label: 'Give up after (0: never)', range: [0, 1000], isWhole: true },
      tierFollows: { label: 'Tier follows', choices: ['verdicts', 'factor'] },
    },
    create: (start, parameters) => new DreiPolicy(start, parameters),
    gauge: (parameters, refreshHz) => {
      const intervals = Math.ceil((parameters.windowMs * refreshHz) / 1000);
      const bestFps = Math.round((refreshHz * (intervals + 1)) / intervals);
      const isFast = bestFps > parameters.fastDisplayFps;
      return {
        label: 'Window’s rate',
        unit: 'fps',
        toMs: fpsToMs,
        downMs: fpsToMs(isFast ? parameters.fastLowerFps : parameters.lowerFps),
        upMs: fpsToMs(isFast ? parameters.fastUpperFps : parameters.upperFps),
        floorMs: fpsToMs(bestFps),
      };
    },
    conflict: ({ lowerFps, upperFps, fastLowerFps, fastUpperFps }) =>
      (lowerFps > upperFps && 'lowerFps must not be above upperFps') ||
      (fastLowerFps > fastUpperFps && 'fastLowerFps must not be above fastUpperFps'),
  }),
  babylon: entry({
    summary: 'Babylon.js’s SceneOptimizer: steps down at each check until it meets its target, then stops.',
    defaults: BABYLON_DEFAULTS,
    fields: {
      targetFps: fps('Target', [45, 50, 55, 58, 60]),
      checkEveryMs: {
        label: 'Check every',
        unit: 'ms',
        range: [1, 600_000],
        candidates: [500, 1000, 2000, 4000],
      },
      meanFrames: frames('Mean of', [30, 60, 120, 240]),
      stopsAtTarget: { label: 'Stop at the target', candidates: [true, false] },
    },
    create: (start, parameters) => new BabylonPolicy(start, parameters),
    gauge: ({ targetFps }) => ({
      label: 'Mean rate',
      unit: 'fps',
      toMs: fpsToMs,
      downMs: fpsToMs(targetFps),
      upMs: null,
      floorMs: 0,
    }),
  }),
};
