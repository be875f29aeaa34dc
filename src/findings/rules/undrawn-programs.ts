import { isAfterLoading } from '../../analysis/loading.ts';
import { listDifferences } from '../../analysis/shaders/differences.ts';
import { FRAMES_TO_FIRST_DRAW, MIN_UNDRAWN_PROGRAMS } from '../../analysis/shaders/thresholds.ts';
import { hasFailed, isLinkedLate, pipelinesOf, type Variant } from '../../analysis/shaders/variant.ts';
import { largest, rankGroups } from '../../analysis/statistics.ts';
import { variantsOf } from '../../analysis/variants.ts';
import { counted } from '../../analysis/wording.ts';
import { warmedButUndrawn } from '../../warmup/outcomes.ts';
import { buildCost } from '../build-cost.ts';
import { engineFix, hasFix } from '../engine-fixes.ts';
import type { Facts, FindingEvidence, Rule } from '../finding.ts';
import { MAX_EVIDENCE_LINES } from '../hitch-rule.ts';
import { shaderBlame, variantEvidence } from '../shader-blame.ts';

const STALE_LIST_FIX =
  'If no route draws them, export the warm-up anew from this build. If only a later part of the app does, hold them back with `--zone`.';

function hasSettled({ context, thresholds }: Facts): boolean {
  const settledAtMs = context.document.frames.at(-FRAMES_TO_FIRST_DRAW)?.startMs;
  return settledAtMs !== undefined && isAfterLoading(context, settledAtMs, thresholds);
}

/** A warm-up script's entries belong to the whole page, so they are told of once, under its busiest context. */
function entriesInVain({ context }: Facts): string[] {
  const { document } = context;
  const isBusiest = largest(document.contexts, ({ totals }) => totals.draws) === context;
  return isBusiest && variantsOf(context).unreadLinks === 0 ? warmedButUndrawn(document) : [];
}

function entryEvidence(names: readonly string[]): FindingEvidence[] {
  return rankGroups(
    names,
    (name) => name,
    () => 1,
  ).map(({ key, total }) => ({
    text: `${key}: the warm-up script built ${counted(total, 'pipeline')} that the page never drew`,
  }));
}

/** Those linked after loading are late rather than warmed, and are in `late-programs`. */
function warmedInVain(facts: Facts): Variant[] {
  const { context, thresholds } = facts;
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
    if (!hasSettled(facts)) return null;
    const undrawn = hasFix('warmWhatIsDrawn', facts.context) ? warmedInVain(facts) : [];
    const entries = entriesInVain(facts);
    if (undrawn.length + entries.length === 0) return null;
    const drawnInstead = new Map<Variant | undefined, Variant>();
    for (const variant of variantsOf(facts.context).variants.toReversed()) {
      if (pipelinesOf(variant).length > 0) drawnInstead.set(variant.sibling?.variant, variant);
    }
    const isMissed = (variant: Variant): boolean =>
      drawnInstead.has(variant) && isLinkedLate(drawnInstead.get(variant)!, facts.thresholds);
    // Programs that were matched only by their code may be different materials altogether.
    const isWrongVariant = (variant: Variant): boolean =>
      isMissed(variant) || (drawnInstead.has(variant) && !variant.family.isInferred);
    const isSlight = undrawn.length < MIN_UNDRAWN_PROGRAMS && !undrawn.some(isWrongVariant);
    if (isSlight && entries.length === 0) return null;
    undrawn.sort((a, b) => Number(isMissed(b)) - Number(isMissed(a)));
    const subjects = [
      ...(undrawn.length > 0 ? [counted(undrawn.length, 'program')] : []),
      ...(entries.length > 0 ? [counted(entries.length, 'warm-up pipeline')] : []),
    ];
    const fixes = [
      ...(undrawn.length > 0 ? [engineFix('warmWhatIsDrawn', facts.context)] : []),
      ...(entries.length > 0 ? [STALE_LIST_FIX] : []),
    ];
    return {
      ...buildCost(undrawn, [], undrawn.some(isMissed) ? 'medium' : 'low'),
      title: `${subjects.join(' and ')} built while loading but never drawn`,
      detail:
        'Warming helps only if it builds the very variant that is drawn later. These lengthened loading, and were either the wrong variant or not needed on this route.',
      evidence: [
        ...undrawn.slice(0, MAX_EVIDENCE_LINES).map((variant) => {
          const instead = isWrongVariant(variant) ? drawnInstead.get(variant) : undefined;
          const difference = instead
            ? `; the variant that was drawn${isMissed(variant) ? ', and built during play,' : ''} has ${listDifferences(instead.sibling!.differences)}`
            : '';
          return variantEvidence(variant, `${variant.name} was never drawn${difference}`);
        }),
        ...entryEvidence(entries).slice(0, MAX_EVIDENCE_LINES),
      ],
      fix: fixes.join(' '),
      basis: 'measured',
    };
  },
};
