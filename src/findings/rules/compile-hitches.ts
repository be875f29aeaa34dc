import { engineFix } from '../engine-fixes.ts';
import { hitchRule } from '../hitch-rule.ts';

export const compileHitches = hitchRule({
  id: 'compile-hitches',
  cause: 'compile',
  from: 'shaders built during play',
  detail:
    'A new material or effect costs twice: once when its program is linked, and again a frame or two after its first draw, while the GPU driver finishes building it.',
  fix: ({ context }) => engineFix('compile', context),
});
