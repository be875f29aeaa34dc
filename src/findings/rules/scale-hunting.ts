import { largest, sum } from '../../analysis/statistics.ts';
import { counted, formatMs } from '../../analysis/wording.ts';
import type { Context } from '../../capture/model.ts';
import { frameIndexAt } from '../../capture/timeline.ts';
import { appControllerOf } from '../../tiers/app-controller.ts';
import { traceOf } from '../../tiers/capture-trace.ts';
import { POLICY_NAMES } from '../../tiers/catalogue.ts';
import { defaultSetup, Simulation } from '../../tiers/simulation.ts';
import { penaltyMs } from '../../tiers/tune.ts';
import type { Rule } from '../finding.ts';
import { causeMs } from '../hitch-rule.ts';

const STEPS_LISTED = 6;

/** Kept, so that each frame is simulated once however often the rule is asked. */
const runs = new WeakMap<Context, Simulation[]>();

function steadiestRun(context: Context): Simulation {
  const trace = traceOf(context);
  if (runs.get(context)?.[0]?.refreshHz !== trace.refreshHz)
    runs.set(
      context,
      POLICY_NAMES.map((name) => new Simulation(trace, { ...defaultSetup(name), skipsPauses: true })),
    );
  // Three of the four can't reverse from the high tier.
  const steady = runs.get(context)!.filter((run) => run.advance().scores.reversals === 0);
  return largest(steady, ({ scores }) => -penaltyMs(scores))!;
}

export const scaleHunting: Rule = {
  id: 'scale-hunting',
  judge({ context, hitches }) {
    const { steps, reversals } = appControllerOf(context);
    if (!reversals.isHunting) return null;
    const { frames } = context.document;
    const { setup, scores, tier } = steadiestRun(context);
    const stallsMs = sum(hitches, (hitch) => causeMs(hitch, 'resize'));
    return {
      severity: 'medium',
      title: `Render scale hunts up and down: ${counted(reversals.timesMs.length, 'reversal')} in ${counted(steps.length, 'change')}`,
      detail:
        'The canvas keeps its shape while its resolution falls and rises, as when a quality controller goes back to a setting that was too slow. Each change makes new buffers, and the picture’s sharpness pumps.',
      evidence: steps.slice(0, STEPS_LISTED).map(({ atMs, width, height, isUp, isReversal, stack }) => ({
        text: `${isUp ? 'Up' : 'Down'} to ${width} × ${height} at ${(atMs / 1000).toFixed(1)} s${isReversal ? ', a reversal' : ''}`,
        frameNumber: frames[frameIndexAt(frames, atMs)]?.number,
        stackIndex: stack?.index,
      })),
      savingMs: stallsMs || null,
      saving: stallsMs
        ? `up to ${formatMs(stallsMs)} of resize stalls`
        : 'unavailable: no change made a hitch here',
      fix: `Leave a gap between the thresholds for stepping down and up, wait after each change, and don’t return to a scale that was too slow. Simulated on these frames with a cost model, the \`${setup.policy}\` policy makes ${counted(scores.changes, 'change')} and no reversal, and ends at the ${tier} tier. Tune and export it in the Simulator view, or with \`hitchscope simulate\`.`,
      basis: 'inferred',
    };
  },
};
