import { NumberColumn } from '../../capture/number-column.ts';

/** Stands for no value, and loses to every time. */
export const GAP = -1;

/** The levels above the first add a seventh to its memory. */
const GROUP = 8;

/** A growing list that gives the largest value of any stretch in logarithmic time. */
export class MaxPyramid {
  /** Each level holds the largest of every whole group in the level below. */
  readonly #levels = [new NumberColumn()];
  /** For each level, the largest of its unfinished group. */
  readonly #pending: number[] = [];

  get length(): number {
    return this.#levels[0]!.length;
  }

  at(index: number): number {
    return index < 0 ? GAP : (this.#levels[0]!.at(index) ?? GAP);
  }

  push(value: number): void {
    for (let height = 0; ; height++) {
      const level = (this.#levels[height] ??= new NumberColumn());
      const isFirst = level.length % GROUP === 0;
      level.push(value);
      value = this.#pending[height] = isFirst ? value : Math.max(value, this.#pending[height]!);
      if (level.length % GROUP !== 0) return;
    }
  }

  /** From `first` up to but not including `end`. */
  max(first: number, end: number): number {
    let largest = GAP;
    for (let height = 0; first < end; height++, first /= GROUP, end /= GROUP) {
      const level = this.#levels[height]!;
      while (first < end && first % GROUP !== 0) largest = Math.max(largest, level.at(first++)!);
      while (first < end && end % GROUP !== 0) largest = Math.max(largest, level.at(--end)!);
    }
    return largest;
  }
}
