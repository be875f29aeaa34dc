/**
 * Joins batches into fewer. Each in turn moves back to the earliest batch that it can join without passing a
 * draw whose order matters to it, or a write to one of its textures. Nothing moves forward, and a batch keeps
 * its draws in order, as instancing, merging and multi-draw all do. The fewest batches would take a search
 * through every order, so this is a count that can be reached, and not always the least.
 */
import type { Draw } from '../../capture/inspection.ts';
import { Coverage } from './coverage.ts';
import type { JoinRule } from './join-keys.ts';
import { depthClassOf, ORDERED } from './ordering.ts';
import { BOUNDARY_BITS, type Breaks } from './reasons.ts';

/** Draws that could be one. It is drawn where its first draw was. */
export interface Batch {
  draws: Draw[];
  /** Counts the boundaries before it. */
  section: number;
  /** It must come after this step. */
  writtenAt: number;
  /** The first draw of each batch that it was joined from. */
  parts: Draw[];
}

/** What may be passed: draws that the depth buffer sorts out, also those that lie elsewhere, or any. */
export type Freedom = 'depth' | 'bounds' | 'unsafe';

interface Place {
  position: number;
  batch: Batch;
  slotted: Set<string> | undefined;
}

export function singleBatches(draws: readonly Draw[], { bits, writtenAt }: Breaks): Batch[] {
  let section = 0;
  return draws.map((draw, at) => {
    if (bits[at]! & BOUNDARY_BITS) section++;
    const own = [draw];
    return { draws: own, section, writtenAt: writtenAt[at]!, parts: own };
  });
}

function firstPlaceAfter(places: readonly Place[], position: number, stepIndex: number): Place | undefined {
  let [low, high] = [0, places.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    const place = places[middle]!;
    if (place.position >= position && place.batch.draws[0]!.index > stepIndex) high = middle;
    else low = middle + 1;
  }
  return places[low];
}

function slottedIn({ draws }: Batch, rule: JoinRule): Set<string> {
  const textures = new Set<string>();
  for (const draw of draws) for (const texture of rule.slotsOf(draw)!.textures) textures.add(texture);
  return textures;
}

function hasRoom({ slotted }: Place, wanted: Set<string> | undefined, capacity: number): boolean {
  let count = slotted?.size ?? 0;
  for (const texture of wanted ?? []) if (!slotted!.has(texture)) count++;
  return count <= capacity;
}

/** The draws between two boundaries. */
class Section {
  readonly number: number;
  readonly #rule: JoinRule;
  readonly #freedom: Freedom;
  readonly #placesByKey = new Map<number | string, Place[]>();
  readonly #coverageByClass = new Map<number, Coverage>();

  constructor(number: number, rule: JoinRule, freedom: Freedom) {
    this.number = number;
    this.#rule = rule;
    this.#freedom = freedom;
  }

  add(batch: Batch, joined: Batch[]): void {
    const first = batch.draws[0]!;
    const [key, depthClass] = [this.#rule.keyOf(first), depthClassOf(first)];
    const capacity = this.#rule.slotsOf(first)?.capacity ?? 0;
    const slotted = capacity > 0 ? slottedIn(batch, this.#rule) : undefined;
    let places = this.#placesByKey.get(key);
    let place = places && firstPlaceAfter(places, this.#earliestPosition(batch, depthClass), batch.writtenAt);
    if (place && !hasRoom(place, slotted, capacity))
      place = hasRoom(places!.at(-1)!, slotted, capacity) ? places!.at(-1) : undefined;
    if (place) {
      for (const draw of batch.draws) place.batch.draws.push(draw);
      for (const texture of slotted ?? []) place.slotted!.add(texture);
      place.batch.parts.push(first);
      place.batch.writtenAt = Math.max(place.batch.writtenAt, batch.writtenAt);
    } else {
      const { draws, section, writtenAt } = batch;
      place = {
        position: joined.length,
        batch: { draws: draws.slice(), section, writtenAt, parts: [first] },
        slotted,
      };
      joined.push(place.batch);
      if (!places) this.#placesByKey.set(key, (places = []));
      places.push(place);
    }
    this.#cover(batch, depthClass, place.position);
  }

  #earliestPosition({ draws }: Batch, depthClass: number): number {
    let position = -1;
    for (const [otherClass, coverage] of this.#coverageByClass) {
      if (otherClass === depthClass && depthClass !== ORDERED) continue;
      if (this.#freedom === 'depth') position = coverage.latestUnder(undefined, position);
      else for (const draw of draws) position = coverage.latestUnder(draw.bounds, position);
    }
    return position;
  }

  #cover({ draws }: Batch, depthClass: number, position: number): void {
    if (this.#freedom === 'unsafe') return;
    let coverage = this.#coverageByClass.get(depthClass);
    if (!coverage) this.#coverageByClass.set(depthClass, (coverage = new Coverage()));
    if (this.#freedom === 'depth') coverage.add(undefined, position);
    else for (const draw of draws) coverage.add(draw.bounds, position);
  }
}

export function joinBatches(batches: readonly Batch[], rule: JoinRule, freedom: Freedom): Batch[] {
  const joined: Batch[] = [];
  let section: Section | undefined;
  batches.forEach((batch, at) => {
    if (section?.number !== batch.section) {
      if (batches[at + 1]?.section !== batch.section)
        return void joined.push(batch.parts.length > 1 ? { ...batch, parts: [batch.draws[0]!] } : batch);
      section = new Section(batch.section, rule, freedom);
    }
    section.add(batch, joined);
  });
  return joined;
}
