import type { Mask } from '../../capture/fields.ts';

/** One byte a cell, row by row from v = 0. */
export function cellsOf({ width, height, runs }: Mask): Uint8Array {
  const cells = new Uint8Array(width * height);
  let at = 0;
  for (const [index, length] of runs.entries()) {
    if (index % 2 === 1) cells.fill(1, at, at + length);
    at += length;
  }
  return cells;
}
