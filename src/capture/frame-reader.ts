import { FrameRow, FrameTable } from './frame-table.ts';
import type { Context, RecordedDocument } from './model.ts';
import type { Batch } from './schema.ts';
import { FRAME_COLUMNS, WORK_COUNTERS, WORK_HEAD_COLUMNS } from './tables.ts';
import type { ToCaptureClock } from './timeline.ts';

const WORK_CELLS = WORK_HEAD_COLUMNS.length + WORK_COUNTERS.length;
const DRAWS_CELL = WORK_HEAD_COLUMNS.length + WORK_COUNTERS.indexOf('draws');

/** Adds a document's frames to it, and their work to the contexts' totals. */
export class FrameReader {
  readonly #document: RecordedDocument;
  readonly #table: FrameTable;
  readonly #contextsById: ReadonlyMap<number, Context>;
  readonly #toCaptureClock: ToCaptureClock;

  constructor(
    document: RecordedDocument,
    contexts: { all: readonly Context[]; byId: ReadonlyMap<number, Context> },
    toCaptureClock: ToCaptureClock,
  ) {
    this.#document = document;
    this.#table = new FrameTable(contexts.all);
    this.#contextsById = contexts.byId;
    this.#toCaptureClock = toCaptureClock;
  }

  add({ frames, work }: Batch): void {
    const table = this.#table;
    const workRowsByNumber = new Map<number, number[]>();
    for (let row = 0; row < work.length; row += WORK_CELLS) {
      if (!workRowsByNumber.get(work[row]!)?.push(row)) workRowsByNumber.set(work[row]!, [row]);
    }
    const sums = new Map<Context, Float64Array>();
    for (let row = 0; row < frames.length; row += FRAME_COLUMNS.length) {
      const number = frames[row]!;
      const startMs = this.#toCaptureClock(frames[row + 1]!);
      this.#document.frames.push(new FrameRow(table, table.number.length));
      table.number.push(number);
      table.startMs.push(startMs);
      table.intervalMs.push(frames[row + 2]!);
      table.scriptMs.push(frames[row + 3]!);
      table.stallMs.push(frames[row + 4]!);
      table.flags.push(frames[row + 5]!);
      table.firstWorkRow.push(table.gpuMs.length);
      for (const workRow of workRowsByNumber.get(number) ?? []) this.#addWork(work, workRow, startMs, sums);
      workRowsByNumber.delete(number);
    }
    for (const [{ totals }, sum] of sums)
      for (const [column, counter] of WORK_COUNTERS.entries()) totals[counter] += sum[column]!;
  }

  /** Adding to the totals by name for each frame would be most of the time that it takes to read one. */
  #addWork(cells: readonly number[], row: number, startMs: number, sums: Map<Context, Float64Array>): void {
    const context = this.#contextsById.get(cells[row + 1]!);
    if (!context) return;
    if (!sums.has(context)) sums.set(context, new Float64Array(WORK_COUNTERS.length));
    const sum = sums.get(context)!;
    const { contextIndex, gpuMs, counters } = this.#table;
    contextIndex.push(context.index);
    gpuMs.push(cells[row + 2]!);
    for (let column = 0; column < counters.length; column++) {
      const value = cells[row + WORK_HEAD_COLUMNS.length + column]!;
      counters[column]!.push(value);
      sum[column]! += value;
    }
    if (cells[row + DRAWS_CELL]! > 0) {
      context.framesDrawn++;
      context.lastDrawnAtMs = startMs;
    }
  }
}
