/** The kinds of field that records are made of. */
import * as v from 'valibot';

export const number = v.pipe(v.number(), v.finite());
export const id = v.pipe(v.number(), v.integer(), v.minValue(0));
export const text = v.string();
export const numbers = v.array(number);

function isNumberList(cells: unknown): cells is number[] {
  return Array.isArray(cells) && cells.every(Number.isFinite);
}

// One pass of their own: a schema call for each cell would be most of the time it takes to open a file.
export function table(columnCount: number): v.GenericSchema<number[]> {
  return v.custom<number[]>(
    (cells) => isNumberList(cells) && cells.length % columnCount === 0,
    `Expected rows of ${columnCount} numbers`,
  );
}

export const numberLists = v.custom<number[][]>(
  (lists) => Array.isArray(lists) && lists.every(isNumberList),
  'Expected lists of numbers',
);

const maskSide = v.pipe(id, v.maxValue(256));

/** A grid of set and clear cells, as the lengths of alternating runs, clear first. Row 0 is at v = 0. */
export const mask = v.pipe(
  v.object({ width: maskSide, height: maskSide, runs: table(1) }),
  v.check(
    ({ width, height, runs }) =>
      runs.every((run) => Number.isInteger(run) && run >= 0) &&
      runs.reduce((sum, run) => sum + run, 0) === width * height,
    'Expected runs that add up to the area',
  ),
);
export type Mask = v.InferOutput<typeof mask>;
