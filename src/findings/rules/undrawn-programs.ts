import { isAfterLoading } from '../../analysis/loading.ts';
import { listDifferences } from '../../analysis/shaders/differences.ts';
import { FRAMES_TO_FIRST_DRAW } from '../../analysis/shaders/thresholds.ts';
import { hasFailed, isLinkedLate, pipelinesOf, type Variant } from '../../analysis/shaders/variant.ts';
import { variantsOf } from '../../analysis/variants.ts';
import { counted } from '../../analysis/wording.ts';
import { buildCost } from '../build-cost.ts';
import { engineFix } from '../engine-fixes.ts';
import type { Facts, Rule } from '../finding.ts';
import { MAX_EVIDENCE_LINES } from '../hitch-rule.ts';
import { shaderBlame, variantEvidence } from '../shader-blame.ts';

/** Those linked after loading are late rather than warmed, and are in `late-programs`. */
function warmedInVain(facts: Facts): Variant[] {
  const { context, thresholds } = facts;
  const settledAtMs = context.document.frames.at(-FRAMES_TO_FIRST_DRAW)?.startMs;
  if (settledAtMs === undefined || !isAfterLoading(context, settledAtMs, thresholds)) return [];
  const { variants } = variantsOf(context);
  const { explained } = shaderBlame(facts);
  const repeated = new Set(variants.map(({ copy }) => copy?.original));
  return variants.filter(
    (variant) =>
      pipelinesOf(variant).length === 0 &&
      !isLinkedLate(variant, thresholds) &&
      !hasFailed(variant) &&
      !explained.has(variant) &&
      !repeated.has(variant) &&
      !variant.link.program.isPreexisting,
  );
}

export const undrawnPrograms: Rule = {
  id: 'undrawn-programs',
  judge(facts) {
    const undrawn = warmedInVain(facts);
    if (undrawn.length === 0) return null;
    const drawnInstead = new Map<Variant | undefined, Variant>();
    for (const variant of variantsOf(facts.context).variants.toReversed()) {
      if (pipelinesOf(variant).length > 0) drawnInstead.set(variant.sibling?.variant, variant);
    }
    const isMissed = (variant: Variant): boolean =>
      drawnInstead.has(variant) && isLinkedLate(drawnInstead.get(variant)!, facts.thresholds);
    undrawn.sort((a, b) => Number(isMissed(b)) - Number(isMissed(a)));
    return {
      ...buildCost(undrawn, [], isMissed(undrawn[0]!) ? 'medium' : 'low'),
      title: `${counted(undrawn.length, 'program')} built while loading but never drawn`,
      detail:
        'Warming helps only if it builds the very variant that is drawn later. These lengthened loading, and were either the wrong variant or not needed on this route.',
      evidence: undrawn.slice(0, MAX_EVIDENCE_LINES).map((variant) => {
        const instead = drawnInstead.get(variant);
        const difference = instead
          ? `; the variant that was drawn${isMissed(variant) ? ', and built during play,' : ''} has ${listDifferences(instead.sibling!.differences)}`
          : '';
        return variantEvidence(variant, `${variant.name} was never drawn${difference}`);
      }),
      fix: engineFix('warmWhatIsDrawn', facts.context),
      basis: 'measured',
    };
  },
};
