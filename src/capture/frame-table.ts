/** A document's frames and their work, kept as packed columns. A `Frame` or a `Work` is a view of one row. */
import type { Context, Frame, Work } from './model.ts';
import { NumberColumn } from './number-column.ts';
import { FrameFlag, WORK_COUNTERS } from './tables.ts';

export class FrameTable {
  readonly number = new NumberColumn();
  readonly startMs = new NumberColumn();
  readonly intervalMs = new NumberColumn();
  readonly scriptMs = new NumberColumn();
  readonly stallMs = new NumberColumn();
  readonly flags = new NumberColumn();
  /** A frame's rows of work end where the next frame's begin. */
  readonly firstWorkRow = new NumberColumn();
  /** The rest have a row for each context that worked in each frame. */
  readonly contextIndex = new NumberColumn();
  readonly gpuMs = new NumberColumn();
  /** In the order of `WORK_COUNTERS`. */
  readonly counters = WORK_COUNTERS.map(() => new NumberColumn());
  /** The capture's. */
  readonly contexts: readonly Context[];

  constructor(contexts: readonly Context[]) {
    this.contexts = contexts;
  }
}

class WorkRow {
  readonly #table: FrameTable;
  readonly #row: number;

  static {
    for (const [column, counter] of WORK_COUNTERS.entries()) {
      Object.defineProperty(this.prototype, counter, {
        get(this: WorkRow): number {
          return this.#table.counters[column]!.at(this.#row)!;
        },
      });
    }
  }

  constructor(table: FrameTable, row: number) {
    this.#table = table;
    this.#row = row;
  }

  get context(): Context {
    return this.#table.contexts[this.#table.contextIndex.at(this.#row)!]!;
  }

  get gpuMs(): number | null {
    const gpuMs = this.#table.gpuMs.at(this.#row)!;
    return gpuMs < 0 ? null : gpuMs;
  }
}

export class FrameRow implements Frame {
  readonly #table: FrameTable;
  readonly #row: number;

  constructor(table: FrameTable, row: number) {
    this.#table = table;
    this.#row = row;
  }

  get number(): number {
    return this.#table.number.at(this.#row)!;
  }

  get startMs(): number {
    return this.#table.startMs.at(this.#row)!;
  }

  get intervalMs(): number {
    return this.#table.intervalMs.at(this.#row)!;
  }

  get scriptMs(): number {
    return this.#table.scriptMs.at(this.#row)!;
  }

  get stallMs(): number {
    return this.#table.stallMs.at(this.#row)!;
  }

  get isAsked(): boolean {
    return (this.#table.flags.at(this.#row)! & FrameFlag.asked) !== 0;
  }

  get isRested(): boolean {
    return (this.#table.flags.at(this.#row)! & FrameFlag.rested) !== 0;
  }

  get isSuspended(): boolean {
    return (this.#table.flags.at(this.#row)! & (FrameFlag.suspended | FrameFlag.inspected)) !== 0;
  }

  get work(): readonly Work[] {
    const table = this.#table;
    const first = table.firstWorkRow.at(this.#row)!;
    const end = table.firstWorkRow.at(this.#row + 1) ?? table.gpuMs.length;
    // An array that is pushed to reserves room for 17, and most frames have one.
    if (end === first + 1) return [new WorkRow(table, first) as Work & WorkRow];
    return Array.from({ length: end - first }, (_, row) => new WorkRow(table, first + row) as Work & WorkRow);
  }
}
