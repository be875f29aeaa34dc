import { explainHitch, hitchHeadline } from '../analysis/explain.ts';
import type { Cause, Hitch, Share } from '../analysis/hitch.ts';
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

/** An engine's script that prepares a new program has the remedy of a compile, so findings count it as one. */
function remediedAs({ cause, how }: Share): Cause {
  return how === 'preparing' ? 'compile' : cause;
}

function findingCause({ shares }: Hitch): Cause {
  return remediedAs(shares[0]!);
}

export function causeMs({ shares }: Hitch, cause: Cause): number {
  return sum(shares, (share) => (remediedAs(share) === cause ? share.ms : 0));
}

/** Follows a saving in compile hitches. */
export function preparingAside(hitches: readonly Hitch[]): string {
  const shares = hitches.flatMap((hitch) => hitch.shares.filter(({ how }) => how === 'preparing'));
  return shares.length > 0
    ? `, with ${formatMs(sum(shares, ({ ms }) => ms))} of script that is inferred to be the engine preparing new programs`
    : '';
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
        .filter((hitch) => findingCause(hitch) === advice.cause && hitch.shares[0]!.how !== 'slowdown')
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
            programIndex: hitch.programIndexes[0] ?? hitch.shares[0]?.programIndex,
            textureIndex: hitch.shares[0]?.textureIndex,
            stackIndex: stack?.index,
          };
        }),
        savingMs: isKnown ? savingMs : null,
        saving: isKnown
          ? `${formatMs(savingMs)} of stalls${advice.cause === 'compile' ? preparingAside(hitches) : ''}`
          : 'unavailable: the cause is not known',
        fix: advice.fix(facts, worst),
        basis:
          sum(hitches, (hitch) => (hitch.basis === 'measured' ? 1 : -1) * ownMs(hitch)) > 0
            ? 'measured'
            : 'inferred',
      };
    },
  };
}
