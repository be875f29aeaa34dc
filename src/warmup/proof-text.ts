/** The proof in words, for the report and the panel alike. */
import { sum } from '../analysis/statistics.ts';
import { counted, formatCount, formatMs } from '../analysis/wording.ts';
import { OVERRUN_MS } from './facts.ts';
import { PIPELINE_STATUSES, type PipelineOutcome } from './outcomes.ts';
import {
  afterLoading,
  hasSkippedRoute,
  type LongFrame,
  type RouteFigures,
  TARGET_FALL,
  type WarmupProof,
} from './proof.ts';

const MAX_NAMES = 5;

export interface ProofRow {
  label: string;
  /** Null without a capture from before. */
  before: string | null;
  after: string;
}

function namesOf(names: readonly string[]): string {
  const distinct = [...new Set(names)];
  const more = distinct.length > MAX_NAMES ? ` and ${formatCount(distinct.length - MAX_NAMES)} more` : '';
  return distinct.slice(0, MAX_NAMES).join(', ') + more;
}

function timeOrUnavailable(timeMs: number | null): string {
  return timeMs === null ? 'unavailable' : formatMs(timeMs);
}

export function proofRows({ hitchMs, before, after, warming }: WarmupProof): ProofRow[] {
  const row = (label: string, read: (figures: RouteFigures) => string): ProofRow => ({
    label,
    before: before && read(before),
    after: read(after),
  });
  const warmingRow = (label: string, text: string): ProofRow => ({
    label,
    before: before && '–',
    after: text,
  });
  const inPlay = ({ compileHitches }: RouteFigures): number => afterLoading(compileHitches).length;
  return [
    row(`Compile hitches over ${hitchMs} ms after loading`, (figures) => formatCount(inPlay(figures))),
    row('Compile hitches while loading', (figures) =>
      formatCount(figures.compileHitches.length - inPlay(figures)),
    ),
    row(`All frames over ${hitchMs} ms after loading`, ({ hitchesAfterLoading }) =>
      formatCount(hitchesAfterLoading),
    ),
    row('Worst frame after loading', ({ worstFrameMs }) => timeOrUnavailable(worstFrameMs)),
    row('p99 after loading', ({ p99Ms }) => timeOrUnavailable(p99Ms)),
    warmingRow('Time spent warming', `${formatMs(warming.elapsedMs)} in ${counted(warming.frames, 'frame')}`),
    warmingRow(`Frames over ${hitchMs} ms while warming`, formatCount(warming.longFrames)),
    warmingRow('Worst frame while warming', timeOrUnavailable(warming.worstFrameMs)),
  ];
}

function fallSentences({ fall, coverage, warming }: WarmupProof): string[] {
  if (warming.rejection !== null)
    return [`The list was rejected, so the page ran without it: ${warming.rejection}.`];
  if (warming.contextsWarmed === 0) return ['Nothing was warmed: no context of the page matched the list.'];
  if (!coverage) return [];
  if (coverage.isStillLoading)
    return ['There is nothing to compare: the warmed run did not get past loading.'];
  const undrawn = `the warmed run never drew ${formatCount(coverage.undrawn)} of the ${counted(coverage.expected, 'pipeline')} expected from the cold run`;
  if (hasSkippedRoute(coverage)) return [`There is nothing to compare: ${undrawn}. Follow the same route.`];
  const share = fall.afterLoading ?? fall.overall;
  if (share === null) return ['There was no compile hitch to remove.'];
  const subject = `Compile hitches ${fall.afterLoading === null ? 'while' : 'after'} loading`;
  const change = share > 0 ? `fell by ${Math.round(share * 100)}%` : 'did not fall';
  const shortfall =
    share >= TARGET_FALL ? '' : `, short of the ${TARGET_FALL * 100}% that a warm-up should remove`;
  const caveat = coverage.undrawn > 0 ? `, on part of the route only: ${undrawn}` : '';
  return [`${subject} ${change}${shortfall}${caveat}.`];
}

function scriptSentences({ after }: WarmupProof): string[] {
  const isScriptBound = (frame: LongFrame): boolean =>
    frame.scriptMs > frame.compileMs && frame.programs.length > 0;
  const frames = afterLoading([...after.compileHitches, ...after.scriptHitches]).filter(isScriptBound);
  if (frames.length === 0) return [];
  return [
    `What remains in ${counted(frames.length, 'long frame')} is mostly the engine's own script as it prepares ` +
      `${namesOf(frames.flatMap(({ programs }) => programs))}: ${formatMs(sum(frames, ({ scriptMs }) => scriptMs))} of script ` +
      `against ${formatMs(sum(frames, ({ compileMs }) => compileMs))} of compiling, measured. ` +
      'No warm-up can remove that. Have the engine prepare that material while loading too.',
  ];
}

function wasOutrun({ status, hasFailed }: PipelineOutcome): boolean {
  return status === 'too late' && !hasFailed;
}

function pipelineSentences({ pipelines, warming }: WarmupProof): string[] {
  const counts = PIPELINE_STATUSES.map(
    (status) => `${formatCount(pipelines.filter((pipeline) => pipeline.status === status).length)} ${status}`,
  );
  const advice = (title: string, picks: (pipeline: PipelineOutcome) => boolean, text: string): string[] => {
    const names = pipelines.filter(picks).map(({ name }) => name);
    return names.length > 0 && warming.rejection === null ? [`${title}: ${namesOf(names)}. ${text}`] : [];
  };
  const overran = warming.overran.map(({ name, frameMs }) => `${name} (${formatMs(frameMs)})`);
  return [
    `Pipelines: ${counts.join(', ')}.`,
    ...advice(
      'Too late',
      (pipeline) => wasOutrun(pipeline) && pipeline.isAfterLoading === true,
      'Have the loading screen wait for hitchscopeWarmup.ready before the first draw.',
    ),
    ...advice(
      'Too late, but drawn while loading',
      (pipeline) => wasOutrun(pipeline) && !pipeline.isAfterLoading,
      'These lengthened the first frames, and not play. To hide those too, have a loading screen wait for hitchscopeWarmup.ready.',
    ),
    ...advice(
      'Could not be warmed',
      ({ hasFailed }) => hasFailed,
      'GL refused the link or the draw, so the page built these itself.',
    ),
    ...advice('Missed', ({ status }) => status === 'missed', 'Add this capture to the list.'),
    ...advice(
      'Never drawn',
      ({ status }) => status === 'never drawn',
      'If no route draws them, make the list anew.',
    ),
    ...(overran.length > 0
      ? [
          `Warmed in frames over ${OVERRUN_MS} ms: ${namesOf(overran)}. One pipeline can't be split across frames, and a page that draws without waiting has several warmed in each of its first frames.`,
        ]
      : []),
  ];
}

/** The verdict first. */
export function proofSentences(proof: WarmupProof): string[] {
  const { timingsRejection } = proof.warming;
  const timings =
    timingsRejection === null
      ? []
      : [`The list's timings were not used: ${timingsRejection}. Its entries still were.`];
  return [...fallSentences(proof), ...scriptSentences(proof), ...pipelineSentences(proof), ...timings];
}
