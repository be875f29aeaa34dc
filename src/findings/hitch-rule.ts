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
  /** Follows a hitch's explanation. */
  aside?(facts: Facts, hitch: Hitch): string;
  fix(facts: Facts, worst: Hitch): string;
}

export function causeMs({ shares }: Hitch, cause: Cause): number {
  return sum(shares, (share) => (share.cause === cause ? share.ms : 0));
}

export function isSevere(hitches: readonly Hitch[], totalMs: number): boolean {
  return totalMs >= SEVERE_TOTAL_MS || hitches.some(({ durationMs }) => durationMs >= SEVERE_HITCH_MS);
}

/** A rule that gathers the hitches of one cause. */
export function hitchRule(advice: HitchAdvice): Rule {
  const ownMs = (hitch: Hitch): number => causeMs(hitch, advice.cause);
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
      return {
        severity: isKnown ? (isSevere(hitches, savingMs) ? 'high' : 'medium') : 'low',
        title: `${counted(hitches.length, 'hitch', 'hitches')} from ${advice.from}`,
        detail: advice.detail,
        evidence: hitches.slice(0, MAX_EVIDENCE_LINES).map((hitch) => {
          const { text, stack } = explainHitch(facts.capture, hitch);
          return {
            text: `${hitchHeadline(hitch)}: ${text}${advice.aside?.(facts, hitch) ?? ''}`,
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
