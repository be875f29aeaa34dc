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

/** Whether set cells lie on both the left and right edges, and on both the top and bottom ones. */
export function spannedAxes(mask: Mask): [across: boolean, down: boolean] {
  const { width, height } = mask;
  const cells = cellsOf(mask);
  const hasColumn = (column: number): boolean => cells.some((cell, at) => cell && at % width === column);
  const hasRow = (row: number): boolean => cells.subarray(row * width, (row + 1) * width).includes(1);
  return [hasColumn(0) && hasColumn(width - 1), hasRow(0) && hasRow(height - 1)];
}
