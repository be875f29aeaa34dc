/** A source as it is shown, and the difference between two, worked out in steps of a few milliseconds. */
import { diffArrays } from 'diff';
import type { Steps } from '../steps.ts';
import { statementsOf } from './source-lines.ts';

export interface ShownLine {
  /** From 1. The statements of a minified line share its number. */
  number: number;
  text: string;
  startsInComment: boolean;
}

export interface DiffLine extends ShownLine {
  change: 'same' | 'removed' | 'added';
}

/** Myers' search grows with the square of the edits. This many take a few milliseconds; more are split up first. */
const MAX_EDITS_AT_ONCE = 150;
const CONTEXT_LINES = 3;

export function shownLines(source: string): ShownLine[] {
  let isInComment = false;
  return source.split(/\r?\n/).flatMap((line, index) => {
    const startsInComment = isInComment;
    if (isInComment || line.includes('/*')) {
      const rest = (isInComment ? `/*${line}` : line).replace(/\/\/.*|\/\*.*?\*\/|(\/\*).*/g, '$1');
      isInComment = rest.endsWith('/*');
    }
    return statementsOf(line).map((text) => ({ number: index + 1, text, startsInComment }));
  });
}

function marked(lines: readonly ShownLine[], change: DiffLine['change']): DiffLine[] {
  return lines.map(({ number, text, startsInComment }) => ({ number, text, startsInComment, change }));
}

/** -1 for a text that occurs more than once. */
function placesOf(lines: readonly ShownLine[]): Map<string, number> {
  const places = new Map<string, number>();
  for (const [at, { text }] of lines.entries()) places.set(text, places.has(text) ? -1 : at);
  return places;
}

/** The middle one of the lines that each side has exactly once: they almost surely belong together. */
function anchorOf(before: readonly ShownLine[], after: readonly ShownLine[]): [number, number] | undefined {
  const afterPlaces = placesOf(after);
  const anchors: [number, number][] = [];
  for (const [text, inBefore] of placesOf(before)) {
    const inAfter = afterPlaces.get(text) ?? -1;
    if (inBefore >= 0 && inAfter >= 0) anchors.push([inBefore, inAfter]);
  }
  return anchors[anchors.length >> 1];
}

function* diffLines(before: ShownLine[], after: ShownLine[]): Steps<DiffLine[]> {
  yield;
  const comparator = (a: ShownLine, b: ShownLine): boolean => a.text === b.text;
  const parts = diffArrays(before, after, { comparator, maxEditLength: MAX_EDITS_AT_ONCE });
  if (parts)
    return parts.flatMap(({ value, added, removed }) =>
      marked(value, added ? 'added' : removed ? 'removed' : 'same'),
    );
  yield;
  const anchor = anchorOf(before, after);
  if (!anchor) return marked(before, 'removed').concat(marked(after, 'added'));
  const [inBefore, inAfter] = anchor;
  const head = yield* diffLines(before.slice(0, inBefore), after.slice(0, inAfter));
  const tail = yield* diffLines(before.slice(inBefore + 1), after.slice(inAfter + 1));
  return head.concat(marked([after[inAfter]!], 'same'), tail);
}

/** Removed lines have their numbers in `before`, and the rest theirs in `after`. */
export function* diffSources(before: string, after: string): Steps<DiffLine[]> {
  const beforeLines = shownLines(before);
  yield;
  return yield* diffLines(beforeLines, shownLines(after));
}

/** The changes with a little context. A number stands for that many unchanged lines. */
export function foldUnchanged(lines: readonly DiffLine[]): (DiffLine | number)[] {
  const isShown = new Uint8Array(lines.length);
  for (const [at, { change }] of lines.entries()) {
    if (change !== 'same') isShown.fill(1, Math.max(0, at - CONTEXT_LINES), at + CONTEXT_LINES + 1);
  }
  const rows: (DiffLine | number)[] = [];
  for (const [at, line] of lines.entries()) {
    const last = rows.at(-1);
    if (isShown[at]) rows.push(line);
    else if (typeof last === 'number') rows[rows.length - 1] = last + 1;
    else rows.push(1);
  }
  return rows;
}
