import { batch, computed, type ReadonlySignal, signal } from '@preact/signals';
import { createContext } from 'preact';
import { useContext } from 'preact/hooks';
import type { Hitch } from '../../analysis/hitch.ts';
import { isAfterLoading, loadingEndsAtMs } from '../../analysis/loading.ts';
import type { TimeRange } from '../../analysis/pacing.ts';
import type { Thresholds } from '../../analysis/thresholds.ts';
import type { Capture } from '../../capture/capture.ts';
import type { Context, Program, RecordedDocument, Texture } from '../../capture/model.ts';
import { extentOf, overlaps } from './ranges.ts';
import type { Snapshot } from './snapshot.ts';
import { Viewport } from './viewport.ts';

export type PaneId = 'findings' | 'hitches' | 'statistics' | 'log';

export type LogFocus =
  | { on: 'program'; program: Program }
  | { on: 'texture'; texture: Texture }
  | { on: 'frames'; firstNumber: number; lastNumber: number };

/** One context as the user is looking at it. Each context keeps its own range, zoom and selection. */
export class Scope {
  readonly context: Context;
  readonly #snapshot: ReadonlySignal<Snapshot>;
  readonly #thresholds: ReadonlySignal<Thresholds>;

  /** Filters every view. */
  readonly range = signal<TimeRange | null>(null);
  readonly viewport = new Viewport(computed(() => extentOf(this.document)));
  readonly logFocus = signal<LogFocus | null>(null);
  /** Latest first. Of the panes that share a column, the latest shows. */
  readonly paneHistory = signal<readonly PaneId[]>([]);
  /** A hitch is replaced whenever it is explained anew, so it is known by its frame. */
  readonly #selectedFrameIndex = signal<number | 'none' | 'automatic'>('automatic');

  readonly #captureHitches = computed(() => this.#snapshot.value.hitches);
  /** The contexts of a document share its frames, so a hitch in one holds up all. */
  readonly allHitches = computed(() =>
    this.#captureHitches.value.filter(({ documentIndex }) => documentIndex === this.context.document.index),
  );
  readonly hitches = computed(() => {
    const range = this.range.value;
    return this.allHitches.value.filter(
      ({ startMs, durationMs }) => !range || overlaps(range, startMs, startMs + durationMs),
    );
  });
  readonly loadingEndsAtMs = computed(() => {
    void this.#snapshot.value;
    return loadingEndsAtMs(this.context, this.#thresholds.value);
  });
  /** It was running before the recorder arrived, so no part of the recording is loading. */
  readonly wasAlreadyLoaded = computed(() =>
    isAfterLoading(this.context, extentOf(this.document).startMs - 1, this.#thresholds.value),
  );
  readonly hitchesByPhase = computed(() => {
    // `isAfterLoading` depends on these, but reads no signal.
    void [this.loadingEndsAtMs.value, this.wasAlreadyLoaded.value];
    const { contexts } = this.#snapshot.peek().capture;
    const thresholds = this.#thresholds.value;
    const phases = { playing: [] as Hitch[], loading: [] as Hitch[] };
    for (const hitch of this.hitches.value) {
      const isPlaying = isAfterLoading(
        contexts[hitch.contextIndex] ?? this.context,
        hitch.startMs,
        thresholds,
      );
      phases[isPlaying ? 'playing' : 'loading'].push(hitch);
    }
    return phases;
  });
  /** Until the user picks one, the first after loading that has an explanation. */
  readonly selectedHitch = computed(() => {
    const selected = this.#selectedFrameIndex.value;
    if (selected === 'none') return undefined;
    const { playing } = this.hitchesByPhase.value;
    const picked = this.hitches.value.find(({ frameIndex }) => frameIndex === selected);
    return picked ?? playing.find(({ cause }) => cause !== 'unknown') ?? playing[0];
  });

  /** The latest. */
  readonly inspection = computed(() => {
    void this.#snapshot.value;
    return this.context.inspections.at(-1);
  });

  constructor(context: Context, snapshot: ReadonlySignal<Snapshot>, thresholds: ReadonlySignal<Thresholds>) {
    this.context = context;
    this.#snapshot = snapshot;
    this.#thresholds = thresholds;
  }

  /** The model grows in place, so reading this or `document` subscribes to every batch. */
  get capture(): Capture {
    return this.#snapshot.value.capture;
  }

  get document(): RecordedDocument {
    void this.#snapshot.value;
    return this.context.document;
  }

  showPane(id: PaneId): void {
    this.paneHistory.value = [id, ...this.paneHistory.value.filter((other) => other !== id)];
  }

  /** Opens it in the list and brings it into view on the chart. */
  selectHitch(hitch: Hitch): void {
    batch(() => {
      if (!this.hitches.value.includes(hitch)) this.range.value = null;
      this.#selectedFrameIndex.value = hitch.frameIndex;
      this.viewport.reveal(hitch.startMs);
      this.showPane('hitches');
    });
  }

  deselectHitch(): void {
    this.#selectedFrameIndex.value = 'none';
  }

  showInLog(focus: LogFocus): void {
    batch(() => {
      this.logFocus.value = focus;
      this.showPane('log');
    });
  }
}

export const ScopeContext = createContext<Scope | null>(null);

export function useScope(): Scope {
  return useContext(ScopeContext)!;
}
