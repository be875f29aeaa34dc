/** Down, up and down again can follow the scene. A third turn within a minute is the controller's own doing. */
const HUNTING_REVERSALS = 3;
const HUNTING_WITHIN_MS = 60_000;

/** Counts the steps that go against the step before. */
export class Reversals {
  readonly timesMs: number[] = [];
  isHunting = false;
  #wasUp: boolean | undefined;

  /** Returns whether this step is a reversal. */
  add(atMs: number, isUp: boolean): boolean {
    const isReversal = this.#wasUp === !isUp;
    this.#wasUp = isUp;
    if (!isReversal) return false;
    this.timesMs.push(atMs);
    this.isHunting ||= atMs - (this.timesMs.at(-HUNTING_REVERSALS) ?? -Infinity) <= HUNTING_WITHIN_MS;
    return true;
  }
}
