import { escapeControls } from './terminal.ts';

export function reportAsJson(report: object): string {
  const rounded = (_key: string, value: unknown): unknown =>
    typeof value === 'number' ? Math.round(value * 1000) / 1000 : value;
  // JSON escapes only the first 32 control characters.
  return `${JSON.stringify(report, rounded, 2).split('\n').map(escapeControls).join('\n')}\n`;
}
