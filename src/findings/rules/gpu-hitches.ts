import { engineFix } from '../engine-fixes.ts';
import { hitchRule } from '../hitch-rule.ts';

export const gpuHitches = hitchRule({
  id: 'gpu-hitches',
  cause: 'gpu',
  from: 'more drawing than the GPU keeps up with',
  detail:
    'The GPU took far longer than usual over pipelines that were already built, so warming up will not help.',
  fix: ({ context }) =>
    `Draw less at that moment: fewer large overlapping particles, fewer full-screen effects, or fewer pixels. ${engineFix('resolution', context)}`,
});
