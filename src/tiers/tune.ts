/**
 * Searches the fields' candidates: one parameter at a time, and two at a time once that finds nothing better.
 * It ends by putting back each value whose change turned out not to matter.
 */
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
/** Bounds the search on a long capture: about 200 tries of an hour. */
const MAX_SIMULATED_FRAMES = 45_000_000;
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

function movesFor({ policy }: Setup, trace: Trace): { singles: Values[]; pairs: Values[] } {
  const byField = Object.entries(POLICIES[policy].fields).map(([name, { candidates = [] }]) =>
    candidates
      .filter((value) => value !== 'busy' || trace.hasGpuTime)
      .map((value): Values => ({ [name]: value })),
  );
  const pairs = byField.flatMap((moves, index) =>
    moves.flatMap((move) =>
      byField.slice(index + 1).flatMap((others) => others.map((other) => ({ ...move, ...other }))),
    ),
  );
  return { singles: byField.flat(), pairs };
}

/** Frames that arrive while it searches are left out, so that every try sees the same ones. */
export function* tune(trace: Trace, setup: Setup): Steps<Tuning> {
  const frameCount = trace.length;
  const tried = new Map<string, Scores>();
  function* score(parameters: Values): Steps<Scores> {
    const key = JSON.stringify(parameters);
    if (tried.has(key)) return tried.get(key)!;
    const run = new Simulation(trace, { ...setup, parameters });
    while (run.framesRead < frameCount) {
      run.advance(Math.min(frameCount, run.framesRead + FRAMES_PER_STEP));
      yield;
    }
    tried.set(key, run.scores);
    return run.scores;
  }

  const before = yield* score(setup.parameters);
  let best = { parameters: setup.parameters, after: before };
  /** Takes each move that leaves less than that share of the penalty. Returns whether there was one. */
  function* take(moves: Values[], share: number): Steps<boolean> {
    const earlier = best;
    for (const move of moves) {
      const parameters = { ...best.parameters, ...move };
      if (POLICIES[setup.policy].conflict?.(parameters)) continue;
      if (share < 1 && tried.size * frameCount > MAX_SIMULATED_FRAMES) break;
      const after = yield* score(parameters);
      if (penaltyMs(after) < penaltyMs(best.after) * share) best = { parameters, after };
    }
    return best !== earlier;
  }

  const { singles, pairs } = movesFor(setup, trace);
  while (yield* take(singles, 1 - MIN_GAIN));
  // The first gains may have led away from a better pair.
  yield* take(
    pairs.map((pair) => ({ ...setup.parameters, ...pair })),
    1 - MIN_GAIN,
  );
  while ((yield* take(singles, 1 - MIN_GAIN)) || (yield* take(pairs, 1 - MIN_GAIN)));
  const changed = Object.entries(setup.parameters).filter(([name, value]) => best.parameters[name] !== value);
  yield* take(
    changed.map(([name, value]) => ({ [name]: value })),
    1 + Number.EPSILON,
  );
  return { ...best, before, tried: tried.size };
}
