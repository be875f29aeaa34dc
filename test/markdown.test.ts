import { openAsBlob } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEFAULT_THRESHOLDS } from '../src/analysis/thresholds.ts';
import { Capture } from '../src/capture/capture.ts';
import { decodeCapture } from '../src/capture/file.ts';
import { markdownProse, markdownTable, markdownText } from '../src/report/markdown-syntax.ts';
import { MAX_MARKDOWN_CHARS, reportAsMarkdown } from '../src/report/markdown.ts';
import { buildReport } from '../src/report/report.ts';
import { escapeControls } from '../src/report/terminal.ts';
import { activeParts, markdown } from './support/inert.ts';

const planted = await decodeCapture(await openAsBlob('test/fixtures/planted-swiftshader.hitchscope'));
const report = buildReport(planted, DEFAULT_THRESHOLDS);

const PIECES = [
  ...'\\`*_[]()<>!#|~&$@:/.-+= \n\t\x1b“”a1'.split(''),
  ...'```,    ,---,1. ,&amp;,<b>,<!--,](x),http://,www.,a.com,//a,mailto:'.split(','),
];
const pageText = fc.array(fc.constantFrom(...PIECES), { maxLength: 14 }).map((pieces) => pieces.join(''));
const RUNS = { seed: 6, numRuns: 4000 };

function read(text: string) {
  const tokens = markdown.parse(text, {});
  const inlines = tokens.filter(({ type }) => type === 'inline').map(({ children }) => children!);
  return {
    blocks: tokens.filter(({ nesting }) => nesting === 1).map(({ tag }) => tag),
    texts: inlines.map((children) => children.map(({ content }) => content).join('')),
    styles: inlines.flat().filter(({ type }) => type !== 'text' && type !== 'code_inline'),
  };
}

test('any text reads as it was written, in a paragraph, a heading, a list and a table', () => {
  fc.assert(
    fc.property(pageText, (text) => {
      const shown = escapeControls(text).trim();
      fc.pre(shown !== '');
      const line = markdownText(text);
      const source = [line, `## ${line}`, `- ${line}`, markdownTable([text], [[text]]).join('\n')].join(
        '\n\n',
      );
      expect(activeParts(source)).toEqual([]);
      expect(read(source)).toEqual({
        blocks: ['p', 'h2', 'ul', 'li', 'p', 'table', 'thead', 'tr', 'th', 'tbody', 'tr', 'td'],
        texts: Array(5).fill(shown),
        styles: [],
      });
    }),
    RUNS,
  );
});

test('prose keeps its code, and nothing else acts', () => {
  expect(markdownProse('Call `a[0] < b` on *all*')).toBe('Call `a[0] < b` on \\*all\\*');
  fc.assert(
    fc.property(pageText, pageText, (text, code) => {
      const line = markdownProse(`${text}\`${code}\`${text}`);
      expect(activeParts(line)).toEqual([]);
      expect(read(line)).toMatchObject({ blocks: ['p'], styles: [] });
    }),
    RUNS,
  );
});

test('a ticket has the summary, the top findings with fix and call site, the worst hitch and the checklist', () => {
  const { texts } = read(reportAsMarkdown(report));
  const [finding] = report.findings;
  const [evidence] = finding!.evidence;
  const inPlay = report.hitches.filter(({ isDuringLoading }) => !isDuringLoading);
  expect(texts).toEqual(
    expect.arrayContaining([
      report.summary,
      `1. ${finding!.title}`,
      `${evidence!.text} at ${evidence!.callSite!.label}`,
      `Fix: ${finding!.fix.replaceAll('`', '')}`,
      inPlay.toSorted((a, b) => b.durationMs - a.durationMs)[0]!.sentence,
      ...report.checklist.map((item) => item.evidence),
    ]),
  );
});

test('it fits in a GitHub comment, however much the page wrote', () => {
  const flood = '`'.repeat(20_000);
  const evidence = Array(9).fill({ text: flood, callSite: null });
  const text = reportAsMarkdown({
    ...report,
    findings: Array(40).fill({ ...report.findings[0]!, title: flood, evidence }),
    hitches: Array(50).fill({ ...report.hitches[0]!, isDuringLoading: false, sentence: flood }),
  });
  expect(text.length).toBeLessThanOrEqual(MAX_MARKDOWN_CHARS);
  expect(text).toContain('And 25 other findings');
  expect(text).toContain('Textures fit');
});

test('a capture with no context says so', () => {
  expect(reportAsMarkdown(buildReport(new Capture(), DEFAULT_THRESHOLDS))).toBe(
    '## Hitchscope report: Empty capture\n\nNo WebGL or Canvas 2D context was recorded.\n',
  );
});
