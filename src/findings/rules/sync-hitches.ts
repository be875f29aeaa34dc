import { syncFix } from '../engine-fixes.ts';
import { hitchRule } from '../hitch-rule.ts';

export const syncHitches = hitchRule({
  id: 'sync-hitches',
  cause: 'sync',
  from: 'waiting for the GPU to answer',
  detail:
    'A call that needs an answer from the GPU stops the page until the GPU has finished everything queued before it.',
  fix: ({ context }, worst) => syncFix(worst.shares[0]?.method, context),
});
