/** A report to paste into a ticket. Its length is bounded, whatever the capture holds. */
import { CAUSE_LABELS, counted, formatCount, formatMs } from '../analysis/wording.ts';
import { proofSentences } from '../warmup/proof-text.ts';
import { checklistTally, STATUS_LABELS } from './checklist.ts';
import { deviceFacts } from './device.ts';
import { markdownProse, markdownTable, markdownText } from './markdown-syntax.ts';
import { overrideLines } from './override.ts';
import type { Report, ReportedFinding, ReportedHitch } from './report-types.ts';
import { pacingLines, pageNotes } from './text.ts';

/** GitHub refuses a comment past 65,536 characters, and this leaves room for the user's own. */
export const MAX_MARKDOWN_CHARS = 60_000;
const MAX_FINDINGS_IN_FULL = 5;
const MAX_FINDINGS_NAMED = 10;
const MAX_EVIDENCE_LINES = 3;
const MAX_HITCHES = 5;
const MAX_NOTES = 8;
/** Longer than any sentence of ours, so only a page's text is cut. */
const MAX_TEXT_CHARS = 1500;

function more(count: number, singular: string, plural?: string): string[] {
  return count > 0 ? [`And ${counted(count, singular, plural)}, in the full report.`] : [];
}

function setting(report: Report): string[] {
  const context = report.contexts[report.mainContextIndex ?? -1];
  const document = report.documents[context?.documentIndex ?? 0];
  if (!document) return [];
  const facts: [label: string, text: string | undefined][] = [
    ['Page', document.url],
    ['Canvas', context?.label],
    ['Frames', context && pacingLines(document.pacing).join('. ')],
    ['Draws', report.batching?.headline],
    ['Device', report.device ? deviceFacts(report.device) : undefined],
    ['Browser', document.userAgent],
    ['Override', overrideLines(document.override).join('. ')],
    ['Warm-up', report.warmup ? proofSentences(report.warmup).join(' ') : undefined],
  ];
  const notes = [...pageNotes(report), ...(context?.limits.map(({ text }) => text) ?? [])]
    .slice(0, MAX_NOTES)
    .map((text) => ['Note', text] as const);
  return [...facts, ...notes].flatMap(([label, text]) =>
    text ? `- **${label}:** ${markdownText(text)}` : [],
  );
}

function findingBlocks(finding: ReportedFinding, rank: number, place: string): string[] {
  const { title, severity, basis, detail, evidence, saving, fix } = finding;
  const lines = evidence
    .slice(0, MAX_EVIDENCE_LINES)
    .map(({ text, callSite }) => `- ${markdownText(callSite ? `${text} at ${callSite.label}` : text)}`);
  const unlisted = evidence.length - lines.length;
  return [
    `#### ${rank}. ${markdownText(title + place)}`,
    `_Severity ${severity}, ${basis}._ ${markdownProse(detail)}`,
    [...lines, ...(unlisted > 0 ? [`- and ${formatCount(unlisted)} more`] : [])].join('\n'),
    `**Fix:** ${markdownProse(fix)}`,
    `**Saving:** ${markdownText(saving)}`,
  ];
}

function findingSection({ findings, contexts, mainContextIndex }: Report): string[] {
  if (findings.length === 0) return ['### Findings', 'None.'];
  const placeOf = ({ contextIndex }: ReportedFinding): string =>
    contextIndex === mainContextIndex ? '' : `, in ${contexts[contextIndex]?.label}`;
  const named = findings
    .slice(MAX_FINDINGS_IN_FULL, MAX_FINDINGS_IN_FULL + MAX_FINDINGS_NAMED)
    .map((finding) => `- ${markdownText(`${finding.title}${placeOf(finding)} (${finding.severity})`)}`);
  return [
    '### Findings',
    ...findings
      .slice(0, MAX_FINDINGS_IN_FULL)
      .flatMap((finding, index) => findingBlocks(finding, index + 1, placeOf(finding))),
    ...(named.length > 0 ? ['#### Also found', named.join('\n')] : []),
    ...more(findings.length - MAX_FINDINGS_IN_FULL - named.length, 'other finding'),
  ];
}

function hitchRow({ startMs, durationMs, cause, basis, sentence }: ReportedHitch): string[] {
  return [
    `${(startMs / 1000).toFixed(1)} s`,
    formatMs(durationMs),
    `${CAUSE_LABELS[cause]}, ${basis}`,
    sentence,
  ];
}

function hitchSection({ hitches }: Report): string[] {
  const inPlay = hitches.filter(({ isDuringLoading }) => !isDuringLoading);
  if (inPlay.length === 0) return [];
  const worst = inPlay.toSorted((a, b) => b.durationMs - a.durationMs).slice(0, MAX_HITCHES);
  return [
    '### Worst hitches after loading',
    markdownTable(['At', 'Length', 'Cause', 'What happened'], worst.map(hitchRow), [0, 1]).join('\n'),
    ...more(inPlay.length - worst.length, 'shorter hitch', 'shorter hitches'),
  ];
}

function checklistSection({ checklist }: Report): string[] {
  const signs = { pass: '✅', fail: '❌', 'not-applicable': '➖' };
  const rows = checklist.map(({ title, status, evidence }) => [
    title,
    `${signs[status]} ${STATUS_LABELS[status]}`,
    evidence,
  ]);
  return [
    '### Release checklist',
    `${checklistTally(checklist)}.`,
    markdownTable(['Item', 'Result', 'Evidence'], rows).join('\n'),
  ];
}

/** The parts of the report that are printed, with no text longer than `maxChars`. */
function clipped(report: Report, maxChars: number): Report {
  const clip = (_key: string, value: unknown): unknown =>
    typeof value === 'string' && value.length > maxChars ? `${value.slice(0, maxChars - 1)}…` : value;
  return JSON.parse(JSON.stringify({ ...report, programs: [], families: [], textures: [] }, clip)) as Report;
}

function write(report: Report): string {
  const hasContext = report.mainContextIndex !== null;
  const blocks = [
    `## Hitchscope report: ${markdownText(report.title)}`,
    markdownText(report.summary),
    setting(report).join('\n'),
    ...(hasContext ? [...findingSection(report), ...hitchSection(report), ...checklistSection(report)] : []),
  ];
  return `${blocks.filter(Boolean).join('\n\n')}\n`;
}

export function reportAsMarkdown(report: Report): string {
  // Text is cut before it is escaped, since a cut afterwards could open a code span. Escaping can make it
  // seven times as long, so a page's text that is all signs is cut harder.
  for (let maxChars = MAX_TEXT_CHARS; ; maxChars >>= 1) {
    const markdown = write(clipped(report, maxChars));
    if (markdown.length <= MAX_MARKDOWN_CHARS || maxChars < 50) return markdown;
  }
}
