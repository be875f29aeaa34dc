import type { Row, Target } from './section.ts';
import type { Estimate } from './statistics.ts';

export function formatColumns(lines: readonly (readonly string[])[]): string {
  const widths = lines[0]!.map((_, column) => Math.max(...lines.map((cells) => cells[column]!.length)));
  const pad = (cell: string, column: number): string => cell.padEnd(widths[column]!);
  return lines.map((cells) => cells.map(pad).join('  ').trimEnd()).join('\n');
}

export function signed(value: number, digits: number): string {
  return `${value < 0 ? '' : '+'}${value.toFixed(digits)}`;
}

export function formatEstimate({ mean, margin }: Estimate, digits: number): string {
  return `${signed(mean, digits)} ± ${margin.toFixed(digits)}`;
}

export function percent(share: number, digits = 1): string {
  return `${(share * 100).toFixed(digits)}%`;
}

function verdict({ isMet, isUncertain }: Target): string {
  return (isMet ? 'met' : 'MISSED') + (isUncertain ? ' (interval straddles)' : '');
}

export function formatResults(rowsBySection: ReadonlyMap<string, readonly Row[]>): string {
  const lines = [...rowsBySection].flatMap(([section, rows]) =>
    rows.map(({ measure, value, target }, index) => [
      index === 0 ? section : '',
      measure,
      value,
      target?.text ?? '',
      target ? verdict(target) : '',
    ]),
  );
  return formatColumns([['Section', 'Measure', 'Measured', 'Target', 'Verdict'], ...lines]);
}
