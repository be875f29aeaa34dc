import { counted } from '../../analysis/wording.ts';
import { syncFix } from '../engine-fixes.ts';
import { msPerFrame, steadyRule } from '../steady-rule.ts';

/** These make a round trip to the GPU process in every browser. Other queries are often answered from a cache. */
const ALWAYS_BLOCKING = new Set(['getError', 'checkFramebufferStatus', 'readPixels']);
/** No cached answer takes this long. */
const BLOCKING_MS_PER_FRAME = 0.5;

export const steadySync = steadyRule({
  id: 'steady-sync',
  applies: (tally) =>
    ALWAYS_BLOCKING.has(tally.method) ||
    (tally.kind === 'sync' && msPerFrame(tally) >= BLOCKING_MS_PER_FRAME),
  title: ({ method }) => `${method} waits for the GPU in most frames`,
  detail:
    'Script and the GPU should work side by side. A blocking call makes them take turns, though no single frame stands out.',
  describe: ({ method, calls, frames }) =>
    `${method}: ${counted(calls, 'call')} in ${counted(frames, 'frame')}`,
  fix: ({ method, context }) => syncFix(method, context),
});
