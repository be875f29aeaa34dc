import { frameNumberAt, isLateVariant, pipelinesOf } from '../../analysis/shaders/variant.ts';
import { variantsOf } from '../../analysis/variants.ts';
import { counted, formatCount } from '../../analysis/wording.ts';
import { engineFix } from '../engine-fixes.ts';
import type { Rule } from '../finding.ts';
import { MAX_EVIDENCE_LINES } from '../hitch-rule.ts';
import { culpritsOf, shaderBlame, variantAside } from '../shader-blame.ts';

/** Late programs that made a hitch are in `compile-hitches`; rebuilds and copies have their own findings. */
export const latePrograms: Rule = {
  id: 'late-programs',
  judge(facts) {
    const { context, hitches, thresholds } = facts;
    const { explained } = shaderBlame(facts);
    const blamed = new Set(
      hitches.flatMap((hitch) => culpritsOf(facts, hitch).map((variant) => variant?.link.program)),
    );
    const programs = variantsOf(context)
      .variants.filter((variant) => !explained.has(variant) && isLateVariant(variant, thresholds))
      .filter(({ link }) => !blamed.has(link.program));
    if (programs.length === 0) return null;
    return {
      severity: 'low',
      title: `${counted(programs.length, 'program')} built during play, with no hitch this time`,
      detail:
        'The browser and the driver cache programs, so a first-time visitor or a slower device may stall where this run did not.',
      evidence: programs.slice(0, MAX_EVIDENCE_LINES).map((variant) => {
        const { program } = variant.link;
        const [pipeline] = pipelinesOf(variant);
        const first = pipeline ?? variant.link;
        const frameNumber = frameNumberAt(variant, first.atMs) ?? 1;
        const step = pipeline ? 'first drawn' : 'linked';
        return {
          text: `${variant.name}${variantAside(variant)} was ${step} in frame ${formatCount(frameNumber)}`,
          frameNumber,
          programIndex: program.index,
          stackIndex: first.stack?.index,
        };
      }),
      savingMs: null,
      saving: 'unavailable: it depends on the visitor’s caches',
      fix: engineFix('compile', context, programs[0]!.link.program),
      basis: 'inferred',
    };
  },
};
