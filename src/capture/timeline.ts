/** Look-ups in lists that are in order of time. */

/** An array, or one of the packed lists that stand in for one. */
export interface List<Item> {
  readonly length: number;
  at(index: number): Item | undefined;
}

export type ToCaptureClock = (documentMs: number) => number;

/** Times stay whole microseconds, as the recorder sends them, which is what lets them be packed. */
export function clockAheadBy(offsetMs: number): ToCaptureClock {
  if (offsetMs === 0) return (documentMs) => documentMs;
  // Time origins agree no better than this.
  const coarseMs = Math.round(offsetMs * 10) / 10;
  return (documentMs) => Math.round((documentMs + coarseMs) * 1000) / 1000;
}

/** The first index whose item passes, where every item before it fails and every later one passes. */
export function firstIndexWhere<Item>(items: List<Item>, passes: (item: Item) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(items.at(middle)!)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** From `fromMs`, up to but not including `toMs`. */
export function between<Item extends { atMs: number }>(
  items: List<Item>,
  fromMs: number,
  toMs: number,
): Item[] {
  const found: Item[] = [];
  for (let index = firstIndexWhere(items, ({ atMs }) => atMs >= fromMs); index < items.length; index++) {
    const item = items.at(index)!;
    if (item.atMs >= toMs) break;
    found.push(item);
  }
  return found;
}

export function lastBefore<Item extends { atMs: number }>(
  items: List<Item>,
  beforeMs: number,
): Item | undefined {
  const end = firstIndexWhere(items, ({ atMs }) => atMs >= beforeMs);
  return end > 0 ? items.at(end - 1) : undefined;
}

/** No recorder sends an item this late. */
const MAX_ITEMS_PASSED = 10_000;

/** Items nearly always arrive in order, so this is nearly always an append. */
export function insertInOrder<Item extends { atMs: number }>(items: Item[], item: Item): void {
  if (items.length === 0 || items.at(-1)!.atMs <= item.atMs) return void items.push(item);
  // A forged capture in reverse order would take quadratic time.
  item.atMs = Math.max(item.atMs, items.at(-MAX_ITEMS_PASSED)?.atMs ?? -Infinity);
  items.splice(
    firstIndexWhere(items, ({ atMs }) => atMs > item.atMs),
    0,
    item,
  );
}

/** The index of the frame that holds a time, or -1 before the first. */
export function frameIndexAt(frames: readonly { startMs: number }[], atMs: number): number {
  return firstIndexWhere(frames, ({ startMs }) => startMs > atMs) - 1;
}
