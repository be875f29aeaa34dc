/** A finding is fixed only if the later capture could have shown it. */
import { type Cause, CAUSES } from '../../analysis/hitch.ts';
import { drawingContexts } from '../../analysis/run/run.ts';
import { MIN_MEDIAN_FRAMES } from '../../analysis/thresholds.ts';
import type { Finding } from '../../findings/finding.ts';
import { isClear, NOT_LOADED } from './counts.ts';
import type { Side } from './side.ts';
import type { ComparedFigure, ComparedFinding, FindingSide } from './types.ts';

export const INSPECTION_RULES: ReadonlySet<string> = new Set([
  'unbatched-draws',
  'static-layers',
  'unchanged-targets',
  'unread-targets',
  'redundant-calls',
  'duplicate-textures',
  'sparse-atlas',
]);
const SLOW_FRAMES = 'slow-frames';
const STATUS_ORDER: readonly ComparedFinding['status'][] = [
  'new',
  'fixed',
  'changed',
  'unchecked',
  'unchanged',
];

function causeOf(id: string): Cause | undefined {
  return CAUSES.find((cause) => id === `${cause}-hitches`);
}

/** The figure that a finding about times rests on. */
function figureIdOf(id: string): string | undefined {
  return id === SLOW_FRAMES ? 'p50Ms' : causeOf(id);
}

/** Why `side` could not have shown a finding that `other` has. */
function whyUnchecked(id: string, side: Side, other: Side): string | undefined {
  const { contexts, documents } = side.run;
  if (drawingContexts(side.run).length === 0 && drawingContexts(other.run).length > 0)
    return 'has no WebGL draws';
  if (INSPECTION_RULES.has(id))
    return contexts.some(({ inspections }) => inspections.length > 0) ? undefined : 'has no inspection';
  if (!side.hasLoaded && other.hasLoaded) return NOT_LOADED;
  if (causeOf(id) && !side.canJudgeHitches) return 'has too few frames to find hitches in';
  if (id === SLOW_FRAMES && side.isSoftwareRendered) return 'ran on a software renderer';
  if (id === SLOW_FRAMES && side.times.intervalsMs.length < MIN_MEDIAN_FRAMES) return 'has too few frames';
  if (id === 'refused-calls' && !documents.some(({ override }) => override?.profile))
    return 'had no device profile';
  return undefined;
}

function sideOf(finding: Finding | undefined): FindingSide | null {
  if (!finding) return null;
  const { severity, title, saving, fix } = finding;
  return { severity, title, saving, fix };
}

/** A rule gives a finding for each context. Those that read alike pair up, and then the rest by rank. */
function pairs(before: Finding[], after: Finding[]): [Finding | undefined, Finding | undefined][] {
  const unpaired = new Set(after);
  const take = (matches: (finding: Finding) => boolean): Finding | undefined => {
    const match = [...unpaired].find(matches);
    if (match) unpaired.delete(match);
    return match;
  };
  const twins = before.map(({ id, title }) => take((other) => other.id === id && other.title === title));
  const paired = before.map((finding, at): [Finding, Finding | undefined] => [
    finding,
    twins[at] ?? take(({ id }) => id === finding.id),
  ]);
  return [...paired, ...[...unpaired].map((finding): [undefined, Finding] => [undefined, finding])];
}

export function compareFindings(
  before: Side,
  after: Side,
  times: readonly ComparedFigure[],
): ComparedFinding[] {
  const compared = pairs(before.findings, after.findings).map(([was, is]): ComparedFinding => {
    const { id } = (was ?? is)!;
    const finding = { id, before: sideOf(was), after: sideOf(is), mayBeChance: false, note: null };
    if (was && is && was.title === is.title && was.severity === is.severity)
      return { ...finding, status: 'unchanged' };
    const reason =
      was && is ? undefined : was ? whyUnchecked(id, after, before) : whyUnchecked(id, before, after);
    if (reason) return { ...finding, status: 'unchecked', note: `“${was ? 'after' : 'before'}” ${reason}` };
    const figure = times.find((each) => each.id === figureIdOf(id));
    const mayBeChance = figure !== undefined && !isClear(figure.change);
    return { ...finding, status: !is ? 'fixed' : was ? 'changed' : 'new', mayBeChance };
  });
  return compared.sort((a, b) => STATUS_ORDER.indexOf(a.status) - STATUS_ORDER.indexOf(b.status));
}
