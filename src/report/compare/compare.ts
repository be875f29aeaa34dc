/** The one comparison behind the Compare view, `hitchscope compare` and the Node API. */
import { type Limit, limitsOf, pageLimits } from '../../analysis/limits.ts';
import { drawingContexts, pageLoads } from '../../analysis/run/run.ts';
import { counted } from '../../analysis/wording.ts';
import { compareCounts, isClear } from './counts.ts';
import { compareFindings } from './findings.ts';
import { findMismatches } from './mismatches.ts';
import { canMatchCode, comparePrograms } from './programs.ts';
import { addressOf, type CaptureToCompare, readSide, type Side } from './side.ts';
import { compareHitches, comparePacing } from './times.ts';
import type { ComparedCapture, Comparison } from './types.ts';
import { summaryOf } from './words.ts';

/** The others show in the figures that they leave unavailable, or as a mismatch. */
const QUIET_LIMITS = new Set<Limit['id']>([
  'no-gpu-time',
  'too-few-frames',
  'forced-profile',
  'software-renderer',
]);

const MATCHED_BY_OPTIONS =
  'One capture was saved without shader sources, so programs are matched by family and options, and a change to their code goes unseen.';

function describe({ name, document, run, durationMs, playMs }: Side): ComparedCapture {
  const page = run.documents.findLast(({ realm }) => realm === 'page') ?? document;
  return { name, url: page ? addressOf(page) : null, durationMs, playMs };
}

function notesOn({ run, skippedLoads, document, isSoftwareRendered }: Side): string[] {
  const drawing = drawingContexts(run);
  const limits = [
    ...drawing.flatMap(limitsOf).filter(({ id }) => !QUIET_LIMITS.has(id)),
    ...pageLoads(run.documents).flatMap(([page]) => pageLimits(run.capture, page!)),
  ];
  return [
    !document && 'Nothing was drawn.',
    skippedLoads > 0 &&
      `A page was reloaded. Its last load is compared, and ${counted(skippedLoads, 'earlier one is', 'earlier ones are')} left out.`,
    new Set(drawing.map((context) => context.document)).size > 1 &&
      'Several pages, frames or workers drew. Pacing is that of the one with most draws.',
    isSoftwareRendered &&
      'The times come from a software renderer. Counts carry over to a real GPU; milliseconds do not.',
    ...limits.map(({ text }) => text),
  ].filter((note) => typeof note === 'string');
}

function notesOf(before: Side, after: Side): string[] {
  const [first, second] = [notesOn(before), notesOn(after)];
  return [...new Set([...first, ...second])].map((note) => {
    const side = !second.includes(note) ? 'Before' : first.includes(note) ? 'Both' : 'After';
    return `${side}: ${note}`;
  });
}

/** For a difference in time that is beyond the noise. */
function timeCaveat(before: Side, after: Side, isSameWork: boolean): string | undefined {
  if (before.isSoftwareRendered || after.isSoftwareRendered)
    return 'A software renderer’s times follow the machine’s load, so confirm them on a real GPU.';
  return isSameWork
    ? 'The draws and shaders are the same, so record again to rule out a busy machine.'
    : undefined;
}

export function compareCaptures(earlier: CaptureToCompare, later: CaptureToCompare): Comparison {
  const [before, after] = [readSide(earlier), readSide(later)];
  const counts = compareCounts(before, after);
  const hitches = compareHitches(before, after, Object.values(counts).flat());
  const mismatches = findMismatches(before, after);
  const programs = comparePrograms(before.run, after.run);
  const isSameWork =
    programs.added.length + programs.removed.length === 0 &&
    mismatches.every(({ id }) => id === 'length' || id === 'page') &&
    ![...counts.draws, ...counts.memory].some(({ change }) => isClear(change));
  const pacing = comparePacing(before, after, isSameWork);
  const comparison = {
    before: describe(before),
    after: describe(after),
    mismatches,
    pacing,
    hitches,
    ...counts,
    programs,
    findings: compareFindings(before, after, [...pacing, ...hitches]),
    notes: [...notesOf(before, after), ...(canMatchCode(before.run, after.run) ? [] : [MATCHED_BY_OPTIONS])],
  };
  return { summary: summaryOf(comparison, timeCaveat(before, after, isSameWork)), ...comparison };
}
