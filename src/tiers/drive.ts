/**
 * Closes the loop: a policy reads the running page's frames, and its tier is applied to that page.
 *
 * Frames arrive a batch late. Those drawn between a decision and its effect are kept from the policy, which
 * would otherwise answer the same slow frames twice.
 */
import { traceOf } from './capture-trace.ts';
import { POLICIES } from './catalogue.ts';
import { changeQuality, type LivePage, qualityAt, toldPixelRatio } from './live-page.ts';
import { type Policy, Recent } from './policies/policy.ts';
import { Reversals } from './reversals.ts';
import type { Setup, TimedDecision } from './simulation.ts';
import { type Tier, TIERS } from './tiers.ts';

const MEAN_FRAMES = 30;
const CAP_RANGE = [0.1, 8] as const;

export interface DrivenDecision extends Omit<TimedDecision, 'costMs'> {
  /** For a change: whether the canvas's size followed. Undefined until that is known. */
  hasResized?: boolean;
}

export class Drive {
  readonly setup: Setup;
  readonly decisions: DrivenDecision[] = [];
  readonly reversals = new Reversals();
  /** What the page is told at the high tier. Infinity until that is known. */
  pixelRatio = Infinity;
  changes = 0;
  /** Since the start or the last change. */
  atTierMs = 0;
  readonly #page: LivePage;
  readonly #policy: Policy;
  readonly #recent = new Recent(MEAN_FRAMES);

  constructor(page: LivePage, setup: Setup) {
    this.#page = page;
    this.setup = setup;
    this.#policy = POLICIES[setup.policy].create(setup.start, setup.parameters);
  }

  get tier(): Tier {
    return this.#policy.tier;
  }

  /** Of the latest frames at this tier. NaN before the first. */
  get meanFrameMs(): number {
    return this.#recent.sum / this.#recent.count;
  }

  /** No tier's cap is under the page's pixel ratio, so no change can make its canvas smaller. */
  get hasNoRoom(): boolean {
    return (
      this.#policy.resolutionScale === undefined &&
      TIERS.every((tier) => (qualityAt(this.setup.model, tier).pixelRatioCap ?? Infinity) >= this.pixelRatio)
    );
  }

  /** Ends only when the page's methods reject. Whoever calls it puts the page back. */
  async run(onProgress: () => void = () => {}): Promise<never> {
    // A cap that is in force hides the device's own ratio.
    let index = await changeQuality(this.#page, qualityAt(this.setup.model, 'high'));
    this.pixelRatio = toldPixelRatio(this.#page.context);
    if (this.tier !== 'high' || (this.#policy.resolutionScale ?? 1) !== 1) index = await this.#apply();
    for (;;) {
      const trace = traceOf(this.#page.context);
      if (index >= trace.length) {
        onProgress();
        await this.#page.nextBatch();
        continue;
      }
      const change = this.#read(index++);
      if (!change) continue;
      onProgress();
      const pixelsBefore = trace.pixels.at(-1);
      index = await this.#apply();
      change.hasResized = trace.pixels.at(index) !== pixelsBefore;
    }
  }

  /** Returns the change that this frame brings, if any. */
  #read(index: number): DrivenDecision | undefined {
    const { kind, startMs, intervalMs, scriptMs, gpuMs } = traceOf(this.#page.context);
    if (kind[index] === 'suspended' || (kind[index] === 'pause' && this.setup.skipsPauses)) return undefined;
    const frameMs = intervalMs.at(index)!;
    this.atTierMs += frameMs;
    this.#recent.add(frameMs);
    const decision = this.#policy.frame(frameMs, Math.max(scriptMs.at(index)!, gpuMs.at(index) || 0));
    if (!decision) return undefined;
    const timed = { ...decision, atMs: startMs.at(index)! + frameMs };
    this.decisions.push(timed);
    if (decision.kind !== 'change') return undefined;
    this.changes++;
    this.atTierMs = 0;
    this.#recent.clear();
    this.reversals.add(timed.atMs, TIERS.indexOf(decision.to) > TIERS.indexOf(decision.from));
    return timed;
  }

  #apply(): Promise<number> {
    const { model } = this.setup;
    const { tier, resolutionScale } = this.#policy;
    const quality = qualityAt(model, tier);
    if (resolutionScale !== undefined) {
      const cap = this.pixelRatio * resolutionScale;
      quality.pixelRatioCap = Math.min(Math.max(cap, CAP_RANGE[0]), CAP_RANGE[1]);
    }
    return changeQuality(this.#page, quality);
  }
}
