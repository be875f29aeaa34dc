/** The kinds of field that records are made of. */
import * as v from 'valibot';

/** No page measures anything near it, and no sum or product that the analysis takes of such numbers overflows. */
const MAX_QUANTITY = 1e100;

function isQuantity(value: unknown): value is number {
  return typeof value === 'number' && Math.abs(value) <= MAX_QUANTITY;
}

function expected(what: string): (issue: v.BaseIssue<unknown>) => string {
  return ({ received }) => `Expected ${what} but received ${received}`;
}

export const number = v.custom<number>(isQuantity, expected(`a number within ±${MAX_QUANTITY}`));
export const id = v.custom<number>(
  (value) => Number.isSafeInteger(value) && (value as number) >= 0,
  expected('a whole number from 0'),
);
export const text = v.string();

function isNumberList(cells: unknown): cells is number[] {
  return Array.isArray(cells) && cells.every(Number.isFinite);
}

/** Values that the page passed to WebGL, which are compared and shown but never added up. */
export const numbers = v.custom<number[]>(isNumberList, 'Expected a list of numbers');

// One pass of their own: a schema call for each cell would be most of the time it takes to open a file.
export function table(columnCount: number): v.GenericSchema<number[]> {
  return v.custom<number[]>(
    (cells) => Array.isArray(cells) && cells.length % columnCount === 0 && cells.every(isQuantity),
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
