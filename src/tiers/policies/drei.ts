import { type Decision, type Policy, stepFrom, type Tier, TIERS } from './policy.ts';

export interface DreiParameters {
  /** A verdict is given after this many windows of `windowMs`. */
  windows: number;
  windowMs: number;
  /** More than this share of them must agree. */
  share: number;
  lowerFps: number;
  upperFps: number;
  /** The fast bounds apply once any window has read more than this. */
  fastDisplayFps: number;
  fastLowerFps: number;
  fastUpperFps: number;
  startFactor: number;
  factorStep: number;
  /** It gives up after more inclines and declines than this. 0 is no limit. */
  flipFlops: number;
  /** `verdicts`: a tier for each incline or decline. `factor`: a tier for each third of the factor's range. */
  tierFollows: 'verdicts' | 'factor';
}

export const DREI_DEFAULTS: DreiParameters = {
  windows: 10,
  windowMs: 250,
  share: 0.75,
  lowerFps: 40,
  upperFps: 60,
  fastDisplayFps: 100,
  fastLowerFps: 60,
  fastUpperFps: 100,
  startFactor: 0.5,
  factorStep: 0.1,
  flipFlops: 0,
  tierFollows: 'verdicts',
};

/**
 * Decides as drei's PerformanceMonitor does. Like it, a window counts the frames at both of its ends, so a
 * steady 60 fps reads as about 64, and the interval between two windows is in neither.
 */
export class DreiPolicy implements Policy {
  tier: Tier;
  /** The latest window, in frames a second. */
  statistic = NaN;
  factor: number;
  readonly #parameters: DreiParameters;
  #readings: number[] = [];
  #nowMs = 0;
  #windowStartMs = 0;
  #windowFrames = 1;
  #fastestFps = 0;
  #verdicts = 0;
  #isHeldAtLowest = false;
  #state: 'running' | 'givingUp' | 'stopped' = 'running';

  constructor(start: Tier = 'high', parameters: Partial<DreiParameters> = {}) {
    this.tier = start;
    this.#parameters = { ...DREI_DEFAULTS, ...parameters };
    this.factor = this.#parameters.startFactor;
  }

  frame(frameMs: number): Decision | null {
    if (this.#state !== 'running') return this.#state === 'givingUp' ? this.#giveUp() : null;
    this.#nowMs += frameMs;
    if (this.#windowFrames++ === 0) this.#windowStartMs = this.#nowMs;
    const spanMs = this.#nowMs - this.#windowStartMs;
    if (spanMs < this.#parameters.windowMs) return null;
    this.statistic = Math.round((this.#windowFrames / spanMs) * 1000);
    this.#fastestFps = Math.max(this.#fastestFps, this.statistic);
    this.#windowFrames = 0;
    return this.#readings.push(this.statistic) < this.#parameters.windows ? null : this.#judge();
  }

  #judge(): Decision | null {
    const { windows, share, fastDisplayFps, lowerFps, upperFps, fastLowerFps, fastUpperFps } =
      this.#parameters;
    const [lower, upper] =
      this.#fastestFps > fastDisplayFps ? [fastLowerFps, fastUpperFps] : [lowerFps, upperFps];
    const quick = this.#readings.filter((fps) => fps >= upper).length;
    const slow = this.#readings.filter((fps) => fps < lower).length;
    this.#readings = [];
    if (slow > windows * share)
      return this.#move(-1, `${slow} of ${windows} windows were under ${lower} fps`);
    return quick > windows * share
      ? this.#move(1, `${quick} of ${windows} windows reached ${upper} fps`)
      : null;
  }

  #move(by: 1 | -1, evidence: string): Decision | null {
    const { factorStep, flipFlops, tierFollows } = this.#parameters;
    const [from, earlierFactor] = [this.tier, this.factor];
    this.factor = Math.max(0, Math.min(1, this.factor + by * factorStep));
    if (++this.#verdicts > flipFlops && flipFlops > 0) this.#state = 'givingUp';
    const to = tierFollows === 'factor' ? (TIERS[Math.floor(this.factor * 3)] ?? 'high') : stepFrom(from, by);
    const reason = `${evidence}: factor ${this.factor.toFixed(2)}`;
    const wasHeld = this.#isHeldAtLowest;
    this.#isHeldAtLowest = by < 0 && from === 'low' && to === 'low';
    this.tier = to;
    if (to !== from) return { kind: 'change', from, to, reason };
    if (this.#isHeldAtLowest && !wasHeld)
      return { kind: 'held', from, to, reason: `${reason}, but there is no lower tier` };
    return this.factor === earlierFactor ? null : { kind: 'advice', from, to, reason };
  }

  #giveUp(): Decision {
    this.#state = 'stopped';
    this.statistic = NaN;
    const reason = `${this.#verdicts} inclines and declines are over the limit of ${this.#parameters.flipFlops}: it stops for good`;
    return { kind: 'held', from: this.tier, to: this.tier, reason };
  }
}
