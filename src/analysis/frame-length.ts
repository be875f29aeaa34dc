import type { Frame, RecordedDocument } from '../capture/model.ts';
import type { Counters } from '../capture/tables.ts';
import { between, lastBefore } from '../capture/timeline.ts';
import { sum } from './statistics.ts';

export function frameTotal(frame: Frame, counter: keyof Counters): number {
  return sum(frame.work, (work) => work[counter]);
}

/** WebGL's. Null where a context that worked in the frame has none for it, and where only Canvas 2D worked. */
export function frameGpuMs(frame: Frame): number | null {
  let totalMs = 0;
  let hasWebGl = false;
  let hasUntimed2d = false;
  for (const { gpuMs, context } of frame.work) {
    const is2d = context.api === '2d';
    if (gpuMs === null && !is2d) return null;
    totalMs += gpuMs ?? 0;
    hasWebGl ||= !is2d;
    hasUntimed2d ||= gpuMs === null;
  }
  return hasUntimed2d && !hasWebGl ? null : totalMs;
}

/**
 * Was the app waiting for the next frame all through this one's interval? A loop on timers or messages
 * never asks the browser for a frame, so it is known by doing the same twice running. A callback loop
 * that stops asking has paused.
 */
export function isPaced(frames: readonly Frame[], index: number): boolean {
  const frame = frames[index]!;
  const previous = frames[index - 1];
  if (frame.isSuspended || frame.isRested) return false;
  return frame.isAsked || (previous !== undefined && !previous.isAsked && !previous.isRested);
}

/** A frame drawn on demand begins at its first WebGL call, but the user has waited since its script began. */
export function leadInMs({ frames, longScripts }: RecordedDocument, index: number): number {
  const { startMs } = frames[index]!;
  const script =
    frames[index - 1]?.isRested && !isPaced(frames, index) ? lastBefore(longScripts, startMs) : undefined;
  return script && script.atMs + script.durationMs > startMs ? startMs - script.atMs : 0;
}

/**
 * How long a frame took: its interval in a running loop, and only its own work where a pause follows.
 * Null for time that is not the app's to answer for: hidden, in the debugger, or with nothing drawn.
 */
export function frameLengthMs(document: RecordedDocument, index: number): number | null {
  const frame = document.frames[index]!;
  if (isPaced(document.frames, index)) return frame.intervalMs;
  if (frame.isSuspended || frameTotal(frame, 'draws') === 0) return null;
  const firstDraws = between(document.pipelines, frame.startMs, frame.startMs + frame.intervalMs);
  // When a loop pauses, its last frame's GPU work holds nothing up, unless it is building a pipeline.
  const isAwaited = firstDraws.length > 0 || !document.frames[index - 1]?.isAsked;
  const buildingMs = firstDraws.map(({ atMs, doneAtMs }) =>
    Math.min(frame.stallMs, (doneAtMs ?? Infinity) - atMs),
  );
  return (
    leadInMs(document, index) +
    Math.max(frame.scriptMs, isAwaited ? (frameGpuMs(frame) ?? 0) : 0, ...buildingMs)
  );
}
