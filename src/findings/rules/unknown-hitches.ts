import type { Context } from '../../capture/model.ts';
import type { Rule } from '../finding.ts';
import { hitchRule } from '../hitch-rule.ts';

const rule = hitchRule({
  id: 'unknown-hitches',
  cause: 'unknown',
  from: 'no cause that was recorded',
  detail:
    'No WebGL call, GPU work or reported script accounts for the time. Layout, garbage collection, another tab or another program may have taken it.',
  fix: () => 'If it comes back at the same moment, record that moment in the Performance panel.',
});

const UNREPORTED_DETAIL =
  'No WebGL call or frame callback accounts for the time. This browser reports neither script in other tasks, such as timers and event handlers, nor GPU time, so those are the first suspects.';

/** A forced profile can change the user agent, so what was recorded has its say too. */
function reportsLittle({ hasGpuTimer, document: { userAgent, longScripts } }: Context): boolean {
  return !hasGpuTimer && longScripts.length === 0 && !userAgent.includes('Chrome/');
}

export const unknownHitches: Rule = {
  id: rule.id,
  judge(facts) {
    const verdict = rule.judge(facts);
    return verdict && reportsLittle(facts.context) ? { ...verdict, detail: UNREPORTED_DETAIL } : verdict;
  },
};
