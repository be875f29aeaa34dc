/**
 * Applies the fixes one after another, the plainest first, each to the batches that the last one left. So no
 * draw is saved twice, and the savings add up to the draws less `achievable`.
 */
import type { Draw } from '../../capture/inspection.ts';
import type { Program, Texture } from '../../capture/model.ts';
import { programName } from '../program-names.ts';
import { rankGroups, sum } from '../statistics.ts';
import { isInstanced, JoinKeys } from './join-keys.ts';
import { BIT, type Breaks, differenceBits } from './reasons.ts';
import { type Batch, joinBatches, singleBatches } from './schedule.ts';
import type { TextureSlots } from './texture-slots.ts';

export type FixKind = 'instance' | 'merge' | 'multi-draw' | 'atlas' | 'sort';

export interface Opportunity {
  kind: FixKind;
  saved: number;
  /** In the frame's order. */
  draws: Draw[];
  /** How many draws they would become. */
  batches: number;
  /** Undefined where the draws have several that differ in name. */
  program: Program | undefined;
  /** What differs between the draws that would join. */
  differenceBits: number;
  /** Other draws lie between them now. */
  needsReorder: boolean;
  /** For an atlas: those that would go into it. */
  textures: Texture[];
}

export interface Plan {
  /** The order behind `achievable`: each batch is one draw. */
  batches: Batch[];
  /** The draws left after instancing, merging and multi-draw, and then after the atlas too. */
  afterJoining: number;
  afterAtlas: number;
  /** Largest saving first. */
  opportunities: Opportunity[];
  /** Further savings, from reorders that may change the picture. */
  unsafeReorders: Opportunity[];
}

const PER_DRAW_VALUES = BIT.uniforms | BIT.block;
const BYTES_BY_INDEX_TYPE: Record<number, number> = { 0x1401: 1, 0x1403: 2, 0x1405: 4 };

interface Join {
  batch: Batch;
  kind: FixKind;
  bits: number;
}

function areRangesInTurn({ draws }: Batch): boolean {
  return draws.every((draw, at) => {
    const before = draws[at - 1];
    return (
      !before || draw.first === before.first + before.count * (BYTES_BY_INDEX_TYPE[before.indexType] ?? 1)
    );
  });
}

function kindForOneShape({ draws }: Batch, bits: number): FixKind {
  return bits & PER_DRAW_VALUES || isInstanced(draws[0]!) ? 'instance' : 'merge';
}

function kindForManyShapes(batch: Batch, bits: number): FixKind {
  if (bits & BIT.rewrite) return 'merge';
  if (bits & PER_DRAW_VALUES) return 'multi-draw';
  return bits & BIT.buffers || areRangesInTurn(batch) ? 'merge' : 'multi-draw';
}

function nameOf({ program }: Draw): string | undefined {
  return program && programName(program);
}

/** Such joins read alike and have one fix, as the six faces of a box do when each has its own material. */
function likenessOf(joins: readonly Join[]): string {
  const { kind, batch } = joins[0]!;
  return [kind, sum(joins, (join) => join.batch.draws.length), nameOf(batch.draws[0]!)].join();
}

function opportunityOf(joins: readonly Join[], saved: number): Opportunity {
  const draws = joins.flatMap(({ batch }) => batch.draws).sort((a, b) => a.index - b.index);
  const { program } = draws[0]!;
  return {
    kind: joins[0]!.kind,
    saved,
    draws,
    batches: joins.length,
    program: draws.every((draw) => draw.program === program || nameOf(draw) === nameOf(draws[0]!))
      ? program
      : undefined,
    differenceBits: joins.reduce((all, { bits }) => all | bits, 0),
    needsReorder: joins.some(({ batch }) =>
      batch.draws.some(({ drawIndex }, at) => drawIndex !== batch.draws[0]!.drawIndex + at),
    ),
    textures: [],
  };
}

/** `groupOf` tells which joins one change to the page would bring about together. */
function opportunitiesIn(
  batches: readonly Batch[],
  slots: TextureSlots,
  kindOf: (batch: Batch, bits: number) => FixKind,
  groupOf: (first: Draw, kind: FixKind) => unknown,
): Opportunity[] {
  const joins = batches
    .filter(({ parts }) => parts.length > 1)
    .map((batch): Join => {
      let bits = 0;
      for (let at = 1; at < batch.parts.length; at++)
        bits |= differenceBits(batch.parts[at - 1]!, batch.parts[at]!, slots);
      return { batch, bits, kind: kindOf(batch, bits) };
    });
  const groups = rankGroups(
    joins,
    ({ batch, kind }) => groupOf(batch.draws[0]!, kind),
    ({ batch }) => batch.parts.length - 1,
  );
  return rankGroups(
    groups,
    ({ items }) => likenessOf(items),
    ({ total }) => total,
  ).map(({ items, total }) =>
    opportunityOf(
      items.flatMap((group) => group.items),
      total,
    ),
  );
}

function pagedTextures(
  draws: readonly Draw[],
  slots: TextureSlots,
  pages: ReadonlyMap<Texture, number>,
): Texture[] {
  const lists = [...new Set(draws.map(({ textures }) => textures))];
  const textures = new Set(lists.flatMap((list) => slots.usedIn(list).map(({ texture }) => texture!)));
  return [...textures].filter((texture) => pages.has(texture));
}

export function planBatches(
  draws: readonly Draw[],
  breaks: Breaks,
  slots: TextureSlots,
  pages: ReadonlyMap<Texture, number>,
): Plan {
  const keys = new JoinKeys(draws, slots);
  const atlasRule = keys.rule({ pages });
  const instanced = joinBatches(singleBatches(draws, breaks), keys.rule({ needsSameShape: true }), 'depth');
  const merged = joinBatches(instanced, keys.rule({}), 'depth');
  const atlased = joinBatches(merged, atlasRule, 'depth');
  const sorted = joinBatches(atlased, atlasRule, 'bounds');
  const sorts = (batches: Batch[]): Opportunity[] =>
    opportunitiesIn(
      batches,
      slots,
      () => 'sort',
      ({ target }) => target,
    );
  const opportunities = [
    ...opportunitiesIn(
      instanced,
      slots,
      kindForOneShape,
      (first, kind) => `${kind} ${first.program?.index} ${keys.shapeOf(first)}`,
    ),
    ...opportunitiesIn(merged, slots, kindForManyShapes, ({ program }, kind) => `${kind} ${program?.index}`),
    ...opportunitiesIn(
      atlased,
      slots,
      () => 'atlas',
      () => 'one atlas',
    ).map((atlas) => ({
      ...atlas,
      textures: pagedTextures(atlas.draws, slots, pages),
    })),
    ...sorts(sorted),
  ];
  // Objects save as much in a shadow pass as in the scene, which comes later and has the names that the user knows.
  const lastIndexes = new Map(draws.map(({ target, drawIndex }) => [target, drawIndex]));
  const lateness = ({ draws: [first] }: Opportunity): number => lastIndexes.get(first!.target)!;
  return {
    batches: sorted,
    afterJoining: merged.length,
    afterAtlas: atlased.length,
    opportunities: opportunities.sort((a, b) => b.saved - a.saved || lateness(b) - lateness(a)),
    unsafeReorders: sorts(joinBatches(sorted, atlasRule, 'unsafe')),
  };
}
