/** A comparison for a terminal and for a pull request. */
import { sum } from '../../analysis/statistics.ts';
import { formatCount } from '../../analysis/wording.ts';
import { alignColumns } from '../columns.ts';
import { markdownProse, markdownTable, markdownText } from '../markdown-syntax.ts';
import { escapeControls } from '../terminal.ts';
import type { ComparedFinding, Comparison } from './types.ts';
import {
  captureText,
  FIGURE_HEADINGS,
  figureCells,
  findingAside,
  METHOD,
  programAside,
  sectionsOf,
  STATUS_WORDS,
} from './words.ts';

/** The JSON and the HTML have them all. */
const MAX_PROGRAMS_LISTED = 20;
const FIGURE_COLUMNS = [1, 2, 3];

function withAside(text: string, aside: string): string {
  return aside ? `${text} (${aside})` : text;
}

function captureLines({ before, after }: Comparison): string[] {
  return [`Before: ${captureText(before)}`, `After: ${captureText(after)}`];
}

function mismatchLines({ mismatches }: Comparison): string[] {
  return mismatches.map(
    ({ label, before, after, effect }) => `${label} differs: ${before} → ${after}. ${effect}`,
  );
}

function programLists({ programs }: Comparison): { title: string; lines: string[] }[] {
  return (['added', 'removed'] as const)
    .filter((kind) => programs[kind].length > 0)
    .map((kind) => {
      const list = programs[kind];
      const unlisted = list.length - MAX_PROGRAMS_LISTED;
      return {
        title: `Programs ${kind}: ${formatCount(sum(list, ({ count }) => count))}`,
        lines: [
          ...list
            .slice(0, MAX_PROGRAMS_LISTED)
            .map((program) => withAside(program.name, programAside(program))),
          ...(unlisted > 0 ? [`and ${formatCount(unlisted)} more; --format json lists them all`] : []),
        ],
      };
    });
}

function findingLine(finding: ComparedFinding): string {
  const { title } = (finding.after ?? finding.before)!;
  return withAside(`${STATUS_WORDS[finding.status]}: ${title}`, findingAside(finding));
}

function fixOf({ status, after }: ComparedFinding): string[] {
  return status === 'new' ? [`Fix: ${after!.fix}`] : [];
}

export function comparisonAsText(comparison: Comparison): string {
  const { summary, findings, notes } = comparison;
  const indent = (line: string): string => `  ${line}`;
  const rows = sectionsOf(comparison).flatMap(({ title, figures }, index) => [
    ...(index > 0 ? [[], [title]] : [[title, ...FIGURE_HEADINGS]]),
    ...figures.map(figureCells).map(([label, ...cells]) => [indent(label!), ...cells]),
  ]);
  const blocks = [
    captureLines(comparison),
    [summary],
    mismatchLines(comparison),
    alignColumns(rows, FIGURE_COLUMNS),
    ...programLists(comparison).map(({ title, lines }) => [title, ...lines.map(indent)]),
    findings.length === 0
      ? ['Neither capture has findings.']
      : [
          'Findings',
          ...findings.flatMap((each) => [findingLine(each), ...fixOf(each).map(indent)]).map(indent),
        ],
    [...notes, METHOD],
  ].filter((block) => block.length > 0);
  return `${blocks.map((block) => block.map(escapeControls).join('\n')).join('\n\n')}\n`;
}

export function comparisonAsMarkdown(comparison: Comparison): string {
  const { summary, findings, notes } = comparison;
  const bullets = (lines: string[]): string[] => lines.map((line) => `- ${markdownText(line)}`);
  const blocks = [
    ['## WebGL comparison'],
    [markdownText(summary)],
    bullets([...captureLines(comparison), ...mismatchLines(comparison)]),
    ...sectionsOf(comparison).map(({ title, figures }) =>
      markdownTable([title, ...FIGURE_HEADINGS], figures.map(figureCells), FIGURE_COLUMNS),
    ),
    ...programLists(comparison).flatMap(({ title, lines }) => [[`### ${title}`], bullets(lines)]),
    ['### Findings'],
    findings.length === 0
      ? ['Neither capture has findings.']
      : findings.flatMap((each) => [
          ...bullets([findingLine(each)]),
          ...fixOf(each).map((fix) => `  - ${markdownProse(fix)}`),
        ]),
    ['### Notes'],
    bullets([...notes, METHOD]),
  ];
  return `${blocks.map((block) => block.join('\n')).join('\n\n')}\n`;
}
