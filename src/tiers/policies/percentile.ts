import { type Decision, type Policy, Recent, stepFrom, type Tier } from './policy.ts';

export interface PercentileParameters {
  targetMs: number;
  /** Intervals never fall below one refresh of the display, so only busy time shows room to step up. */
  input: 'interval' | 'busy';
  windowFrames: number;
  percentile: number;
  /** Times the target. Between the two lies a dead band, in which nothing changes. */
  downRatio: number;
  upRatio: number;
  /** More than this must pass since the start or the last change. */
  cooldownMs: number;
  /** A tier that was too slow once is likely to be so again. */
  neverUpAfterDown: boolean;
}

export const PERCENTILE_DEFAULTS: PercentileParameters = {
  targetMs: 16.7,
  input: 'interval',
  windowFrames: 120,
  percentile: 90,
  downRatio: 1.35,
  upRatio: 0.6,
  cooldownMs: 4000,
  neverUpAfterDown: true,
};

type Guard = 'lowest' | 'steppedDown' | 'cooldown';

/** Steps by a percentile of the latest frames, so that a lone spike changes nothing. */
export class PercentilePolicy implements Policy {
  tier: Tier;
  readonly #parameters: PercentileParameters;
  readonly #window: Recent;
  /** The percentile is the frame of this rank, from 1 for the quickest. */
  readonly #rank: number;
  readonly #downMs: number;
  readonly #upMs: number;
  // Counting the frames past each threshold gives the same answer as sorting the window.
  #slowFrames = 0;
  #quickFrames = 0;
  #sinceChangeMs = 0;
  #hasSteppedDown = false;
  #holdingGuard: Guard | null = null;

  constructor(start: Tier = 'high', parameters: Partial<PercentileParameters> = {}) {
    this.tier = start;
    this.#parameters = { ...PERCENTILE_DEFAULTS, ...parameters };
    const { windowFrames, percentile, targetMs, downRatio, upRatio } = this.#parameters;
    this.#window = new Recent(windowFrames);
    this.#rank = Math.max(1, Math.ceil((windowFrames * percentile) / 100));
    this.#downMs = targetMs * downRatio;
    this.#upMs = targetMs * upRatio;
  }

  /** In milliseconds. */
  get statistic(): number {
    return this.#window.isFull ? this.#window.sorted()[this.#rank - 1]! : NaN;
  }

  frame(frameMs: number, busyMs = frameMs): Decision | null {
    const sampleMs = this.#parameters.input === 'busy' ? busyMs : frameMs;
    const droppedMs = this.#window.add(sampleMs);
    this.#slowFrames += Number(sampleMs > this.#downMs) - Number(droppedMs > this.#downMs);
    this.#quickFrames += Number(sampleMs < this.#upMs) - Number(droppedMs < this.#upMs);
    this.#sinceChangeMs += frameMs;
    if (!this.#window.isFull) return null;
    if (this.#slowFrames > this.#window.count - this.#rank) return this.#step(-1);
    if (this.#quickFrames >= this.#rank && this.tier !== 'high') return this.#step(1);
    this.#holdingGuard = null;
    return null;
  }

  #guardAgainst(by: 1 | -1): Guard | null {
    if (by < 0 && this.tier === 'low') return 'lowest';
    if (by > 0 && this.#hasSteppedDown && this.#parameters.neverUpAfterDown) return 'steppedDown';
    // A sum of frame times drifts, and exactly the cooldown is not more than it.
    return this.#sinceChangeMs > this.#parameters.cooldownMs + 1e-6 ? null : 'cooldown';
  }

  #step(by: 1 | -1): Decision | null {
    const guard = this.#guardAgainst(by);
    // A guard speaks when it begins to hold, not in every frame.
    if (guard && guard === this.#holdingGuard) return null;
    this.#holdingGuard = guard;
    const { percentile, input, cooldownMs } = this.#parameters;
    const [from, to] = [this.tier, stepFrom(this.tier, by)];
    const { statistic } = this;
    const limit = by < 0 ? `over ${this.#downMs.toFixed(1)}` : `under ${this.#upMs.toFixed(1)}`;
    const reason = `p${percentile} of ${input === 'busy' ? 'busy' : 'frame'} time is ${statistic.toFixed(1)} ms, ${limit} ms`;
    if (guard) {
      const why = {
        lowest: 'there is no lower tier',
        steppedDown: 'it never steps up after a step down',
        cooldown: `more than ${cooldownMs / 1000} s must pass since the start or the last change`,
      };
      return { kind: 'held', from, to, reason: `${reason}, but ${why[guard]}` };
    }
    this.tier = to;
    this.#hasSteppedDown ||= by < 0;
    this.#window.clear();
    this.#slowFrames = this.#quickFrames = this.#sinceChangeMs = 0;
    return { kind: 'change', from, to, reason, statistic };
  }
}
