import { hitchRule } from '../hitch-rule.ts';

export const unknownHitches = hitchRule({
  id: 'unknown-hitches',
  cause: 'unknown',
  from: 'no cause that was recorded',
  detail:
    'No WebGL call, GPU work or reported script accounts for the time. Layout, garbage collection, another tab or another program may have taken it.',
  fix: () => 'If it comes back at the same moment, record that moment in the Performance panel.',
});
