import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { TimeRange } from '../../analysis/pacing.ts';
import { clamp, spanMs } from './ranges.ts';

/** Long enough to look up from the page and still find the hitch on the chart. */
const LIVE_SPAN_MS = 10_000;
/** A few frames. */
const MIN_SPAN_MS = 100;

/** The stretch of time that the chart shows. */
export class Viewport {
  readonly extent: ReadonlySignal<TimeRange>;
  readonly #view = signal<'live' | 'all' | TimeRange>('live');
  readonly #liveSpanMs = signal(LIVE_SPAN_MS);
  readonly #held = signal<TimeRange | null>(null);

  readonly isLive = computed(() => this.#view.value === 'live');
  readonly isFitted = computed(() => this.#view.value === 'all');
  readonly visible = computed((): TimeRange => {
    const view = this.#view.value;
    if (typeof view === 'object') return view;
    const wantedMs = view === 'live' ? this.#liveSpanMs.value : spanMs(this.extent.value);
    return this.#held.value ?? this.#within(Infinity, wantedMs);
  });

  constructor(extent: ReadonlySignal<TimeRange>) {
    this.extent = extent;
  }

  goLive(): void {
    this.#liveSpanMs.value = LIVE_SPAN_MS;
    this.#view.value = 'live';
  }

  fitAll(): void {
    this.#view.value = 'all';
  }

  /** Stops following new frames. */
  freeze(): void {
    this.#view.value = this.visible.value;
  }

  /** Stops following for a moment, so that a mark doesn't slide from under the pointer. */
  hold(isHeld: boolean): void {
    this.#held.value = isHeld ? this.visible.value : null;
  }

  /** A factor under 1 zooms in. With no time to keep in place, a live chart stays live. */
  zoom(factor: number, anchorMs?: number): void {
    const visible = this.visible.value;
    const newSpanMs = this.#allowedSpanMs(spanMs(visible) * factor);
    if (anchorMs === undefined && this.isLive.value) {
      this.#liveSpanMs.value = newSpanMs;
      return;
    }
    const keptMs = anchorMs ?? (visible.startMs + visible.endMs) / 2;
    const startMs = keptMs - ((keptMs - visible.startMs) * newSpanMs) / spanMs(visible);
    this.#view.value = this.#within(startMs, newSpanMs);
  }

  pan(byMs: number): void {
    const visible = this.visible.value;
    this.#view.value = this.#within(visible.startMs + byMs, spanMs(visible));
  }

  reveal(atMs: number): void {
    const { startMs, endMs } = this.visible.value;
    if (atMs < startMs || atMs > endMs) this.pan(atMs - (startMs + endMs) / 2);
  }

  #allowedSpanMs(wantedMs: number): number {
    return clamp(wantedMs, MIN_SPAN_MS, Math.max(LIVE_SPAN_MS, spanMs(this.extent.value)));
  }

  #within(wantedStartMs: number, wantedSpanMs: number): TimeRange {
    const extent = this.extent.value;
    const allowedMs = this.#allowedSpanMs(wantedSpanMs);
    const startMs = clamp(wantedStartMs, extent.startMs, extent.endMs - allowedMs);
    return { startMs, endMs: startMs + allowedMs };
  }
}
