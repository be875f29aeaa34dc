import { addCounters, type Counters, UNKNOWN_GPU_MS, WORK_COUNTERS } from '../../capture/tables.ts';
import type { CallRing } from './call-ring.ts';
import type { FrameTiming } from './frame-clock.ts';
import type { GpuSpan } from './gpu-timer.ts';
import type { Journal } from './journal.ts';

/** Single calls are kept around frames this long and twice the usual: wider than any default hitch. */
const LONG_FRAME_MS = 30;
const MAX_LONG_FRAMES_LOGGED = 50;
/** The long frame, and the two before it where a first draw may sit. */
const FRAMES_LOGGED = 3;
/** Keeps the cost of logging a hitch near a millisecond, so that it causes no second one. */
const MAX_CALLS_LOGGED_AT_HITCH = 2000;
const MAX_CALLS_LOGGED_ON_REQUEST = 40_000;

/** What a context did in one stretch of script. */
export interface Stretch {
  contextId: number;
  counters: Counters;
  gpuSpans: GpuSpan[];
  /** The frame's stretch before it. */
  earlier: Stretch | undefined;
}

/** Microseconds are finer than any browser's clock, and print far shorter than raw doubles. */
export function roundMs(timeMs: number): number {
  return Math.round(timeMs * 1000) / 1000;
}

/** One for each context, in the order that they began. */
function workOf(frame: FrameTiming): Stretch[] {
  const byContext = new Map<number, Stretch>();
  for (let stretch = frame.latestStretch; stretch; stretch = stretch.earlier) {
    const later = byContext.get(stretch.contextId);
    if (later) {
      addCounters(stretch.counters, later.counters);
      stretch.gpuSpans = [...stretch.gpuSpans, ...later.gpuSpans];
      byContext.delete(stretch.contextId);
    }
    byContext.set(stretch.contextId, stretch);
  }
  return [...byContext.values()].reverse();
}

function isAwaitingGpu(frame: FrameTiming): boolean {
  for (let stretch = frame.latestStretch; stretch; stretch = stretch.earlier)
    for (const span of stretch.gpuSpans) if (span.isPending) return true;
  return false;
}

/**
 * Holds each frame until its GPU time is known, then turns it into rows. Code that runs once a frame finds
 * the caches cold every time, so all that can wait is left to `takeRows`.
 */
export class FrameQueue {
  readonly #ring: CallRing;
  readonly #journal: Journal;
  readonly #ended: FrameTiming[] = [];
  /** A ring of the latest frames that made calls. */
  readonly #latestWithCalls: FrameTiming[] = [];
  #framesWithCalls = 0;
  #lastLoggedNumber = 0;
  #usualStallMs = 16;
  #longFramesLogged = 0;

  constructor(ring: CallRing, journal: Journal) {
    this.#ring = ring;
    this.#journal = journal;
  }

  get isEmpty(): boolean {
    return this.#ended.length === 0;
  }

  /** True if the frame was long. */
  endFrame(frame: FrameTiming): boolean {
    this.#ended.push(frame);
    if (frame.endCall !== frame.firstCall)
      this.#latestWithCalls[this.#framesWithCalls++ % FRAMES_LOGGED] = frame;
    const isLong = frame.stallMs > LONG_FRAME_MS && frame.stallMs > 2 * this.#usualStallMs;
    // Follows a new pace within a second, and is barely moved by one spike.
    this.#usualStallMs =
      frame.stallMs > this.#usualStallMs ? this.#usualStallMs * 1.1 + 0.1 : this.#usualStallMs * 0.9;
    if (isLong && frame.number > FRAMES_LOGGED && this.#longFramesLogged++ < MAX_LONG_FRAMES_LOGGED)
      this.#logCalls(this.#lastLoggedNumber, MAX_CALLS_LOGGED_AT_HITCH);
    return isLong;
  }

  logLatestCalls(): void {
    this.#logCalls(0, MAX_CALLS_LOGGED_ON_REQUEST);
  }

  /** Frames leave in order. With `isFinal`, GPU times that are still to come are given up. */
  takeRows(isFinal: boolean): { frames: number[]; work: number[] } {
    const waitingIndex = isFinal ? -1 : this.#ended.findIndex(isAwaitingGpu);
    const frames: number[] = [];
    const work: number[] = [];
    for (const frame of this.#ended.splice(0, waitingIndex < 0 ? Infinity : waitingIndex)) {
      const { number, startMs, intervalMs, scriptMs, stallMs, flags, latestStretch } = frame;
      frames.push(number, roundMs(startMs), roundMs(intervalMs), roundMs(scriptMs), roundMs(stallMs), flags);
      for (const { contextId, counters, gpuSpans } of latestStretch && !latestStretch.earlier
        ? [latestStretch]
        : workOf(frame)) {
        let gpuMs = 0;
        for (const span of gpuSpans) gpuMs += span.gpuMs ?? NaN;
        work.push(number, contextId, Number.isNaN(gpuMs) ? UNKNOWN_GPU_MS : roundMs(gpuMs));
        for (const counter of WORK_COUNTERS) work.push(roundMs(counters[counter]) || 0);
      }
      frame.latestStretch = undefined;
    }
    return { frames, work };
  }

  #logCalls(afterNumber: number, maxCalls: number): void {
    for (const { number, firstCall, endCall } of this.#latestWithCalls.toSorted(
      (a, b) => a.number - b.number,
    )) {
      if (number <= afterNumber) continue;
      this.#lastLoggedNumber = number;
      this.#journal.write({
        type: 'callLog',
        frameNumber: number,
        ...this.#ring.read(firstCall, endCall, maxCalls),
      });
    }
  }
}
