/** Says in words what sets one program's code apart from another's. */
import { HIDDEN_CODE_PREFIX } from '../../capture/shared-sources.ts';
import { counted } from '../wording.ts';
import { type ProgramCode, STAGES, type Stage } from './program-code.ts';
import { isCountInWords, isLightCount } from './settings.ts';
import type { Line } from './source-lines.ts';

export interface Difference {
  text: string;
  /** The same in every program that one change has touched. */
  key: string;
  isLightCount: boolean;
}

/** More than this many is a rewrite, and the diff shows that better than words. */
const MAX_SUBSTITUTIONS = 3;
const MAX_QUOTED_CHARS = 48;

export function difference(text: string, key = text): Difference {
  return { text, key, isLightCount: false };
}

export function clip(text: string): string {
  return text.length > MAX_QUOTED_CHARS ? `${text.slice(0, MAX_QUOTED_CHARS - 1)}…` : text;
}

function optionWords(name: string, was: string | undefined, is: string | undefined): string {
  if (isCountInWords(name)) return `${name} ${was ?? 0} → ${is ?? 0}`;
  // MapLibre has one for each paint property that is the same for all of a layer's features.
  const property = /^HAS_UNIFORM_u_(\w+)$/.exec(name)?.[1]?.replaceAll('_', '-');
  if (property) return `${clip(property)} became ${is === undefined ? 'data-driven' : 'constant'}`;
  if (was === undefined || is === undefined)
    return `${clip(name)} ${was === undefined ? 'added' : 'removed'}`;
  return `${clip(name)} ${clip(was) || 'defined'} → ${clip(is) || 'defined'}`;
}

/** The lines of `lines` that `others` lacks, or has fewer times. */
function surplus(lines: readonly Line[], others: readonly Line[]): Line[] {
  const counts = new Map<Line, number>();
  for (const line of others) counts.set(line, (counts.get(line) ?? 0) + 1);
  return lines.filter((line) => {
    const count = counts.get(line) ?? 0;
    if (count > 0) counts.set(line, count - 1);
    return count === 0;
  });
}

/** Such as "4 → 8 in “for (int i = 0; i < 8; i++)”". */
function substitution(was: Line, is: Line): Difference {
  const tokensOf = ({ text }: Line): string[] => text.match(/[\w.]+|./g) ?? [];
  const [before, after] = [tokensOf(was), tokensOf(is)];
  let start = 0;
  while (start < before.length && before[start] === after[start]) start++;
  let end = 0;
  while (start + end < Math.min(before.length, after.length) && before.at(-1 - end) === after.at(-1 - end))
    end++;
  const middle = (tokens: string[]): string =>
    clip(
      tokens
        .slice(start, tokens.length - end)
        .join('')
        .trim(),
    ) || 'nothing';
  const change = `${middle(before)} → ${middle(after)}`;
  if (is.text.includes(HIDDEN_CODE_PREFIX))
    return difference(
      `${was.shape === is.shape ? 'a number in code' : 'a line of code'} that was left out`,
      change,
    );
  const from = Math.max(0, after.slice(0, start).join('').length - MAX_QUOTED_CHARS / 2);
  const place = is.text.length > MAX_QUOTED_CHARS && from > 0 ? `…${is.text.slice(from)}` : is.text;
  return difference(`${change} in “${clip(place)}”`, change);
}

function uniformChanges(lines: readonly Line[], verb: string): Difference[] {
  return lines.flatMap(({ text }) => {
    const name = /^uniform (?:\w+ ){1,2}(\w+)/.exec(text)?.[1];
    return name ? difference(`uniform ${clip(name)} ${verb}`) : [];
  });
}

function textChanges(
  stage: Stage,
  from: ProgramCode,
  to: ProgramCode,
  changedOptions: Set<string>,
): Difference[] {
  const isUnexplained = ({ setting }: Line): boolean => !setting || !changedOptions.has(setting.name);
  const removed = surplus(from[stage], to[stage]).filter(isUnexplained);
  const added = surplus(to[stage], from[stage]).filter(isUnexplained);
  if (removed.length + added.length === 0) return [];
  if (removed.length === added.length) {
    // One number can be pasted into many lines; other edits are told only where there are few.
    const isRenumbered = removed.every(({ shape }, at) => shape === added[at]!.shape);
    const isFew = removed.length <= MAX_SUBSTITUTIONS && changedOptions.size === 0;
    const changes =
      isRenumbered || isFew ? distinct(removed.map((line, at) => substitution(line, added[at]!))) : [];
    if (changes.length > 0 && changes.length <= MAX_SUBSTITUTIONS) return changes;
  }
  // Engines paste in the code that an option needs, so the option is the news.
  if (changedOptions.size > 0) return [];
  const amounts = [
    ...(added.length > 0 ? [`${counted(added.length, 'line')} added`] : []),
    ...(removed.length > 0 ? [`${counted(removed.length, 'line')} removed`] : []),
  ];
  return [
    ...[...uniformChanges(added, 'added'), ...uniformChanges(removed, 'removed')].slice(0, MAX_SUBSTITUTIONS),
    difference(`${amounts.join(' and ')} in the ${stage} shader`),
  ];
}

function distinct(differences: readonly Difference[]): Difference[] {
  const byKey = new Map<string, Difference>();
  for (const each of differences) if (!byKey.has(each.key)) byKey.set(each.key, each);
  return [...byKey.values()];
}

/** For programs whose code differs. Light counts come first, as the likeliest surprise. */
export function differencesBetween(from: ProgramCode, to: ProgramCode): Difference[] {
  const names = [...new Set([...to.options.keys(), ...from.options.keys()])].filter(
    (name) => from.options.get(name) !== to.options.get(name),
  );
  const options = names
    .map((name) => ({
      ...difference(optionWords(name, from.options.get(name), to.options.get(name))),
      isLightCount: isLightCount(name),
    }))
    .sort((a, b) => Number(b.isLightCount) - Number(a.isLightCount));
  // A count is also pasted into conditions and unrolled loops, which would only say it again.
  const text = names.some(isCountInWords)
    ? []
    : STAGES.flatMap((stage) => textChanges(stage, from, to, new Set(names)));
  const differences = distinct([...options, ...text]);
  return differences.length > 0 ? differences : [difference('the order of its lines')];
}

/** Such as "USE_FOG added, FOG_EXP2 added and 3 more". */
export function listDifferences(differences: readonly Pick<Difference, 'text'>[], limit = 3): string {
  const listed = differences.slice(0, limit).map(({ text }) => text);
  return listed.join(', ') + (differences.length > limit ? ` and ${differences.length - limit} more` : '');
}
