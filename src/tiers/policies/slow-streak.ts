import { type Decision, type Policy, Recent, stepFrom, type Tier } from './policy.ts';

export interface SlowStreakParameters {
  targetMs: number;
  /** A frame over this many times the target is slow, and adds 1 to the counter. */
  slowRatio: number;
  /** What any other frame takes off. */
  recovery: number;
  /** The counter at which it steps down. */
  streak: number;
  highScale: number;
  mediumScale: number;
  lowScale: number;
  /** It advises lighter content while the mean of this many frames is under `adviseUnderFps`. */
  meanFrames: number;
  adviseUnderFps: number;
}

export const SLOW_STREAK_DEFAULTS: SlowStreakParameters = {
  targetMs: 16.7,
  slowRatio: 1.3,
  recovery: 2,
  streak: 10,
  highScale: 1,
  mediumScale: 0.75,
  lowScale: 0.5,
  meanFrames: 30,
  adviseUnderFps: 50,
};

/** Lowers the resolution after a run of slow frames, and never raises it. */
export class SlowStreakPolicy implements Policy {
  tier: Tier;
  /** The counter. */
  statistic = 0;
  readonly #parameters: SlowStreakParameters;
  readonly #recent: Recent;
  #hasAdvisedCanvas = false;
  #framesSinceLowMean = Infinity;

  constructor(start: Tier = 'high', parameters: Partial<SlowStreakParameters> = {}) {
    this.tier = start;
    this.#parameters = { ...SLOW_STREAK_DEFAULTS, ...parameters };
    this.#recent = new Recent(this.#parameters.meanFrames);
  }

  get resolutionScale(): number {
    return this.#parameters[`${this.tier}Scale`];
  }

  frame(frameMs: number): Decision | null {
    const { targetMs, slowRatio, recovery, streak } = this.#parameters;
    this.#recent.add(frameMs);
    this.statistic = Math.max(0, this.statistic + (frameMs > targetMs * slowRatio ? 1 : -recovery));
    if (this.statistic < streak) return this.#advise();
    this.statistic = 0;
    const from = this.tier;
    if (from === 'low' && this.#hasAdvisedCanvas) return this.#advise();
    const reason = `The count of frames over ${(targetMs * slowRatio).toFixed(1)} ms reached ${streak}`;
    if (from === 'low') {
      this.#hasAdvisedCanvas = true;
      return { kind: 'advice', from, to: from, reason: `${reason} at the last step: fall back to Canvas 2D` };
    }
    this.tier = stepFrom(from, -1);
    return {
      kind: 'change',
      from,
      to: this.tier,
      reason: `${reason}: resolution scale ${this.resolutionScale}`,
      statistic: streak,
    };
  }

  /** Once for each slow spell. A spell ends when the mean has been good for a whole window. */
  #advise(): Decision | null {
    const { meanFrames, adviseUnderFps } = this.#parameters;
    const fps = (1000 * meanFrames) / this.#recent.sum;
    const isNewSpell = this.#framesSinceLowMean++ >= meanFrames;
    // The running sum drifts.
    if (!this.#recent.isFull || fps >= adviseUnderFps - 1e-6) return null;
    this.#framesSinceLowMean = 0;
    if (!isNewSpell) return null;
    const reason = `The mean of ${meanFrames} frames is ${fps.toFixed(1)} fps, under ${adviseUnderFps}: use half the particles, a lower resolution and no post-processing`;
    return { kind: 'advice', from: this.tier, to: this.tier, reason };
  }
}
