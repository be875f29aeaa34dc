import type { Hitch } from '../analysis/hitch.ts';
import { scriptWaitMs, type Variant } from '../analysis/shaders/variant.ts';
import { sum } from '../analysis/statistics.ts';
import { counted, formatMs } from '../analysis/wording.ts';
import type { Verdict } from './finding.ts';
import { causeMs, isSevere, preparingAside } from './hitch-rule.ts';

/** What building some variants cost: their hitches, or where they made none, the time that script waited. */
export function buildCost(
  variants: readonly Variant[],
  hitches: readonly Hitch[],
  severityWithoutHitch: Verdict['severity'],
): Pick<Verdict, 'severity' | 'savingMs' | 'saving'> {
  if (hitches.length > 0) {
    const savingMs = sum(hitches, (hitch) => causeMs(hitch, 'compile'));
    return {
      severity: isSevere(hitches, savingMs) ? 'high' : 'medium',
      savingMs,
      saving: `${formatMs(savingMs)} of stalls in ${counted(hitches.length, 'hitch', 'hitches')}${preparingAside(hitches)}`,
    };
  }
  const waitMs = sum(variants, scriptWaitMs);
  return {
    severity: severityWithoutHitch,
    savingMs: waitMs || null,
    saving: waitMs
      ? `at least ${formatMs(waitMs)} of script waiting`
      : 'unavailable: no wait was measured here, and it depends on the visitor’s caches',
  };
}
