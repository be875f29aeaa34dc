import { counted, formatCount, formatMs } from '../analysis/wording.ts';
import { POLICIES, type PolicyName } from '../tiers/catalogue.ts';
import type { Values } from '../tiers/parameters.ts';
import type { Scores, TimedDecision } from '../tiers/simulation.ts';
import { TIERS } from '../tiers/tiers.ts';
import type { SimulationReport } from './simulation.ts';

/** The first are listed; the JSON has them all. */
const MAX_DECISIONS_LISTED = 60;

const seconds = (timeMs: number): string => `${(timeMs / 1000).toFixed(1)} s`;

/** The panel's rows too. */
export const SCORE_ROWS: readonly { label: string; text(scores: Scores): string }[] = [
  {
    label: 'Over budget',
    text: ({ overBudgetMs, durationMs }) =>
      `${seconds(overBudgetMs)} (${Math.round((100 * overBudgetMs) / durationMs || 0)}%)`,
  },
  ...TIERS.toReversed().map((tier) => ({
    label: `At ${tier}`,
    text: ({ tierMs }: Scores) => seconds(tierMs[tier]),
  })),
  { label: 'Changes', text: ({ changes }) => formatCount(changes) },
  { label: 'Reversals', text: ({ reversals }) => formatCount(reversals) },
  { label: 'Time to settle', text: ({ settleMs }) => (settleMs === null ? 'not yet' : seconds(settleMs)) },
];

export function decisionTitle({ kind, from, to }: Pick<TimedDecision, 'kind' | 'from' | 'to'>): string {
  return { change: `${from} → ${to}`, held: `held at ${from}`, advice: 'note' }[kind];
}

export function decisionReason({ reason, costMs }: Pick<TimedDecision, 'reason' | 'costMs'>): string {
  return `${reason}.${costMs > 0 ? ` The change costs ${formatMs(costMs)} (modelled).` : ''}`;
}

/** Such as `cooldownMs=2000`. */
export function changedParameters(
  policy: PolicyName,
  parameters: Values,
  from = POLICIES[policy].defaults,
): string[] {
  return Object.entries(parameters).flatMap(([name, value]) =>
    value === from[name] ? [] : [`${name}=${value}`],
  );
}

function decisionLines({ changes, held, advice, start }: SimulationReport): string[] {
  const decisions: TimedDecision[] = [
    ...changes.map((each) => ({ ...each, kind: 'change' as const })),
    ...held.map((each) => ({ ...each, kind: 'held' as const, costMs: 0 })),
    ...advice.map((each) => ({ ...each, kind: 'advice' as const, from: start, to: start, costMs: 0 })),
  ].sort((a, b) => a.atMs - b.atMs);
  const unlisted = decisions.length - MAX_DECISIONS_LISTED;
  return [
    ...decisions
      .slice(0, MAX_DECISIONS_LISTED)
      .map(
        (each) =>
          `${seconds(each.atMs).padStart(9)}  ${decisionTitle(each).padEnd(14)}  ${decisionReason(each)}`,
      ),
    ...(unlisted > 0 ? [`  and ${formatCount(unlisted)} more, which --format json lists`] : []),
    ...(changes.length === 0 ? ['  The tier never changed.'] : []),
  ];
}

export function simulationAsText(report: SimulationReport): string {
  const { policy, parameters, frames, scores, start, end, tuning, appController: app } = report;
  const changed = changedParameters(policy, parameters).join(' ') || 'default parameters';
  const sections = [
    [
      `${policy} (${changed}) on ${counted(frames, 'frame')} in ${seconds(scores.durationMs)}: starts at ${start}, ends at ${end}`,
      ...(tuning ? [`Tuned: the best of ${counted(tuning.tried, 'set')} of parameters.`] : []),
    ],
    decisionLines(report),
    SCORE_ROWS.map(
      (row) =>
        `${row.label.padEnd(16)}${row.text(scores)}${tuning ? `, untuned ${row.text(tuning.before)}` : ''}`,
    ),
    app
      ? [
          `The app’s own controller (inferred from canvas resizes): ${counted(app.steps.length, 'change')}, ${counted(app.reversals, 'reversal')}.${app.isHunting ? ' It hunts.' : ''}`,
        ]
      : [],
    [
      ...report.warnings.map(({ text }) => `Warning: ${text}`),
      ...report.notes.map((note) => `Note: ${note}`),
    ],
  ];
  return `${sections
    .filter((lines) => lines.length > 0)
    .map((lines) => lines.join('\n'))
    .join('\n\n')}\n`;
}
