/** Ways to spoil one value of a capture, for tests that the result is refused or harmless. */
export interface Place {
  lineIndex: number;
  path: (string | number)[];
}

export const ODD_NUMBERS = [0, -1, 0.5, 7, 2 ** 31, -(2 ** 31), 1e12, 2 ** 53, 1e29, 1e308, -1e308, 5e-324];
export const ODD_TEXTS = [
  '',
  '__proto__',
  'constructor',
  '\ud800',
  '#if ('.repeat(5000),
  'a/'.repeat(50_000),
];

/** Two rows of the widest table. Later cells are more of the same. */
const CELLS_TRIED = 40;

/** Every value of the records, grouped so that a rare field is tried as often as a common one. */
export function placesByField(lines: readonly string[]): Map<string, Place[]> {
  const places = new Map<string, Place[]>();
  function visit(value: unknown, field: string, place: Place): void {
    if (!places.has(field)) places.set(field, []);
    places.get(field)!.push(place);
    if (typeof value !== 'object' || !value) return;
    for (const [key, item] of Array.isArray(value) ? value.entries() : Object.entries(value)) {
      const isCell = typeof key === 'number' && typeof item === 'number';
      if (isCell && key >= CELLS_TRIED) break;
      const name = typeof key === 'string' || isCell ? key : (item?.type ?? '');
      visit(item, `${field}.${name}`, { ...place, path: [...place.path, key] });
    }
  }
  for (const [lineIndex, line] of lines.entries()) {
    const record = JSON.parse(line);
    visit(record, record.type, { lineIndex, path: [] });
  }
  return places;
}

/** Values of the same type, which get past the schema where any do. */
export function oddValuesFor(value: unknown): unknown[] {
  if (typeof value === 'number') return ODD_NUMBERS;
  if (typeof value === 'string') return ODD_TEXTS;
  if (typeof value === 'boolean') return [!value];
  return Array.isArray(value) ? [[], value.toReversed(), [...value, ...value]] : [undefined];
}

/** `pick` chooses among the odd values. */
export function mutated(lines: readonly string[], places: readonly Place[], pick: number): string[] {
  const result = [...lines];
  for (const { lineIndex, path } of places) {
    const holder = [JSON.parse(result[lineIndex]!)];
    const keys = [0, ...path];
    const owner = keys.slice(0, -1).reduce<any>((value, key) => value?.[key], holder);
    const key = keys.at(-1)!;
    if (owner?.[key] === undefined) continue;
    const values = oddValuesFor(owner[key]);
    const value = values[pick % values.length];
    if (value === undefined && Array.isArray(owner)) owner.splice(key as number, 1);
    else owner[key] = value;
    result[lineIndex] = JSON.stringify(holder[0] ?? {});
  }
  return result;
}
