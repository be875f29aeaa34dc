/** Searches one parameter at a time, over each field's candidates, until a whole round finds nothing better. */
import type { Steps } from '../analysis/steps.ts';
import { POLICIES } from './catalogue.ts';
import type { Values } from './parameters.ts';
import { type Scores, type Setup, Simulation } from './simulation.ts';
import type { Trace } from './trace.ts';

/** Each is in milliseconds over budget. A second spent a tier lower is as bad as a tenth of one over budget. */
const LOWER_TIER_WEIGHT = 0.1;
const CHANGE_MS = 250;
const REVERSAL_MS = 1000;
/** A smaller gain is luck, and not worth leaving a known value for. */
const MIN_GAIN = 0.02;
const MAX_ROUNDS = 4;
/** About a millisecond of work. */
const FRAMES_PER_STEP = 5000;

export interface Tuning {
  parameters: Values;
  before: Scores;
  after: Scores;
  tried: number;
}

/** Lower is better. */
export function penaltyMs({ overBudgetMs, tierMs, changes, reversals }: Scores): number {
  return (
    overBudgetMs +
    LOWER_TIER_WEIGHT * (tierMs.medium + 2 * tierMs.low) +
    CHANGE_MS * changes +
    REVERSAL_MS * reversals
  );
}

export function whyNotTunable({ source }: Trace): string | null {
  return source === 'list'
    ? 'Bare frame times are the same at every tier, so no parameters score better than never changing. Tune on a capture.'
    : null;
}

/** Frames that arrive while it searches are left out, so that every try sees the same ones. */
export function* tune(trace: Trace, setup: Setup): Steps<Tuning> {
  const policy = POLICIES[setup.policy];
  const frameCount = trace.length;
  const tried = new Set([JSON.stringify(setup.parameters)]);
  function* score(parameters: Values): Steps<Scores> {
    const run = new Simulation(trace, { ...setup, parameters });
    while (run.framesRead < frameCount) {
      run.advance(Math.min(frameCount, run.framesRead + FRAMES_PER_STEP));
      yield;
    }
    return run.scores;
  }

  const before = yield* score(setup.parameters);
  let best = { parameters: setup.parameters, after: before };
  for (let round = 0, earlier; round < MAX_ROUNDS && best !== earlier; round++) {
    earlier = best;
    for (const [name, { candidates = [] }] of Object.entries(policy.fields)) {
      for (const value of candidates) {
        const parameters = { ...best.parameters, [name]: value };
        const key = JSON.stringify(parameters);
        if (tried.has(key) || policy.conflict?.(parameters) || (value === 'busy' && !trace.hasGpuTime))
          continue;
        tried.add(key);
        const after = yield* score(parameters);
        if (penaltyMs(after) < penaltyMs(best.after) * (1 - MIN_GAIN)) best = { parameters, after };
      }
    }
  }
  return { ...best, before, tried: tried.size };
}
