/**
 * Keeps a page's text as text in Markdown. Backslashes are not enough: GitHub finds mentions, issue numbers
 * and e-mail addresses in the rendered text, and only leaves code alone. So such words become code.
 */
import { escapeControls } from './terminal.ts';

/** Code with a pipe, backtick or backslash in it reads differently in a table, and from parser to parser. */
const WORD_OR_SIGN = /[^\s`|\\]+|[`|\\]/g;
/** Mentions, issue numbers, addresses, host names and emoji. */
const LINKS_ITSELF = /@|#\w|GH-\d|\/\/|www\.|\.\p{L}|:[\w+-]+:/iu;
const INLINE_SIGNS = /[\\*_[\]<>&~|$#]/g;
/** What would start a list, a rule or a heading's underline. */
const BLOCK_START = /^(\d*)([-+=]|(?<=\d)[.)](?=\s|$))/;

function escapeWord(word: string): string {
  if (word === '`') return '&#96;';
  if (!LINKS_ITSELF.test(word)) return word.replace(INLINE_SIGNS, '\\$&');
  const [, opening = ''] = /^([(“]?)/.exec(word)!;
  const [closing] = /[)”]?[.,;]?$/.exec(word)!;
  return `${opening}\`${word.slice(opening.length, word.length - closing.length)}\`${closing}`;
}

function escapeInline(text: string): string {
  return escapeControls(text).replace(WORD_OR_SIGN, escapeWord);
}

/** One line that reads as `text` does, in a paragraph, heading, list item or table cell. */
export function markdownText(text: string): string {
  return escapeInline(text).trim().replace(BLOCK_START, '$1\\$2');
}

/** As `markdownText`, for sentences that have code between backticks, such as a fix. Not for a table cell. */
export function markdownProse(text: string): string {
  const parts = escapeControls(text)
    .trim()
    .split(/(?<!`)(`[^`]+`)(?!`)/);
  return parts
    .map((part, index) => {
      if (index % 2 === 1) return part;
      // Two spans that touched would make one longer fence.
      return escapeInline(part).replace(/^`|`$/g, (tick, at: number) => (at === 0 ? ` ${tick}` : `${tick} `));
    })
    .join('')
    .trim()
    .replace(BLOCK_START, '$1\\$2');
}

/** Every cell is plain text, and is escaped here. Columns whose index is in `rightAligned` hold figures. */
export function markdownTable(
  headings: readonly string[],
  rows: readonly (readonly string[])[],
  rightAligned: readonly number[] = [],
): string[] {
  const line = (cells: readonly string[]): string => `| ${cells.join(' | ')} |`;
  return [
    line(headings.map(markdownText)),
    line(headings.map((_, column) => (rightAligned.includes(column) ? '---:' : '---'))),
    ...rows.map((cells) => line(cells.map(markdownText))),
  ];
}
