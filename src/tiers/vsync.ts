/**
 * Turns work into intervals of whole refreshes. A browser begins the next frame while the GPU finishes the
 * last, so 20 ms of work gives a mix of 16.7 and 33.3 ms that averages 20, not a steady 33.3.
 */
export class Vsync {
  readonly refreshMs: number;
  #headStartMs = 0;

  constructor(refreshHz: number) {
    this.refreshMs = 1000 / refreshHz;
  }

  intervalMs(workMs: number): number {
    const neededMs = workMs - this.#headStartMs;
    const intervalMs = Math.max(1, Math.ceil(neededMs / this.refreshMs - 1e-9)) * this.refreshMs;
    this.#headStartMs = workMs > this.refreshMs ? intervalMs - neededMs : 0;
    return intervalMs;
  }
}
