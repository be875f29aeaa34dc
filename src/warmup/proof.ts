/** Did the warm-up work? Everything here is worked out from captures, and is plain data. */
import { HitchFinder } from '../analysis/hitch-finder.ts';
import type { Hitch } from '../analysis/hitch.ts';
import { frameLengthMs } from '../analysis/frame-length.ts';
import { isAfterLoading } from '../analysis/loading.ts';
import { programName } from '../analysis/program-names.ts';
import { sum } from '../analysis/statistics.ts';
import type { Thresholds } from '../analysis/thresholds.ts';
import type { Capture } from '../capture/capture.ts';
import type { RecordedDocument } from '../capture/model.ts';
import { between } from '../capture/timeline.ts';
import { type PipelineOutcome, pipelineOutcomes, type WarmingSummary, warmingSummary } from './outcomes.ts';

/** The share of compile hitches that a warm-up must remove. */
export const TARGET_FALL = 0.8;
/** A first draw's stall lands up to this many frames later. */
const STALL_REACH_FRAMES = 3;

/** A frame over the threshold, whatever the median, in or just after which something was built. */
export interface LongFrame {
  startMs: number;
  durationMs: number;
  isAfterLoading: boolean;
  /** Of the time beyond a usual frame: compiling, and the page's own script outside WebGL calls. */
  compileMs: number;
  scriptMs: number;
  /** The warm-up was at work in it. After loading, that counts as a compile hitch. */
  isWarming: boolean;
  programs: string[];
}

export interface RouteFigures {
  /** Frames over the threshold with a compile in their cause. */
  compileHitches: LongFrame[];
  /** Frames over it in which a program was new, but the time went to the engine's own script. */
  scriptHitches: LongFrame[];
  /** Frames over it, of any cause, after loading. */
  hitchesAfterLoading: number;
  /** After loading. Null where loading never ended. */
  worstFrameMs: number | null;
  p99Ms: number | null;
}

/** How far the warmed run followed the cold one. */
export interface RouteCoverage {
  /** The cold run got past loading, and the warmed run didn't. */
  isStillLoading: boolean;
  /** Pipelines that the cold run first drew after loading, or all of its pipelines if there are none such. */
  expected: number;
  undrawn: number;
}

export interface WarmupProof {
  hitchMs: number;
  before: RouteFigures | null;
  after: RouteFigures;
  coverage: RouteCoverage | null;
  /** The share of compile hitches removed. Null with none from before, or if the route was not followed. */
  fall: { afterLoading: number | null; overall: number | null };
  warming: WarmingSummary;
  pipelines: PipelineOutcome[];
}

function hasLoaded({ contexts }: RecordedDocument, atMs: number, thresholds: Thresholds): boolean {
  return contexts.some((context) => isAfterLoading(context, atMs, thresholds));
}

function longFrameOf(capture: Capture, hitch: Hitch, thresholds: Thresholds): LongFrame {
  const { startMs, durationMs, shares } = hitch;
  const document = capture.documents[hitch.documentIndex]!;
  const shareMs = (cause: string): number => sum(shares, (share) => (share.cause === cause ? share.ms : 0));
  const linked = between(document.links, startMs, startMs + durationMs).map(({ program }) => program);
  const programs = [...hitch.programIndexes.map((index) => capture.programs[index]!), ...linked];
  const reachMs = document.frames[Math.max(0, hitch.frameIndex - STALL_REACH_FRAMES)]!.startMs;
  return {
    startMs,
    durationMs,
    isAfterLoading: hasLoaded(document, startMs, thresholds),
    compileMs: shareMs('compile'),
    scriptMs: shareMs('script'),
    isWarming: between(document.warmupNotes, reachMs, startMs + durationMs).some(
      ({ step }) => step === 'slice',
    ),
    programs: [...new Set(programs.map(programName))],
  };
}

export function routeFigures(capture: Capture, thresholds: Thresholds): RouteFigures {
  const longFrames = new HitchFinder(capture, { ...thresholds, hitchRatio: 0 })
    .update()
    .map((hitch) => longFrameOf(capture, hitch, thresholds));
  const isCompile = (frame: LongFrame): boolean =>
    frame.compileMs > 0 || (frame.isWarming && frame.isAfterLoading);
  const lengthsMs = Float64Array.from(
    capture.documents.flatMap((document) =>
      document.frames.flatMap(({ startMs }, index) =>
        hasLoaded(document, startMs, thresholds) ? (frameLengthMs(document, index) ?? []) : [],
      ),
    ),
  ).sort();
  return {
    compileHitches: longFrames.filter(isCompile),
    scriptHitches: longFrames.filter(
      (frame) => !isCompile(frame) && frame.scriptMs > 0 && frame.programs.length > 0,
    ),
    hitchesAfterLoading: longFrames.filter((frame) => frame.isAfterLoading).length,
    worstFrameMs: lengthsMs.at(-1) ?? null,
    p99Ms: lengthsMs[Math.ceil(lengthsMs.length * 0.99) - 1] ?? null,
  };
}

export function afterLoading(frames: readonly LongFrame[]): LongFrame[] {
  return frames.filter((frame) => frame.isAfterLoading);
}

export function hasWarmup({ documents }: Capture): boolean {
  return documents.some(({ warmupNotes }) => warmupNotes.length > 0);
}

function countUndrawn(
  cold: PipelineOutcome[],
  warm: PipelineOutcome[],
): Pick<RouteCoverage, 'expected' | 'undrawn'> {
  const drawnIds = (outcomes: PipelineOutcome[]): Set<string> =>
    new Set(outcomes.filter(({ status }) => status !== 'never drawn').map(({ id }) => id));
  const late = cold.filter((outcome) => outcome.isAfterLoading);
  const expected = [...drawnIds(late.length > 0 ? late : cold)];
  const drawn = drawnIds(warm);
  return { expected: expected.length, undrawn: expected.filter((id) => !drawn.has(id)).length };
}

export function hasSkippedRoute({ expected, undrawn }: RouteCoverage): boolean {
  return undrawn > 0 && undrawn === expected;
}

/** `after` was recorded with a warm-up, and `before`, where there is one, on the same route without. */
export function proveWarmup(
  before: Capture | undefined,
  after: Capture,
  thresholds: Thresholds,
): WarmupProof {
  const cold = before ? routeFigures(before, thresholds) : null;
  const warm = routeFigures(after, thresholds);
  const pipelines = pipelineOutcomes(after, thresholds);
  const coverage =
    before && cold
      ? {
          isStillLoading: cold.worstFrameMs !== null && warm.worstFrameMs === null,
          ...countUndrawn(pipelineOutcomes(before, thresholds), pipelines),
        }
      : null;
  const isComparable = coverage !== null && !coverage.isStillLoading && !hasSkippedRoute(coverage);
  const fallOf = (pick: (frames: LongFrame[]) => LongFrame[]): number | null => {
    const coldCount = cold ? pick(cold.compileHitches).length : 0;
    return isComparable && coldCount > 0 ? 1 - pick(warm.compileHitches).length / coldCount : null;
  };
  return {
    hitchMs: thresholds.hitchMs,
    before: cold,
    after: warm,
    coverage,
    fall: { afterLoading: fallOf(afterLoading), overall: fallOf((frames) => frames) },
    warming: warmingSummary(after, thresholds),
    pipelines,
  };
}
