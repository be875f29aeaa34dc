import type { TimeRange } from '../../analysis/pacing.ts';
import type { Frame, RecordedDocument } from '../../capture/model.ts';
import { firstIndexWhere, frameIndexAt } from '../../capture/timeline.ts';

export function clamp(value: number, least: number, most: number): number {
  return Math.max(least, Math.min(most, value));
}

export function spanMs({ startMs, endMs }: TimeRange): number {
  return endMs - startMs;
}

export function rangeBetween(oneMs: number, otherMs: number): TimeRange {
  return { startMs: Math.min(oneMs, otherMs), endMs: Math.max(oneMs, otherMs) };
}

export function overlaps(range: TimeRange, startMs: number, endMs: number): boolean {
  return startMs < range.endMs && endMs > range.startMs;
}

/** From a document's first frame to the end of its latest. */
export function extentOf({ frames, contexts }: RecordedDocument): TimeRange {
  const startMs = frames[0]?.startMs ?? contexts[0]?.atMs ?? 0;
  const latest = frames.at(-1);
  return { startMs, endMs: latest ? latest.startMs + latest.intervalMs : startMs };
}

/** The indexes of the frames that a range touches; `end` is one past the last. */
export function frameIndexesIn(frames: readonly Frame[], range: TimeRange): { first: number; end: number } {
  return {
    first: Math.max(0, frameIndexAt(frames, range.startMs)),
    end: firstIndexWhere(frames, ({ startMs }) => startMs >= range.endMs),
  };
}

/** Tells whether a range touches a frame. No range touches all. */
export function frameFilter(
  frames: readonly Frame[],
  range: TimeRange | null,
): (frameNumber: number) => boolean {
  if (!range) return () => true;
  const { first, end } = frameIndexesIn(frames, range);
  const [firstNumber, lastNumber] = [frames[first]?.number ?? Infinity, frames[end - 1]?.number ?? -Infinity];
  return (frameNumber) => frameNumber >= firstNumber && frameNumber <= lastNumber;
}
