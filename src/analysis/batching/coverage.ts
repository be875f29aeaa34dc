/**
 * Answers "which is the latest batch that has drawn here?" in bounded time. The latest boxes are kept exactly.
 * Older ones go into a grid, whose cells keep their own latest few. What no longer fits is taken to cover its
 * whole cell, or the whole viewport, so an answer can be too late but never too early.
 */
import type { Bounds } from '../../capture/inspection.ts';

const RECENT_BOXES = 32;
const CELLS_PER_SIDE = 32;
const BOXES_PER_CELL = 12;
const MAX_CELLS_PER_BOX = 128;

interface Mark {
  bounds: Bounds;
  batch: number;
}

/** A few marks, and a batch that stands for all that have been dropped. */
class Marks {
  readonly #marks: Mark[] = [];
  #added = 0;
  floor = -1;
  latest = -1;

  /** Returns the mark that had to make room. */
  add(mark: Mark, limit: number): Mark | undefined {
    const slot = this.#added++ % limit;
    const dropped = this.#marks[slot];
    this.#marks[slot] = mark;
    this.latest = Math.max(this.latest, mark.batch);
    return dropped;
  }

  latestUnder(box: Bounds, atLeast: number): number {
    if (this.latest <= atLeast) return atLeast;
    let latest = Math.max(atLeast, this.floor);
    for (const { bounds, batch } of this.#marks) {
      if (
        batch > latest &&
        box[0] < bounds[2] &&
        bounds[0] < box[2] &&
        box[1] < bounds[3] &&
        bounds[1] < box[3]
      )
        latest = batch;
    }
    return latest;
  }
}

function cellAt(position: number): number {
  return Math.max(0, Math.min(CELLS_PER_SIDE - 1, Math.floor(((position + 1) / 2) * CELLS_PER_SIDE)));
}

function cellsUnder(box: Bounds): Bounds {
  return [cellAt(box[0]), cellAt(box[1]), cellAt(box[2]), cellAt(box[3])];
}

export class Coverage {
  readonly #recent = new Marks();
  #cells: (Marks | undefined)[] | undefined;
  #latestInCells = -1;

  /** Undefined bounds cover everything. */
  add(bounds: Bounds | undefined, batch: number): void {
    const recent = this.#recent;
    if (!bounds) {
      recent.floor = Math.max(recent.floor, batch);
      recent.latest = Math.max(recent.latest, batch);
      return;
    }
    const old = recent.add({ bounds, batch }, RECENT_BOXES);
    if (!old || old.batch <= recent.floor) return;
    const [left, bottom, right, top] = cellsUnder(old.bounds);
    if ((right - left + 1) * (top - bottom + 1) > MAX_CELLS_PER_BOX) return this.add(undefined, old.batch);
    this.#cells ??= Array.from({ length: CELLS_PER_SIDE ** 2 });
    this.#latestInCells = Math.max(this.#latestInCells, old.batch);
    for (let row = bottom; row <= top; row++) {
      for (let column = left; column <= right; column++) {
        const cell = (this.#cells[row * CELLS_PER_SIDE + column] ??= new Marks());
        cell.floor = Math.max(cell.floor, cell.add(old, BOXES_PER_CELL)?.batch ?? -1);
      }
    }
  }

  /** No less than `atLeast`. */
  latestUnder(bounds: Bounds | undefined, atLeast: number): number {
    if (!bounds) return Math.max(atLeast, this.#recent.latest);
    let latest = this.#recent.latestUnder(bounds, atLeast);
    if (latest >= this.#latestInCells) return latest;
    const [left, bottom, right, top] = cellsUnder(bounds);
    for (let row = bottom; row <= top && latest < this.#latestInCells; row++)
      for (let column = left; column <= right; column++)
        latest = this.#cells![row * CELLS_PER_SIDE + column]?.latestUnder(bounds, latest) ?? latest;
    return latest;
  }
}
