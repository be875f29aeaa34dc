/** Look-ups in lists that are in order of time. */

/** The first index whose item passes, where every item before it fails and every later one passes. */
export function firstIndexWhere<Item>(items: readonly Item[], passes: (item: Item) => boolean): number {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (passes(items[middle]!)) high = middle;
    else low = middle + 1;
  }
  return low;
}

/** From `fromMs`, up to but not including `toMs`. */
export function between<Item extends { atMs: number }>(
  items: readonly Item[],
  fromMs: number,
  toMs: number,
): Item[] {
  return items.slice(
    firstIndexWhere(items, ({ atMs }) => atMs >= fromMs),
    firstIndexWhere(items, ({ atMs }) => atMs >= toMs),
  );
}

export function lastBefore<Item extends { atMs: number }>(
  items: readonly Item[],
  beforeMs: number,
): Item | undefined {
  return items[firstIndexWhere(items, ({ atMs }) => atMs >= beforeMs) - 1];
}

/** Items nearly always arrive in order, so this is nearly always an append. */
export function insertInOrder<Item extends { atMs: number }>(items: Item[], item: Item): void {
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
