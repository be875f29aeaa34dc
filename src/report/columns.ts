/** Rows as lines whose columns line up. Those in `rightAligned` hold figures. */
export function alignColumns(
  rows: readonly (readonly string[])[],
  rightAligned: readonly number[],
): string[] {
  const widths = (rows[0] ?? []).map((_, column) => Math.max(...rows.map((row) => row[column]?.length ?? 0)));
  return rows.map((row) =>
    row
      .map((cell, at) => (rightAligned.includes(at) ? cell.padStart(widths[at]!) : cell.padEnd(widths[at]!)))
      .join('  ')
      .trimEnd(),
  );
}
