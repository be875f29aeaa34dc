export const REPORT_FORMATS = ['text', 'json', 'md', 'html', 'trace'] as const;
export type ReportFormat = (typeof REPORT_FORMATS)[number];

const FORMATS_BY_ENDING: readonly [RegExp, ReportFormat][] = [
  [/\.trace(\.json)?$/i, 'trace'],
  [/\.json$/i, 'json'],
  [/\.(md|markdown)$/i, 'md'],
  [/\.html?$/i, 'html'],
];

export function formatOfFile(name: string): ReportFormat {
  return FORMATS_BY_ENDING.find(([ending]) => ending.test(name))?.[1] ?? 'text';
}
