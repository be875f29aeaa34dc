import type { Context, Frame, RecordedDocument } from './model.ts';
import type { Batch } from './schema.ts';
import {
  addCounters,
  emptyCounters,
  FRAME_COLUMNS,
  FrameFlag,
  WORK_COUNTERS,
  WORK_HEAD_COLUMNS,
} from './tables.ts';

/** Adds a batch's frames to its document, and their work to the contexts' totals. */
export function addFrames(
  { frames: frameCells, work: workCells }: Batch,
  document: RecordedDocument,
  contexts: ReadonlyMap<number, Context>,
  offsetMs: number,
): void {
  const framesByNumber = new Map<number, Frame>();
  for (let row = 0; row < frameCells.length; row += FRAME_COLUMNS.length) {
    const flags = frameCells[row + 5]!;
    const frame: Frame = {
      number: frameCells[row]!,
      startMs: frameCells[row + 1]! + offsetMs,
      intervalMs: frameCells[row + 2]!,
      scriptMs: frameCells[row + 3]!,
      stallMs: frameCells[row + 4]!,
      isAsked: (flags & FrameFlag.asked) !== 0,
      isRested: (flags & FrameFlag.rested) !== 0,
      isSuspended: (flags & (FrameFlag.suspended | FrameFlag.inspected)) !== 0,
      work: [],
    };
    framesByNumber.set(frame.number, frame);
    document.frames.push(frame);
  }
  for (let row = 0; row < workCells.length; row += WORK_HEAD_COLUMNS.length + WORK_COUNTERS.length) {
    const frame = framesByNumber.get(workCells[row]!);
    const context = contexts.get(workCells[row + 1]!);
    if (!frame || !context) continue;
    const gpuMs = workCells[row + 2]!;
    const work = Object.assign(emptyCounters(), { context, gpuMs: gpuMs < 0 ? null : gpuMs });
    let cell = row + WORK_HEAD_COLUMNS.length;
    for (const counter of WORK_COUNTERS) work[counter] = workCells[cell++]!;
    frame.work.push(work);
    addCounters(context.totals, work);
    if (work.draws > 0) {
      context.framesDrawn++;
      context.lastDrawnAtMs = frame.startMs;
    }
  }
}
