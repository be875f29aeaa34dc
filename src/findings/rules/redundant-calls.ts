import { latestBatching } from '../../analysis/batching/batching.ts';
import { MIN_REDUNDANT_CALLS, MIN_REDUNDANT_SHARE } from '../../analysis/batching/thresholds.ts';
import { engineOf } from '../../analysis/engines.ts';
import { counted, formatCount } from '../../analysis/wording.ts';
import { engineFix } from '../engine-fixes.ts';
import type { Rule } from '../finding.ts';
import { MAX_EVIDENCE_LINES } from '../hitch-rule.ts';

export const redundantCalls: Rule = {
  id: 'redundant-calls',
  judge({ context }) {
    const batching = latestBatching(context);
    // An engine's calls are not its user's to change.
    if (!batching || engineOf(context) !== 'raw') return null;
    const { calls, redundant, methods } = batching.redundantCalls;
    if (redundant < Math.max(MIN_REDUNDANT_CALLS, calls * MIN_REDUNDANT_SHARE)) return null;
    return {
      severity: 'low',
      title: `${formatCount(redundant)} of a frame’s ${counted(calls, 'call')} change nothing`,
      detail:
        'They bind what is bound, or set what is set. The browser still checks each one, and sends most to the GPU.',
      evidence: methods.slice(0, MAX_EVIDENCE_LINES).map((each) => ({
        text: `${each.method}: ${formatCount(each.redundant)} of ${counted(each.count, 'call')}`,
      })),
      savingMs: null,
      saving: `${counted(redundant, 'call')} a frame. The time is unavailable, since such calls are too short to time`,
      fix: engineFix('redundantCalls', context),
      basis: batching.basis,
    };
  },
};
