/**
 * Lists of numbers that take a byte or two a value, and lose nothing.
 *
 * Counts are whole, clocks give at most three decimals, and neither strays far within a minute. So a run of
 * values is kept as whole steps from a line, in the narrowest array that holds them. A run that wouldn't
 * come back exactly is kept as doubles.
 */

const RUN_BITS = 12;
const RUN_LENGTH = 1 << RUN_BITS;
const SCALES = [1, 10, 100, 1000];
/** Sums of such whole numbers are exact. */
const MAX_UNITS = 2 ** 50;
const NO_STEPS = new Uint8Array(RUN_LENGTH);

interface Line {
  base: number;
  slope: number;
  /** The largest step up from it. */
  height: number;
}

function isConstant(values: readonly number[]): boolean {
  const first = values[0]!;
  for (const value of values)
    if (value !== first && !(Number.isNaN(value) && Number.isNaN(first))) return false;
  return true;
}

function isWholeAt(values: readonly number[], scale: number): boolean {
  for (const value of values) {
    const units = Math.round(value * scale);
    if (units / scale !== value || Math.abs(units) > MAX_UNITS) return false;
  }
  return true;
}

function lineUnder(values: readonly number[], scale: number, slope: number): Line {
  let least = Infinity;
  let most = -Infinity;
  for (let index = 0; index < values.length; index++) {
    const units = Math.round(values[index]! * scale) - slope * index;
    if (units < least) least = units;
    if (units > most) most = units;
  }
  return { base: least, slope, height: most - least };
}

export class PackedRun {
  readonly #steps: ArrayLike<number>;
  readonly #base: number = 0;
  readonly #slope: number = 0;
  readonly #scale: number = 1;

  /** Takes from one value up to `RUN_LENGTH`. */
  constructor(values: readonly number[]) {
    const first = values[0]!;
    if (isConstant(values)) {
      this.#steps = NO_STEPS;
      this.#base = first;
      return;
    }
    const scale = SCALES.find((each) => isWholeAt(values, each));
    if (scale === undefined) {
      this.#steps = new Float64Array(values);
      return;
    }
    const level = lineUnder(values, scale, 0);
    const rise = Math.round(((values.at(-1)! - first) * scale) / (values.length - 1));
    const rising = rise === 0 ? level : lineUnder(values, scale, rise);
    const { base, slope, height } = rising.height < level.height ? rising : level;
    const Steps =
      height < 2 ** 8
        ? Uint8Array
        : height < 2 ** 16
          ? Uint16Array
          : height < 2 ** 32
            ? Uint32Array
            : Float64Array;
    const steps = height === 0 ? NO_STEPS : new Steps(values.length);
    for (let index = 0; height > 0 && index < values.length; index++)
      steps[index] = Math.round(values[index]! * scale) - slope * index - base;
    [this.#steps, this.#base, this.#slope, this.#scale] = [steps, base, slope, scale];
  }

  at(index: number): number {
    return (this.#base + this.#slope * index + this.#steps[index]!) / this.#scale;
  }
}

/** It only grows. */
export class NumberColumn {
  readonly #runs: PackedRun[] = [];
  /** After the last whole run. */
  readonly #latest: number[] = [];
  #length = 0;

  get length(): number {
    return this.#length;
  }

  /** As an array's: a negative index counts from the end. */
  at(index: number): number | undefined {
    const place = index < 0 ? index + this.#length : index;
    if (!(place >= 0 && place < this.#length)) return undefined;
    const runIndex = place >> RUN_BITS;
    const inRun = place & (RUN_LENGTH - 1);
    return runIndex < this.#runs.length ? this.#runs[runIndex]!.at(inRun) : this.#latest[inRun];
  }

  push(value: number): void {
    const inRun = this.#length++ & (RUN_LENGTH - 1);
    this.#latest[inRun] = value;
    if (inRun === RUN_LENGTH - 1) this.#runs.push(new PackedRun(this.#latest));
  }

  *[Symbol.iterator](): Iterator<number> {
    for (let index = 0; index < this.#length; index++) yield this.at(index)!;
  }
}
