import { explainHitch, hitchHeadline } from '../analysis/explain.ts';
import type { Cause, Hitch } from '../analysis/hitch.ts';
import { sum } from '../analysis/statistics.ts';
import { counted, formatMs } from '../analysis/wording.ts';
import type { Facts, Rule } from './finding.ts';

export const MAX_EVIDENCE_LINES = 5;
/** People notice a freeze this long even when nothing on screen is moving fast. */
const SEVERE_HITCH_MS = 100;
/** Or so many shorter ones. */
const SEVERE_TOTAL_MS = 250;

interface HitchAdvice {
  id: string;
  cause: Cause;
  /** Completes "2 hitches from …". */
  from: string;
  detail: string;
  fix(facts: Facts, worst: Hitch): string;
}

/** A rule that gathers the hitches of one cause. */
export function hitchRule(advice: HitchAdvice): Rule {
  const ownMs = ({ shares }: Hitch): number =>
    sum(shares, ({ cause, ms }) => (cause === advice.cause ? ms : 0));
  return {
    id: advice.id,
    judge(facts) {
      const hitches = facts.hitches
        .filter(({ cause }) => cause === advice.cause)
        .sort((a, b) => b.durationMs - a.durationMs);
      const [worst] = hitches;
      if (!worst) return null;
      const savingMs = sum(hitches, ownMs);
      const isKnown = advice.cause !== 'unknown';
      const isSevere = worst.durationMs >= SEVERE_HITCH_MS || savingMs >= SEVERE_TOTAL_MS;
      return {
        severity: isKnown ? (isSevere ? 'high' : 'medium') : 'low',
        title: `${counted(hitches.length, 'hitch', 'hitches')} from ${advice.from}`,
        detail: advice.detail,
        evidence: hitches.slice(0, MAX_EVIDENCE_LINES).map((hitch) => {
          const { text, stack } = explainHitch(facts.capture, hitch);
          return {
            text: `${hitchHeadline(hitch)}: ${text}`,
            frameNumber: hitch.frameNumber,
            programIndex: hitch.programIndexes[0],
            textureIndex: hitch.shares[0]?.textureIndex,
            stackIndex: stack?.index,
          };
        }),
        savingMs: isKnown ? savingMs : null,
        saving: isKnown ? `${formatMs(savingMs)} of stalls` : 'unavailable: the cause is not known',
        fix: advice.fix(facts, worst),
        basis:
          sum(hitches, (hitch) => (hitch.basis === 'measured' ? 1 : -1) * ownMs(hitch)) > 0
            ? 'measured'
            : 'inferred',
      };
    },
  };
}
