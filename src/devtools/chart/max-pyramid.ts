/** Stands for no value, and loses to every time. */
export const GAP = -1;

/** A growing list that gives the largest value of any stretch in logarithmic time. */
export class MaxPyramid {
  /** Each level holds the larger of every whole pair in the level below. */
  readonly #levels: number[][] = [[]];

  get length(): number {
    return this.#levels[0]!.length;
  }

  at(index: number): number {
    return this.#levels[0]![index] ?? GAP;
  }

  push(value: number): void {
    for (let height = 0; ; height++) {
      const level = (this.#levels[height] ??= []);
      if (level.push(value) % 2 === 1) return;
      value = Math.max(value, level.at(-2)!);
    }
  }

  /** From `first` up to but not including `end`. */
  max(first: number, end: number): number {
    let largest = GAP;
    for (let height = 0; first < end; height++, first >>= 1, end >>= 1) {
      const level = this.#levels[height]!;
      if (first % 2 === 1) largest = Math.max(largest, level[first++]!);
      if (end % 2 === 1) largest = Math.max(largest, level[--end]!);
    }
    return largest;
  }
}
