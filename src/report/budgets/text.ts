/** The result of a check, for a terminal and for a pull request. */
import { formatPossible } from '../../analysis/shaders/variant-space.ts';
import { counted } from '../../analysis/wording.ts';
import { alignColumns } from '../columns.ts';
import { reportAsJson } from '../json.ts';
import { markdownTable, markdownText } from '../markdown-syntax.ts';
import { escapeControls } from '../terminal.ts';
import type { BudgetCheck, CheckFormat, LimitResult } from './types.ts';

const HEADINGS = ['Budget', 'Limit', 'Measured', 'Verdict'];
const FIGURE_COLUMNS = [1, 2];

/** With the fewest digits that leave it on the right side of its limit. */
function figure(value: number, limit: number): string {
  if (Number.isInteger(value)) return formatPossible(value);
  const rounded = [3, 4, 5, 6].map((digits) => Number(value.toPrecision(digits)));
  return String(rounded.find((each) => each > limit === value > limit) ?? value);
}

function cells({ key, limit, measured, verdict, reason, isSoftwareTimed }: LimitResult): string[] {
  const words = { pass: 'pass', over: 'FAIL: over', unknown: 'FAIL: can’t tell' }[verdict];
  return [
    key,
    Number.isInteger(limit) ? formatPossible(limit) : String(limit),
    measured === null ? 'unavailable' : `${reason === null ? '' : 'at least '}${figure(measured, limit)}`,
    isSoftwareTimed && measured !== null ? `${words} (software renderer)` : words,
  ];
}

/** Limits that fail for one reason share it. */
function explanations({ results }: BudgetCheck): { title: string; lines: string[] }[] {
  const reasons = new Set(results.flatMap(({ reason }) => reason ?? []));
  const keysWith = (reason: string): string[] =>
    results.filter((result) => result.reason === reason).map(({ key }) => key);
  return [
    ...results
      .filter(({ verdict }) => verdict === 'over')
      .map(({ key, blame }) => ({ title: `${key} is over`, lines: blame })),
    ...[...reasons].map((reason) => ({
      title: `This capture can’t fully answer for ${keysWith(reason).join(', ')}`,
      lines: [reason],
    })),
  ];
}

function outcome({ passed, results }: BudgetCheck): string {
  const limits = counted(results.length, 'limit');
  if (passed) return `Passed: ${limits} kept.`;
  const tally = (verdict: LimitResult['verdict'], words: string): string[] => {
    const { length } = results.filter((result) => result.verdict === verdict);
    return length > 0 ? [`${length} ${words}`] : [];
  };
  return `Failed: ${[...tally('over', 'over'), ...tally('unknown', 'unanswered')].join(' and ')}, of ${limits}.`;
}

function checkAsText(check: BudgetCheck): string {
  const lines = [
    ...alignColumns([HEADINGS, ...check.results.map(cells)], FIGURE_COLUMNS),
    '',
    ...explanations(check).flatMap(({ title, lines }) => [
      `${title}:`,
      ...lines.map((line) => `  ${line}`),
      '',
    ]),
    ...check.notes.map((note) => `Note: ${note}`),
    outcome(check),
  ];
  return `${lines.map(escapeControls).join('\n')}\n`;
}

function checkAsMarkdown(check: BudgetCheck): string {
  const bullets = (lines: string[]): string[] => lines.map((line) => `- ${markdownText(line)}`);
  const blocks = [
    ['## WebGL budget'],
    [`**${outcome(check)}**`],
    markdownTable(HEADINGS, check.results.map(cells), FIGURE_COLUMNS),
    ...explanations(check).flatMap(({ title, lines }) => [[`### ${title}`], bullets(lines)]),
    ...check.notes.map((note) => [`Note: ${markdownText(note)}`]),
  ];
  return `${blocks.map((block) => block.join('\n')).join('\n\n')}\n`;
}

export function checkAs(format: CheckFormat, check: BudgetCheck): string {
  return { text: checkAsText, json: reportAsJson, md: checkAsMarkdown }[format](check);
}
