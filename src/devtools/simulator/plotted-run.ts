import type { TimeRange } from '../../analysis/pacing.ts';
import { NumberColumn } from '../../capture/number-column.ts';
import { firstIndexWhere } from '../../capture/timeline.ts';
import { type Gauge, POLICIES } from '../../tiers/catalogue.ts';
import { type Setup, Simulation } from '../../tiers/simulation.ts';
import type { Tier } from '../../tiers/tiers.ts';
import type { Trace } from '../../tiers/trace.ts';
import { GAP, MaxPyramid } from '../chart/max-pyramid.ts';

/** Reading a percentile sorts its window, so the chart asks for it only in every few frames. */
const FRAMES_PER_READING = 6;

export interface Sample {
  /** The longest; `GAP` where there is none. */
  recordedMs: number;
  modelledMs: number;
  /** The worst, on the gauge's scale. */
  statisticMs: number;
}

/** As fine as the chart shows. Unrounded times take four times the memory. */
function rounded(timeMs: number): number {
  return Math.round(timeMs * 10) / 10;
}

/** A simulation, with what the chart needs of each of its frames. */
export class PlottedRun {
  readonly simulation: Simulation;
  readonly gauge: Gauge;
  readonly #startMs = new NumberColumn();
  readonly #recordedMs = new MaxPyramid();
  readonly #modelledMs = new MaxPyramid();
  readonly #statisticMs = new MaxPyramid();

  constructor(trace: Trace, setup: Setup) {
    const framesPerReading = setup.policy === 'percentile' ? FRAMES_PER_READING : 1;
    let readingMs = NaN;
    this.simulation = new Simulation(trace, setup, (startMs, lengthMs, isModelled, policy, decision) => {
      const isDue = this.#startMs.length % framesPerReading === 0 || decision;
      if (isDue) readingMs = this.gauge.toMs(decision?.statistic ?? policy.statistic);
      this.#startMs.push(rounded(startMs));
      this.#recordedMs.push(isModelled ? GAP : rounded(lengthMs));
      this.#modelledMs.push(isModelled ? rounded(lengthMs) : GAP);
      this.#statisticMs.push(Number.isNaN(readingMs) ? GAP : rounded(readingMs));
    });
    this.gauge = POLICIES[setup.policy].gauge(setup.parameters, this.simulation.refreshHz);
  }

  /** Of the frames that a range touches. */
  sample({ startMs, endMs }: TimeRange): Sample {
    const end = firstIndexWhere(this.#startMs, (atMs) => atMs >= endMs);
    let first = firstIndexWhere(this.#startMs, (atMs) => atMs > startMs);
    const earlierMs = Math.max(this.#recordedMs.at(first - 1), this.#modelledMs.at(first - 1));
    if (first > 0 && this.#startMs.at(first - 1)! + earlierMs > startMs) first--;
    return {
      recordedMs: this.#recordedMs.max(first, end),
      modelledMs: this.#modelledMs.max(first, end),
      statisticMs: this.#statisticMs.max(first, end),
    };
  }

  tierAt(atMs: number): Tier {
    const { changes, setup } = this.simulation;
    return changes[firstIndexWhere(changes, (change) => change.atMs > atMs) - 1]?.to ?? setup.start;
  }
}
