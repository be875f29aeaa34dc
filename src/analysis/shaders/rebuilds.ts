/** Finds the single changes, such as an added light, that made an engine build its programs again. */
import type { Context } from '../../capture/model.ts';
import { rankGroups } from '../statistics.ts';
import type { Thresholds } from '../thresholds.ts';
import { variantsOf } from '../variants.ts';
import type { Difference } from './differences.ts';
import { MIN_REBUILT_PROGRAMS, REBUILD_GAP_MS } from './thresholds.ts';
import { isLinkedLate, pipelinesOf, type Variant } from './variant.ts';

export interface Rebuild {
  /** What all of `rebuilt` have in common. Empty where the context was restored, and nothing changed. */
  changes: Difference[];
  rebuilt: Variant[];
  /** Built in the same go without that change, such as the depth material that new shadows need. */
  alongside: Variant[];
}

/** Beyond these, a variant is another material altogether rather than a changed one. */
const MAX_CHANGES = 12;

/** A program that was never drawn was replaced by nothing. */
function changesOf({ predecessor }: Variant): Difference[] {
  if (!predecessor || predecessor.differences.length > MAX_CHANGES) return [];
  return pipelinesOf(predecessor.variant).length > 0 ? predecessor.differences : [];
}

function splitAtPauses(variants: readonly Variant[]): Variant[][] {
  const runs: Variant[][] = [];
  for (const [at, variant] of variants.entries()) {
    const before = variants[at - 1];
    if (!before || (before.burst !== variant.burst && variant.link.atMs - before.link.atMs > REBUILD_GAP_MS))
      runs.push([]);
    runs.at(-1)!.push(variant);
  }
  return runs;
}

/** Many new materials can be one step from the same old one. A rebuild replaces each with its own. */
function isRebuild(change: Difference, run: readonly Variant[]): boolean {
  const replaced = new Set(run.map(({ predecessor }) => predecessor!.variant));
  // Every lit material follows the light count, even where they all share one program.
  return change.isLightCount || replaced.size >= MIN_REBUILT_PROGRAMS;
}

function rebuildsByChange(late: readonly Variant[]): Rebuild[] {
  const pairs = late.flatMap((variant) => changesOf(variant).map((change) => ({ variant, change })));
  const taken = new Set<Variant>();
  const groups = rankGroups(
    pairs,
    ({ change }) => change.key,
    ({ change }) => (change.isLightCount ? 1.01 : 1),
  );
  return groups.flatMap(({ items }) =>
    splitAtPauses(items.map(({ variant }) => variant).filter((variant) => !taken.has(variant)))
      .filter((run) => isRebuild(items[0]!.change, run))
      .map((rebuilt) => {
        for (const variant of rebuilt) taken.add(variant);
        const changes = changesOf(rebuilt[0]!).filter(({ key }) =>
          rebuilt.every(({ predecessor }) => predecessor!.differences.some((change) => change.key === key)),
        );
        return { changes, rebuilt, alongside: [] };
      }),
  );
}

/** After loading, largest first. No variant is in two. */
export function rebuildsOf(context: Context, thresholds: Thresholds): Rebuild[] {
  const late = variantsOf(context).variants.filter((variant) => isLinkedLate(variant, thresholds));
  const restores = splitAtPauses(late.filter(({ copy }) => copy?.kind === 'restore'));
  const rebuilds: Rebuild[] = [
    ...restores.map((rebuilt) => ({ changes: [], rebuilt, alongside: [] })),
    ...rebuildsByChange(late),
  ].sort((a, b) => b.rebuilt.length - a.rebuilt.length);

  const members = new Set(rebuilds.flatMap(({ rebuilt }) => rebuilt));
  const byBurst = new Map(
    rebuilds.toReversed().flatMap((rebuild) => rebuild.rebuilt.map(({ burst }) => [burst, rebuild])),
  );
  for (const variant of late) if (!members.has(variant)) byBurst.get(variant.burst)?.alongside.push(variant);
  return rebuilds;
}

export function membersOf({ rebuilt, alongside }: Rebuild): Variant[] {
  return [...rebuilt, ...alongside];
}
