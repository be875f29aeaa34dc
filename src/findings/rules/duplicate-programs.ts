import { type CopyKind, isLinkedLate, type Variant } from '../../analysis/shaders/variant.ts';
import { rankGroups } from '../../analysis/statistics.ts';
import { counted } from '../../analysis/wording.ts';
import type { Program } from '../../capture/model.ts';
import { buildCost } from '../build-cost.ts';
import { engineFix, hasFix } from '../engine-fixes.ts';
import type { FindingEvidence, Rule } from '../finding.ts';
import { MAX_EVIDENCE_LINES } from '../hitch-rule.ts';
import { shaderBlame, variantEvidence } from '../shader-blame.ts';

const HOW: Record<CopyKind, string> = {
  source: 'from the same source',
  restore: 'from the same source',
  name: 'differing only in name',
  comments: 'differing only in comments or spacing',
};

/** Pages delete the old program just before they link its copy, or just after. */
function deletionsBehind(copies: readonly Variant[]): NonNullable<Program['deletion']>[] {
  return copies.flatMap(({ sibling }) => sibling!.variant.link.program.deletion ?? []);
}

function evidenceOf(original: Variant, copies: readonly Variant[]): FindingEvidence {
  const first = copies[0]!;
  const deletions = deletionsBehind(copies);
  const linked = `${original.name} was linked ${counted(copies.length, 'more time')}, ${HOW[first.copy!.kind]}`;
  if (deletions.length === 0) return variantEvidence(first, linked);
  // The line to change is the one that deletes.
  const [commonest] = rankGroups(
    deletions,
    ({ stack }) => stack,
    () => 1,
  );
  return {
    ...variantEvidence(first, `${linked}, and deleted ${counted(deletions.length, 'time')}`),
    stackIndex: commonest!.key?.index,
  };
}

export const duplicatePrograms: Rule = {
  id: 'duplicate-programs',
  judge(facts) {
    const { copies, copyHitches } = shaderBlame(facts);
    const lateCount = copies.filter((copy) => isLinkedLate(copy, facts.thresholds)).length;
    // One spare link while loading is not worth a change.
    if (copies.length < 2 && lateCount === 0 && copyHitches.length === 0) return null;
    const groups = rankGroups(
      copies,
      ({ copy }) => copy!.original,
      () => 1,
    );
    const topic = deletionsBehind(copies).length * 2 >= copies.length ? 'keepPrograms' : 'sharePrograms';
    if (copyHitches.length === 0 && !hasFix(topic, facts.context)) return null;
    return {
      ...buildCost(copies, copyHitches, lateCount > 1 ? 'medium' : 'low'),
      title: `${counted(copies.length, 'link')} of code that had already been built`,
      detail:
        'Each program object is built on its own, first-draw stall included, even if the same code was built before. A different name or comment also misses the browser’s cache.',
      evidence: groups.slice(0, MAX_EVIDENCE_LINES).map(({ key, items }) => evidenceOf(key, items)),
      fix: engineFix(topic, facts.context),
      basis: 'measured',
    };
  },
};
