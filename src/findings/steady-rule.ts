import { sum } from '../analysis/statistics.ts';
import { MIN_MEDIAN_FRAMES } from '../analysis/thresholds.ts';
import { formatMs } from '../analysis/wording.ts';
import type { Context, Tally } from '../capture/model.ts';
import type { Rule } from './finding.ts';
import { MAX_EVIDENCE_LINES } from './hitch-rule.ts';

/** Of the frames that drew. */
const STEADY_SHARE = 0.5;
/** An eighth of a 60 Hz frame. */
const SEVERE_MS_PER_FRAME = 2;

interface SteadyAdvice {
  id: string;
  /** Which of the calls that most frames make are this rule's. */
  applies(tally: Tally): boolean;
  title(worst: Tally): string;
  detail: string;
  describe(tally: Tally): string;
  fix(worst: Tally): string;
}

export function msPerFrame({ durationMs, frames }: Tally): number {
  return durationMs / frames;
}

function isSteady({ frames }: Tally, { framesDrawn }: Context): boolean {
  return frames >= Math.max(MIN_MEDIAN_FRAMES, framesDrawn * STEADY_SHARE);
}

/** A rule for a cost that most frames pay, so that none of them stands out as a hitch. */
export function steadyRule(advice: SteadyAdvice): Rule {
  return {
    id: advice.id,
    judge({ context }) {
      const tallies = context.tallies
        .filter((tally) => isSteady(tally, context) && advice.applies(tally))
        .sort((a, b) => b.durationMs - a.durationMs);
      const [worst] = tallies;
      if (!worst) return null;
      const frameMs = sum(tallies, msPerFrame);
      return {
        severity: frameMs >= SEVERE_MS_PER_FRAME ? 'medium' : 'low',
        title: advice.title(worst),
        detail: advice.detail,
        evidence: tallies.slice(0, MAX_EVIDENCE_LINES).map((tally) => ({
          text: `${advice.describe(tally)}, ${formatMs(msPerFrame(tally))} a frame`,
          textureIndex: tally.texture?.index,
          stackIndex: tally.stack?.index,
        })),
        savingMs: sum(tallies, ({ durationMs }) => durationMs),
        saving: `up to ${formatMs(frameMs)} of script a frame`,
        fix: advice.fix(worst),
        basis: 'measured',
      };
    },
  };
}
