import { PackedRun } from './number-column.ts';
import { firstIndexWhere, insertInOrder, type List } from './timeline.ts';

const BLOCK_LENGTH = 2048;

/** How items are taken apart. Those with one key may differ only in the numeric fields. */
export interface Packing<Item> {
  fields: readonly { [Field in keyof Item]: Item[Field] extends number ? Field : never }[keyof Item][];
  keyOf(item: Item): unknown;
}

class PackedBlock<Item> {
  readonly length: number;
  readonly #packing: Packing<Item>;
  /** The first item of each key. */
  readonly #examples: Item[] = [];
  readonly #exampleIndexes: PackedRun;
  readonly #columns: PackedRun[];

  constructor(items: readonly Item[], packing: Packing<Item>) {
    const indexesByKey = new Map<unknown, number>();
    const indexes = items.map((item) => {
      const key = packing.keyOf(item);
      if (!indexesByKey.has(key)) indexesByKey.set(key, this.#examples.push(item) - 1);
      return indexesByKey.get(key)!;
    });
    this.length = items.length;
    this.#packing = packing;
    this.#exampleIndexes = new PackedRun(indexes);
    this.#columns = packing.fields.map((field) => new PackedRun(items.map((item) => item[field] as number)));
  }

  at(index: number): Item {
    const item = { ...this.#examples[this.#exampleIndexes.at(index)]! };
    for (const [column, field] of this.#packing.fields.entries())
      (item[field] as number) = this.#columns[column]!.at(index);
    return item;
  }
}

/**
 * A list in order of time, for events that a page can cause in every frame. All are kept, but older ones
 * as a few bytes each, so reading one of those twice gives two equal objects.
 */
export class PackedTimeline<Item extends { atMs: number }> implements List<Item> {
  readonly #packing: Packing<Item>;
  readonly #blocks: { firstIndex: number; fromMs: number; items: Item[] | PackedBlock<Item> }[] = [
    { firstIndex: 0, fromMs: -Infinity, items: [] },
  ];

  constructor(packing: Packing<Item>) {
    this.#packing = packing;
  }

  get length(): number {
    const { firstIndex, items } = this.#blocks.at(-1)!;
    return firstIndex + items.length;
  }

  /** As an array's: a negative index counts from the end. */
  at(index: number): Item | undefined {
    const place = index < 0 ? index + this.length : index;
    if (!(place >= 0 && place < this.length)) return undefined;
    const block = this.#blocks[firstIndexWhere(this.#blocks, ({ firstIndex }) => firstIndex > place) - 1]!;
    return block.items.at(place - block.firstIndex);
  }

  add(item: Item): void {
    const blocks = this.#blocks;
    const isLatest = item.atMs >= blocks.at(-1)!.fromMs;
    const at = (isLatest ? blocks.length : firstIndexWhere(blocks, ({ fromMs }) => fromMs > item.atMs)) - 1;
    const block = blocks[at]!;
    const held = block.items;
    // A page can date a mark as it likes.
    const items = Array.isArray(held)
      ? held
      : Array.from({ length: held.length }, (_, index) => held.at(index));
    block.items = items;
    insertInOrder(items, item);
    for (let later = at + 1; later < blocks.length; later++) blocks[later]!.firstIndex++;
    if (items.length < 2 * BLOCK_LENGTH) return;
    const rest = items.splice(BLOCK_LENGTH);
    block.items = new PackedBlock(items, this.#packing);
    const firstIndex = block.firstIndex + BLOCK_LENGTH;
    blocks.splice(at + 1, 0, { firstIndex, fromMs: rest[0]!.atMs, items: rest });
    // Items that keep landing before the rest would leave each of its halves unpacked.
    if (!isLatest) blocks[at + 1]!.items = new PackedBlock(rest, this.#packing);
  }

  *[Symbol.iterator](): Iterator<Item> {
    for (const { items } of this.#blocks)
      for (let index = 0; index < items.length; index++) yield items.at(index)!;
  }

  map<Result>(convert: (item: Item) => Result): Result[] {
    return Array.from(this, convert);
  }

  filter(passes: (item: Item) => unknown): Item[] {
    const passed: Item[] = [];
    for (const item of this) if (passes(item)) passed.push(item);
    return passed;
  }
}
