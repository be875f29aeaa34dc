import { isSoftwareRendered } from '../../analysis/renderer.ts';
import { engineFix } from '../engine-fixes.ts';
import type { Rule } from '../finding.ts';
import { hitchRule } from '../hitch-rule.ts';

const rule = hitchRule({
  id: 'gpu-hitches',
  cause: 'gpu',
  from: 'more drawing than the GPU keeps up with',
  detail:
    'The GPU took far longer than usual over pipelines that were already built, so warming up will not help.',
  fix: ({ context }) =>
    `Draw less at that moment: fewer large overlapping particles, fewer full-screen effects, or fewer pixels. ${engineFix('resolution', context)}`,
});

/** A software renderer shares the processor with every other program, and is slow at what a GPU finds easy. */
export const gpuHitches: Rule = {
  id: rule.id,
  judge(facts) {
    const verdict = rule.judge(facts);
    if (!verdict || !isSoftwareRendered(facts.context)) return verdict;
    const detail = `${verdict.detail} This was a software renderer, and a real GPU may keep up.`;
    return { ...verdict, severity: 'low', detail };
  },
};
