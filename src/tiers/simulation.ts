/**
 * Runs one policy over a trace.
 *
 * While the policy is at the resolution that was recorded, it gets the recorded frames. At any other, the
 * trace says how heavy the scene was at each moment, and the cost model makes frames of it: more where they
 * are quicker, fewer where they are slower. So simulated time stays on the trace's own clock.
 *
 * Hitches keep their length. Suspended frames are left out. A pause is handed over as one long interval,
 * as a controller in the app would see it, unless the setup skips pauses.
 */
import { POLICIES, type PolicyName } from './catalogue.ts';
import {
  changeCostMs,
  type CostModel,
  DEFAULT_COST_MODEL,
  modelWorkMs,
  pixelFactor,
  pixelRatioAt,
} from './cost-model.ts';
import type { Values } from './parameters.ts';
import type { Decision, Policy } from './policies/policy.ts';
import { Reversals } from './reversals.ts';
import { type Tier, TIERS } from './tiers.ts';
import type { Trace } from './trace.ts';
import { Vsync } from './vsync.ts';

/** Intervals jitter around the refresh, so a frame is over budget only by more than this. */
export const BUDGET_SLACK = 1.2;
/** Longer than any default policy waits between changes. */
export const SETTLED_AFTER_MS = 5000;
/** Canvas sizes are rounded, so ratios this close are the same resolution. */
const SAME_PIXELS = 0.01;

export interface Conditions {
  start: Tier;
  /** Null takes a capture to have been recorded at `start`. */
  recordedAt: Tier | null;
  /** What every policy is scored against, whatever its own target. */
  budgetMs: number;
  skipsPauses: boolean;
  model: CostModel;
}

export interface Setup extends Conditions {
  policy: PolicyName;
  parameters: Values;
}

export const DEFAULT_CONDITIONS: Conditions = {
  start: 'high',
  recordedAt: null,
  budgetMs: 16.7,
  skipsPauses: false,
  model: DEFAULT_COST_MODEL,
};

export function defaultSetup(policy: PolicyName): Setup {
  return { ...DEFAULT_CONDITIONS, policy, parameters: POLICIES[policy].defaults };
}

export interface TimedDecision extends Decision {
  /** The end of the frame that decided it. */
  atMs: number;
  /** What the model adds to the next frame for a change. */
  costMs: number;
}

export interface Scores {
  /** Without suspended time. */
  durationMs: number;
  /** Spent in frames that were over budget. */
  overBudgetMs: number;
  tierMs: Record<Tier, number>;
  changes: number;
  reversals: number;
  /** Until the last change. Null if the trace ends too soon after it to tell. */
  settleMs: number | null;
}

/** Hears of each simulated frame once the policy has. For a pause, `lengthMs` is its work alone. */
export type FrameListener = (
  startMs: number,
  lengthMs: number,
  isModelled: boolean,
  policy: Policy,
  decision?: Decision | null,
) => void;

export class Simulation {
  readonly trace: Trace;
  readonly setup: Setup;
  readonly refreshHz: number;
  readonly decisions: TimedDecision[] = [];
  readonly changes: TimedDecision[] = [];
  readonly reversals = new Reversals();
  /** Of the trace. */
  framesRead = 0;
  stepsDown = 0;
  readonly #policy: Policy;
  readonly #vsync: Vsync;
  readonly #onFrame: FrameListener | undefined;
  readonly #visited: Set<Tier>;
  readonly #recordedScale: number;
  /** Before the current tier. */
  readonly #tierMs: Record<Tier, number> = { low: 0, medium: 0, high: 0 };
  #atTierMs = 0;
  #overBudgetMs = 0;
  #nowMs = -Infinity;
  #owedMs = 0;
  /** The current tier's pixels, over those of the recorded tier. */
  #tierPixels: number;

  constructor(trace: Trace, setup: Setup, onFrame?: FrameListener) {
    this.trace = trace;
    this.setup = setup;
    this.refreshHz = setup.model.refreshHz ?? trace.refreshHz;
    this.#vsync = new Vsync(this.refreshHz);
    this.#onFrame = onFrame;
    this.#visited = new Set([setup.start]);
    const policyAt = (tier: Tier): Policy => POLICIES[setup.policy].create(tier, setup.parameters);
    this.#policy = policyAt(setup.start);
    this.#recordedScale = this.#scaleOf(policyAt(trace.tier ?? setup.recordedAt ?? setup.start));
    this.#tierPixels = (this.#scaleOf(this.#policy) / this.#recordedScale) ** 2;
  }

  get tier(): Tier {
    return this.#policy.tier;
  }

  get scores(): Scores {
    const tierMs = { ...this.#tierMs, [this.tier]: this.#tierMs[this.tier] + this.#atTierMs };
    const last = this.changes.at(-1);
    return {
      durationMs: tierMs.low + tierMs.medium + tierMs.high,
      overBudgetMs: this.#overBudgetMs,
      tierMs,
      changes: this.changes.length,
      reversals: this.reversals.timesMs.length,
      settleMs: !last ? 0 : this.#atTierMs >= SETTLED_AFTER_MS ? last.atMs - this.trace.range.startMs : null,
    };
  }

  /** Goes on from where it stopped, to the trace's end or to that index. */
  advance(untilIndex = Infinity): this {
    const endIndex = Math.min(untilIndex, this.trace.length);
    while (this.framesRead < endIndex) this.#read(this.framesRead++);
    return this;
  }

  #read(index: number): void {
    const { trace } = this;
    const kind = trace.kind[index]!;
    if (kind === 'suspended') return;
    const startMs = trace.startMs.at(index)!;
    const intervalMs = trace.intervalMs.at(index)!;
    const endMs = startMs + intervalMs;
    // Simulated frames may lag by part of a frame. More than that is a gap in the recording.
    if (this.#nowMs < startMs && (kind === 'pause' || !this.#follows(index))) this.#nowMs = startMs;
    for (let isFirst = true; ; isFirst = false) {
      const ratio = trace.source === 'list' ? 1 : this.#tierPixels / trace.appScale.at(index)! ** 2;
      const isRescaled = Math.abs(ratio - 1) > SAME_PIXELS;
      const factor = isRescaled ? pixelFactor(this.setup.model, trace.pixels.at(index)!, ratio) : 1;
      const busyMs =
        Math.max(trace.scriptMs.at(index)!, (trace.gpuMs.at(index) || 0) * factor) + this.#owedMs;
      if (kind === 'pause') return this.#pause(Math.max(intervalMs, busyMs), busyMs, isRescaled);
      const isModelled = isRescaled && kind === 'paced';
      const workMs = isModelled
        ? modelWorkMs(this.setup.model, trace, index, ratio, this.#vsync.refreshMs)
        : intervalMs;
      // Slower frames have used up this one's time, or too little of it is left for another.
      const isSpent = isFirst
        ? kind === 'paced' && this.#nowMs >= endMs && this.#nowMs > startMs
        : !isModelled || this.#nowMs + Math.max(workMs, this.#vsync.refreshMs) / 2 >= endMs;
      if (isSpent) return;
      const isChanged = isModelled || this.#owedMs > 0;
      const frameMs = isChanged ? this.#vsync.intervalMs(workMs + this.#owedMs) : intervalMs;
      this.#play(frameMs, busyMs, frameMs, isChanged);
      if (!isModelled) return;
    }
  }

  #follows(index: number): boolean {
    const { kind, startMs, intervalMs } = this.trace;
    if (index === 0 || kind[index - 1] === 'suspended') return false;
    return startMs.at(index)! - startMs.at(index - 1)! - intervalMs.at(index - 1)! < 1;
  }

  #pause(intervalMs: number, busyMs: number, isModelled: boolean): void {
    if (!this.setup.skipsPauses) return this.#play(intervalMs, busyMs, busyMs, isModelled);
    this.#pass(intervalMs, busyMs);
    this.#onFrame?.(this.#nowMs - intervalMs, busyMs, isModelled, this.#policy);
  }

  #pass(intervalMs: number, lengthMs: number): void {
    this.#owedMs = 0;
    this.#nowMs += intervalMs;
    this.#atTierMs += intervalMs;
    if (lengthMs > this.setup.budgetMs * BUDGET_SLACK) this.#overBudgetMs += lengthMs;
  }

  #play(intervalMs: number, busyMs: number, lengthMs: number, isModelled: boolean): void {
    const startMs = this.#nowMs;
    this.#pass(intervalMs, lengthMs);
    const decision = this.#policy.frame(intervalMs, busyMs);
    this.#onFrame?.(startMs, lengthMs, isModelled, this.#policy, decision);
    if (!decision) return;
    const timed = { atMs: this.#nowMs, ...decision, costMs: 0 };
    this.decisions.push(timed);
    if (decision.kind === 'change') this.#change(timed);
  }

  #change(change: TimedDecision): void {
    const { from, to, atMs } = change;
    const { trace } = this;
    const isUp = TIERS.indexOf(to) > TIERS.indexOf(from);
    this.changes.push(change);
    this.reversals.add(atMs, isUp);
    this.stepsDown += Number(!isUp);
    this.#tierMs[from] += this.#atTierMs;
    this.#atTierMs = 0;
    if (trace.source === 'list') return;
    const earlierPixels = this.#tierPixels;
    this.#tierPixels = (this.#scaleOf(this.#policy) / this.#recordedScale) ** 2;
    const fullPixels = trace.pixels.at(this.framesRead - 1)! / trace.appScale.at(this.framesRead - 1)! ** 2;
    const newPixels = this.#tierPixels === earlierPixels ? 0 : fullPixels * this.#tierPixels;
    const isFirstVisit = !this.#visited.has(to);
    this.#visited.add(to);
    this.#owedMs = change.costMs = changeCostMs(this.setup.model, trace, {
      from,
      to,
      newPixels,
      isFirstVisit,
    });
  }

  #scaleOf({ resolutionScale, tier }: Policy): number {
    return resolutionScale ?? pixelRatioAt(this.setup.model, tier);
  }
}
