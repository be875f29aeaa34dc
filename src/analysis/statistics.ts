export function sum<Item>(items: readonly Item[], valueOf: (item: Item) => number): number {
  let total = 0;
  for (const item of items) total += valueOf(item);
  return total;
}

/** The upper of the two middle values where the count is even; 0 for none. */
export function median(values: readonly number[]): number {
  // Most counters are the same in every frame.
  if (values.every((value) => value === values[0])) return values[0] ?? 0;
  return new Float64Array(values).sort()[values.length >> 1] ?? 0;
}

export function largest<Item>(items: readonly Item[], valueOf: (item: Item) => number): Item | undefined {
  let best: Item | undefined;
  for (const item of items) if (best === undefined || valueOf(item) > valueOf(best)) best = item;
  return best;
}

/** Groups with their totals, largest first. */
export function rankGroups<Item, Key>(
  items: readonly Item[],
  keyOf: (item: Item) => Key,
  valueOf: (item: Item) => number,
): { key: Key; items: Item[]; total: number }[] {
  const groups = new Map<Key, { key: Key; items: Item[]; total: number }>();
  for (const item of items) {
    const key = keyOf(item);
    const group = groups.get(key) ?? { key, items: [], total: 0 };
    groups.set(key, group);
    group.items.push(item);
    group.total += valueOf(item);
  }
  return [...groups.values()].sort((a, b) => b.total - a.total);
}
