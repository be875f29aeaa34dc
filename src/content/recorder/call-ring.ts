import { INTEGERS_PER_CALL } from '../../capture/tables.ts';

/** Four frames of the heaviest apps, in 2 MiB. A power of two, so that a mask wraps it. */
const CAPACITY_CALLS = 2 ** 17;
const CELL_MASK = CAPACITY_CALLS * INTEGERS_PER_CALL - 1;
/** Positions wrap too, so they stay small integers however long the page runs. */
const POSITION_MASK = 2 ** 29 - 1;

/** The latest draws, texture binds and program changes, as integers. Older ones are overwritten. */
export class CallRing {
  readonly #cells = new Int32Array(CELL_MASK + 1);
  position = 0;

  /** The system hands out memory as it is first written, which would slow the first frames' calls. */
  claimMemory(): void {
    if (this.position === 0) this.#cells.fill(0);
  }

  push(head: number, id: number, first: number, second: number): void {
    const cells = this.#cells;
    const cell = (this.position * INTEGERS_PER_CALL) & CELL_MASK;
    cells[cell] = head;
    cells[cell + 1] = id;
    cells[cell + 2] = first;
    cells[cell + 3] = second;
    this.position = (this.position + 1) & POSITION_MASK;
  }

  read(from: number, to: number, maxCalls: number): { cells: number[]; omittedCalls: number } {
    const callCount = (to - from) & POSITION_MASK;
    const isOverwritten = ((this.position - from) & POSITION_MASK) > CAPACITY_CALLS;
    const keptCalls = isOverwritten ? 0 : Math.min(callCount, maxCalls);
    const cells: number[] = [];
    for (let offset = 0; offset < keptCalls * INTEGERS_PER_CALL; offset++) {
      cells.push(this.#cells[(from * INTEGERS_PER_CALL + offset) & CELL_MASK]!);
    }
    return { cells, omittedCalls: callCount - keptCalls };
  }
}
