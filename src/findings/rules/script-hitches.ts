import { hitchRule } from '../hitch-rule.ts';

export const scriptHitches = hitchRule({
  id: 'script-hitches',
  cause: 'script',
  from: 'slow script',
  detail: 'The time went to JavaScript, or to garbage collection during it, and not to WebGL.',
  fix: () =>
    'Record the same moment in the Performance panel to see which function is slow. Then spread its work over several frames, or move it to a worker.',
});
