import { type Decision, type Policy, Recent, stepFrom, type Tier } from './policy.ts';

export interface BabylonParameters {
  targetFps: number;
  checkEveryMs: number;
  /** The frame rate is the mean of this many frames, rounded. */
  meanFrames: number;
  /** SceneOptimizer does, so it misses a page that slows down later unless the app starts it again. */
  stopsAtTarget: boolean;
}

export const BABYLON_DEFAULTS: BabylonParameters = {
  targetFps: 60,
  checkEveryMs: 2000,
  meanFrames: 30,
  stopsAtTarget: true,
};

/** Decides as Babylon.js's SceneOptimizer does, with a tier for each group of reductions. */
export class BabylonPolicy implements Policy {
  tier: Tier;
  readonly #parameters: BabylonParameters;
  readonly #recent: Recent;
  #nowMs = 0;
  #nextCheckMs: number;
  #hasStopped = false;
  #isHeld = false;

  constructor(start: Tier = 'high', parameters: Partial<BabylonParameters> = {}) {
    this.tier = start;
    this.#parameters = { ...BABYLON_DEFAULTS, ...parameters };
    this.#recent = new Recent(this.#parameters.meanFrames);
    this.#nextCheckMs = this.#parameters.checkEveryMs;
  }

  /** In frames a second. */
  get statistic(): number {
    return Math.round((1000 * this.#recent.count) / this.#recent.sum);
  }

  frame(frameMs: number): Decision | null {
    this.#nowMs += frameMs;
    // The check runs on a timer, so it comes before the engine has measured this frame.
    const decision = this.#nowMs >= this.#nextCheckMs ? this.#check() : null;
    this.#recent.add(frameMs);
    return decision;
  }

  #check(): Decision | null {
    const { targetFps, checkEveryMs, stopsAtTarget } = this.#parameters;
    const [from, fps] = [this.tier, this.statistic];
    // One long interval can hold several checks.
    const checks = 1 + Math.floor((this.#nowMs - this.#nextCheckMs) / checkEveryMs);
    this.#nextCheckMs += checks * checkEveryMs;
    if (!(fps < targetFps)) {
      this.#isHeld = false;
      if (!stopsAtTarget || this.#hasStopped) return null;
      this.#hasStopped = true;
      return {
        kind: 'advice',
        from,
        to: from,
        reason: `It found no rate under ${targetFps} fps, and stops for good`,
      };
    }
    const reason = `${fps} fps is under ${targetFps}`;
    const to = checks > 1 ? 'low' : stepFrom(from, -1);
    if (to !== from && !this.#hasStopped) {
      this.tier = to;
      return { kind: 'change', from, to, reason };
    }
    if (this.#isHeld) return null;
    this.#isHeld = true;
    const why = this.#hasStopped ? 'it stopped when it first met the target' : 'no reduction is left';
    return { kind: 'held', from, to, reason: `${reason}, but ${why}` };
  }
}
