import type { RecordedDocument } from '../capture/model.ts';
import { frameIndexAt } from '../capture/timeline.ts';
import { isPaced } from './frame-length.ts';
import { largest, sum } from './statistics.ts';

/** As fine as Chromium's clock. */
const BUCKETS_PER_MS = 10;
const COMMON_REFRESH_RATES_HZ = [60, 75, 90, 100, 120, 144, 165, 240];
/** Between the refresh multiples of 120 and 60 Hz, so that jitter doesn't split one peak over two bins. */
const HISTOGRAM_EDGES_MS = [0, 12, 21, 29, 42, 58, 100, 250];

export const ONE_PERCENT_LOW_DEFINITION = 'the frame rate over the slowest 1% of frames';

export interface TimeRange {
  startMs: number;
  endMs: number;
}

/** Of the intervals between frames while a loop ran. We see callbacks, not presentation. */
export interface Pacing {
  frames: number;
  durationMs: number;
  p50Ms: number;
  p90Ms: number;
  p95Ms: number;
  p99Ms: number;
  worstMs: number;
  onePercentLowFps: number;
  /** Inferred from the quicker intervals. A page that never beats 60 Hz is taken to be on a 60 Hz display. */
  refreshHz: number;
  missedRefreshes: number;
  hitchesPerMinute: number;
  /** `toMs` is null for the last bin. */
  histogram: { fromMs: number; toMs: number | null; frames: number }[];
}

/** Counts a document's frame intervals as they arrive. With a range, only those that start in it. */
export class PacingMeter {
  readonly #document: RecordedDocument;
  readonly #range: TimeRange;
  readonly #framesByBucket = new Map<number, number>();
  #nextIndex: number;

  constructor(document: RecordedDocument, range: TimeRange = { startMs: -Infinity, endMs: Infinity }) {
    this.#document = document;
    this.#range = range;
    this.#nextIndex = Math.max(0, frameIndexAt(document.frames, range.startMs));
  }

  /** Null where no loop has run, as on a page that draws on demand. */
  read(hitchCount: number): Pacing | null {
    this.#countNewFrames();
    const buckets = [...this.#framesByBucket]
      .map(([bucket, frames]) => ({ intervalMs: bucket / BUCKETS_PER_MS, frames }))
      .sort((a, b) => a.intervalMs - b.intervalMs);
    const frames = sum(buckets, (bucket) => bucket.frames);
    const durationMs = sum(buckets, (bucket) => bucket.frames * bucket.intervalMs);
    if (durationMs === 0) return null;

    const percentileMs = (share: number): number => {
      let seen = 0;
      return buckets.find((bucket) => (seen += bucket.frames) >= Math.ceil(frames * share))!.intervalMs;
    };
    const slowFrames = Math.ceil(frames / 100);
    let wanted = slowFrames;
    const slowMs = sum(buckets.toReversed(), (bucket) => {
      const taken = Math.min(wanted, bucket.frames);
      wanted -= taken;
      return taken * bucket.intervalMs;
    });
    const quickMs = percentileMs(0.4);
    const refreshHz = largest(COMMON_REFRESH_RATES_HZ, (rateHz) => -Math.abs(1000 / rateHz - quickMs))!;
    return {
      frames,
      durationMs,
      p50Ms: percentileMs(0.5),
      p90Ms: percentileMs(0.9),
      p95Ms: percentileMs(0.95),
      p99Ms: percentileMs(0.99),
      worstMs: percentileMs(1),
      onePercentLowFps: (1000 * slowFrames) / slowMs,
      refreshHz,
      missedRefreshes: sum(
        buckets,
        (bucket) => bucket.frames * Math.max(0, Math.round((bucket.intervalMs * refreshHz) / 1000) - 1),
      ),
      hitchesPerMinute: (hitchCount * 60_000) / durationMs,
      histogram: HISTOGRAM_EDGES_MS.map((fromMs, index) => {
        const toMs = HISTOGRAM_EDGES_MS[index + 1] ?? null;
        const inBin = buckets.filter(
          ({ intervalMs }) => intervalMs >= fromMs && intervalMs < (toMs ?? Infinity),
        );
        return { fromMs, toMs, frames: sum(inBin, (bucket) => bucket.frames) };
      }),
    };
  }

  #countNewFrames(): void {
    const { frames } = this.#document;
    for (; this.#nextIndex < frames.length; this.#nextIndex++) {
      const { startMs, intervalMs } = frames[this.#nextIndex]!;
      if (startMs >= this.#range.endMs) return;
      if (!isPaced(frames, this.#nextIndex)) continue;
      const bucket = Math.round(intervalMs * BUCKETS_PER_MS);
      this.#framesByBucket.set(bucket, (this.#framesByBucket.get(bucket) ?? 0) + 1);
    }
  }
}
