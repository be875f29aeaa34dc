import { appControllerOf } from '../tiers/app-controller.ts';
import type { PolicyName } from '../tiers/catalogue.ts';
import type { Values } from '../tiers/parameters.ts';
import type { Scores, Simulation, TimedDecision } from '../tiers/simulation.ts';
import type { Tier } from '../tiers/tiers.ts';
import type { TraceSource } from '../tiers/trace-file.ts';
import type { Trace } from '../tiers/trace.ts';
import type { Tuning } from '../tiers/tune.ts';
import { notesOf, type Warning, warningsOf } from '../tiers/warnings.ts';

/** What `simulate --format json` prints. Fields may be added and are never renamed. */
export interface SimulationReport {
  policy: PolicyName;
  parameters: Values;
  source: Trace['source'];
  frames: number;
  start: Tier;
  end: Tier;
  changes: Omit<TimedDecision, 'kind'>[];
  held: Omit<TimedDecision, 'kind' | 'costMs'>[];
  advice: { atMs: number; reason: string }[];
  budgetMs: number;
  scores: Scores;
  warnings: Warning[];
  notes: string[];
  tuning: Pick<Tuning, 'before' | 'tried'> | null;
  /** Null where no step of render scale was seen. */
  appController: {
    basis: 'inferred';
    steps: { atMs: number; width: number; height: number; scale: number }[];
    reversals: number;
    isHunting: boolean;
  } | null;
}

export function buildSimulationReport(
  run: Simulation,
  { context }: TraceSource,
  tuning?: Tuning,
): SimulationReport {
  const { setup, trace, decisions } = run;
  const app = context && appControllerOf(context);
  const ofKind = (wanted: TimedDecision['kind']): TimedDecision[] =>
    decisions.filter(({ kind }) => kind === wanted);
  return {
    policy: setup.policy,
    parameters: setup.parameters,
    source: trace.source,
    frames: trace.length,
    start: setup.start,
    end: run.tier,
    changes: run.changes.map(({ atMs, from, to, reason, costMs }) => ({ atMs, from, to, reason, costMs })),
    held: ofKind('held').map(({ atMs, from, to, reason }) => ({ atMs, from, to, reason })),
    advice: ofKind('advice').map(({ atMs, reason }) => ({ atMs, reason })),
    budgetMs: setup.budgetMs,
    scores: run.scores,
    warnings: warningsOf(run),
    notes: notesOf(run),
    tuning: tuning ? { before: tuning.before, tried: tuning.tried } : null,
    appController: app?.steps.length
      ? {
          basis: 'inferred',
          steps: app.steps.map(({ atMs, width, height, scale }) => ({ atMs, width, height, scale })),
          reversals: app.reversals.timesMs.length,
          isHunting: app.reversals.isHunting,
        }
      : null,
  };
}
