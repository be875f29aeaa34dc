import { engineFix } from '../engine-fixes.ts';
import type { Rule } from '../finding.ts';
import { hitchRule } from '../hitch-rule.ts';
import { culpritsOf, shaderBlame, variantAside } from '../shader-blame.ts';

const rule = hitchRule({
  id: 'compile-hitches',
  cause: 'compile',
  from: 'shaders built during play',
  detail:
    'A new material or effect costs twice: once when its program is linked, and again a frame or two after its first draw, while the GPU driver finishes building it. Before that, an engine spends script time on writing the program’s text.',
  aside: (facts, hitch) =>
    // A later pipeline of a program is a new state, not a new variant.
    hitch.shares[0]?.pipelineIndex ? '' : variantAside(culpritsOf(facts, hitch)[0]),
  fix: (facts, worst) => engineFix('compile', facts.context, culpritsOf(facts, worst)[0]?.link.program),
});

/** Those that `mass-rebuild` or `duplicate-programs` explains are left to them. */
export const compileHitches: Rule = {
  id: rule.id,
  judge: (facts) => rule.judge({ ...facts, hitches: shaderBlame(facts).otherHitches }),
};
