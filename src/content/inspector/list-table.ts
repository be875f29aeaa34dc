import type { EventOf } from '../../capture/schema.ts';

/** JSON has no infinity. This is just past the largest 32-bit float. */
const BEYOND_FLOATS = 3.5e38;
const DISPLAY_DIGITS = 5;
/** Keeps each batch, and the task that sends it, small. */
const CELLS_PER_PART = 100_000;

const HASH_SCALE = 65_537;

export function stir(hash: number, value: number): number {
  const stirred = Math.imul(hash ^ value, 0x9e37_79b1);
  return stirred ^ (stirred >>> 15);
}

function hashOf(list: readonly number[]): number {
  let hash = list.length;
  for (let index = 0; index < list.length; index++) {
    // Scaled, so that fractions count. Equal hashes are told apart by comparing.
    hash = (Math.imul(hash, 0x9e37_79b1) + ((list[index]! * HASH_SCALE) | 0)) | 0;
    hash ^= hash >>> 15;
  }
  // Small enough to be a map's key without being boxed.
  return hash >> 1;
}

export function isSameList(a: readonly unknown[], b: readonly unknown[] | undefined): boolean {
  if (a.length !== b?.length) return false;
  for (let index = 0; index < a.length; index++) if (a[index] !== b[index]) return false;
  return true;
}

function forDisplay(value: number): number {
  if (Number.isInteger(value)) return value;
  return Number.isFinite(value)
    ? Number(value.toPrecision(DISPLAY_DIGITS))
    : BEYOND_FLOATS * (value < 0 ? -1 : 1);
}

/** The two tables of inspection-schema.ts. */
export class ListTable {
  readonly #names = new Map<string, number>();
  readonly #lists: (readonly number[])[] = [];
  readonly #latestByHash = new Map<number, number>();
  /** For each list, the previous one of the same hash. */
  readonly #earlier: number[] = [];

  constructor() {
    this.list([]);
  }

  get listCount(): number {
    return this.#lists.length;
  }

  name(text: string): number {
    let index = this.#names.get(text);
    if (index === undefined) this.#names.set(text, (index = this.#names.size));
    return index;
  }

  /** Keeps `cells` if they are new, so they must not change afterwards. */
  list(cells: readonly number[]): number {
    const hash = hashOf(cells);
    const latest = this.#latestByHash.get(hash) ?? -1;
    for (let index = latest; index >= 0; index = this.#earlier[index]!)
      if (isSameList(cells, this.#lists[index])) return index;
    this.#earlier.push(latest);
    this.#latestByHash.set(hash, this.#lists.length);
    return this.#lists.push(cells) - 1;
  }

  *parts(): Generator<Pick<EventOf<'inspectionPart'>, 'names' | 'lists'>> {
    let names = [...this.#names.keys()];
    for (let next = 0; next < this.#lists.length; names = []) {
      const lists: number[][] = [];
      for (let cells = 0; cells < CELLS_PER_PART && next < this.#lists.length; next++) {
        lists.push(this.#lists[next]!.map(forDisplay));
        cells += this.#lists[next]!.length + 1;
      }
      yield { names, lists };
    }
  }
}
