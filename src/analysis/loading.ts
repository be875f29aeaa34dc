import type { Context, Program } from '../capture/model.ts';
import { LOADING_RUN_FRAMES, type Thresholds } from './thresholds.ts';

/** An app that caps its rate at 15 fps or more skips callbacks for this long at most, and is drawing all the same. */
const FRAME_CAP_SKIP_MS = 70;
/** An app that draws in short bursts never makes an unbroken run, and would be loading for good. */
const BURSTS_LOADING_MS = 10_000;

interface LoadingScan {
  nextIndex: number;
  runFrames: number;
  skippedMs: number;
  drawnFrames: number;
  firstDrawnAtMs?: number;
  endsAtMs: number | null;
}

/** A capture only grows, so each frame is looked at once however often the question is asked. */
const scans = new WeakMap<Context, LoadingScan>();

/** After the context's first unbroken run of frames that draw. Null while it is still loading. */
export function loadingEndsAtMs(context: Context, thresholds: Thresholds): number | null {
  if (thresholds.loadingEndsAtMs !== null) return thresholds.loadingEndsAtMs;
  const scan = scans.get(context) ?? {
    nextIndex: 0,
    runFrames: 0,
    skippedMs: 0,
    drawnFrames: 0,
    endsAtMs: null,
  };
  scans.set(context, scan);
  const { frames } = context.document;
  for (; scan.endsAtMs === null && scan.nextIndex < frames.length; scan.nextIndex++) {
    const frame = frames[scan.nextIndex]!;
    const draws = frame.work.some((work) => work.context === context && work.draws > 0);
    scan.skippedMs = draws ? 0 : scan.skippedMs + frame.intervalMs;
    if (scan.skippedMs > FRAME_CAP_SKIP_MS) scan.runFrames = 0;
    if (!draws) continue;
    scan.firstDrawnAtMs ??= frame.startMs;
    const isOverdue =
      ++scan.drawnFrames >= LOADING_RUN_FRAMES && frame.startMs - scan.firstDrawnAtMs > BURSTS_LOADING_MS;
    if (++scan.runFrames === LOADING_RUN_FRAMES || isOverdue)
      scan.endsAtMs = frame.startMs + frame.intervalMs;
  }
  return scan.endsAtMs;
}

/** A context that was running before the recorder arrived has loaded, unless the user says otherwise. */
export function isAfterLoading(context: Context, atMs: number, thresholds: Thresholds): boolean {
  const wasRunning = context.isPreexisting && context.programs.some(({ isPreexisting }) => isPreexisting);
  if (wasRunning && thresholds.loadingEndsAtMs === null) return true;
  return atMs >= (loadingEndsAtMs(context, thresholds) ?? Infinity);
}

/** First linked or first drawn after loading. What a program did before the recorder arrived is unknown. */
export function isLate(
  { context, isPreexisting, links, pipelines }: Program,
  thresholds: Thresholds,
): boolean {
  const firsts = isPreexisting ? [] : [links[0], pipelines[0]];
  return firsts.some((first) => first !== undefined && isAfterLoading(context, first.atMs, thresholds));
}
