import type { TimeRange } from '../analysis/pacing.ts';
import { NumberColumn } from '../capture/number-column.ts';
import { firstIndexWhere } from '../capture/timeline.ts';
import type { Tier } from './tiers.ts';

/**
 * - `paced`: the app was waiting for the next frame
 * - `hitch`: paced, and far longer than its neighbours, so fewer pixels would not have helped
 * - `pause`: the app asked for no frame after this one, so most of its interval is idle
 * - `suspended`: hidden, in the debugger or being inspected
 */
export type FrameKind = 'paced' | 'hitch' | 'pause' | 'suspended';

export interface TraceFrame {
  startMs: number;
  intervalMs: number;
  scriptMs: number;
  /** NaN where it is unknown. */
  gpuMs: number;
  /** Of the canvas as it was. */
  pixels: number;
  /** The share of each side that the app's own controller had left. */
  appScale: number;
  kind: Exclude<FrameKind, 'hitch'>;
}

/** Above 2, since one missed refresh is how load shows under vsync. */
const HITCH_RATIO = 2.5;
/** This many in a row are the new usual. */
const MAX_HITCH_RUN = 3;
/** Enough frames to average out whole refreshes. */
const USUAL_FRAMES = 16;

/** The frames that policies run on, a column for each field. It only grows. */
export class Trace {
  /** `list`: bare frame times, which are replayed as they are whatever the tier. */
  readonly source: 'capture' | 'synthetic' | 'list';
  readonly startMs = new NumberColumn();
  readonly intervalMs = new NumberColumn();
  readonly scriptMs = new NumberColumn();
  readonly gpuMs = new NumberColumn();
  readonly pixels = new NumberColumn();
  readonly appScale = new NumberColumn();
  readonly kind: FrameKind[] = [];
  /** The running mean of the paced intervals. */
  readonly usualMs = new NumberColumn();
  readonly counts: Record<FrameKind, number> = { paced: 0, hitch: 0, pause: 0, suspended: 0 };
  hasGpuTime = false;
  refreshHz = 60;
  /** Null where only the user can say. */
  tier: Tier | null = null;
  /** What building all the page's programs took. Null where none was timed. */
  compileMs: number | null = null;
  #usualMs = NaN;
  #hitchRun = 0;

  constructor(source: Trace['source']) {
    this.source = source;
  }

  get length(): number {
    return this.startMs.length;
  }

  get range(): TimeRange {
    return {
      startMs: this.startMs.at(0) ?? 0,
      endMs: (this.startMs.at(-1) ?? 0) + (this.intervalMs.at(-1) ?? 0),
    };
  }

  /** A copy of the frames that start in a range. */
  within({ startMs, endMs }: TimeRange): Trace {
    const { refreshHz, tier, compileMs } = this;
    const part = Object.assign(new Trace(this.source), { refreshHz, tier, compileMs });
    const end = firstIndexWhere(this.startMs, (atMs) => atMs >= endMs);
    for (let index = firstIndexWhere(this.startMs, (atMs) => atMs >= startMs); index < end; index++) {
      const kind = this.kind[index]!;
      part.add({
        startMs: this.startMs.at(index)!,
        intervalMs: this.intervalMs.at(index)!,
        scriptMs: this.scriptMs.at(index)!,
        gpuMs: this.gpuMs.at(index)!,
        pixels: this.pixels.at(index)!,
        appScale: this.appScale.at(index)!,
        kind: kind === 'hitch' ? 'paced' : kind,
      });
    }
    return part;
  }

  add(frame: TraceFrame): void {
    if (frame.pixels !== this.pixels.at(-1)) this.#usualMs = NaN;
    const kind = frame.kind === 'paced' && this.#isHitch(frame.intervalMs) ? 'hitch' : frame.kind;
    this.startMs.push(frame.startMs);
    this.intervalMs.push(frame.intervalMs);
    this.scriptMs.push(frame.scriptMs);
    this.gpuMs.push(frame.gpuMs);
    this.pixels.push(frame.pixels);
    this.appScale.push(frame.appScale);
    this.kind.push(kind);
    this.usualMs.push(this.#usualMs);
    this.counts[kind]++;
    this.hasGpuTime ||= frame.gpuMs > 0;
  }

  #isHitch(intervalMs: number): boolean {
    const ratio = intervalMs / this.#usualMs;
    this.#hitchRun = ratio > HITCH_RATIO ? this.#hitchRun + 1 : 0;
    if (this.#hitchRun > 0 && this.#hitchRun < MAX_HITCH_RUN) return true;
    const isAlike = ratio <= HITCH_RATIO && ratio >= 1 / HITCH_RATIO;
    this.#usualMs = isAlike ? this.#usualMs + (intervalMs - this.#usualMs) / USUAL_FRAMES : intervalMs;
    return false;
  }
}
