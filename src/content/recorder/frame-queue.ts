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

interface ContextWork {
  contextId: number;
  counters: Counters;
  gpuSpans: GpuSpan[];
}

interface QueuedFrame {
  timing: FrameTiming;
  work: ContextWork[];
  firstCall: number;
  endCall: number;
  isLogged: boolean;
}

/** Microseconds are finer than any browser's clock, and print far shorter than raw doubles. */
export function roundMs(timeMs: number): number {
  return Math.round(timeMs * 1000) / 1000;
}

/** Holds each frame's work until its GPU time is known, then turns it into rows. */
export class FrameQueue {
  readonly #ring: CallRing;
  readonly #journal: Journal;
  readonly #ended: QueuedFrame[] = [];
  readonly #latestWithCalls: QueuedFrame[] = [];
  #open: QueuedFrame | undefined;
  #committedCall = 0;
  #usualStallMs = 16;
  #longFramesLogged = 0;

  constructor(ring: CallRing, journal: Journal) {
    this.#ring = ring;
    this.#journal = journal;
  }

  get isEmpty(): boolean {
    return this.#ended.length === 0;
  }

  addWork(timing: FrameTiming, contextId: number, counters: Counters, gpuSpans: GpuSpan[]): void {
    const frame = this.#frameFor(timing);
    frame.endCall = this.#committedCall = this.#ring.position;
    const earlier = frame.work.find((work) => work.contextId === contextId);
    if (earlier) {
      addCounters(earlier.counters, counters);
      earlier.gpuSpans.push(...gpuSpans);
    } else frame.work.push({ contextId, counters, gpuSpans });
  }

  /** True if the frame was long. */
  endFrame(timing: FrameTiming): boolean {
    const frame = this.#frameFor(timing);
    this.#open = undefined;
    this.#ended.push(frame);
    if (frame.endCall !== frame.firstCall && this.#latestWithCalls.push(frame) > FRAMES_LOGGED) {
      this.#latestWithCalls.shift();
    }
    const isLong = timing.stallMs > Math.max(LONG_FRAME_MS, 2 * this.#usualStallMs);
    // Follows a new pace within a second, and is barely moved by one spike.
    this.#usualStallMs =
      timing.stallMs > this.#usualStallMs ? this.#usualStallMs * 1.1 + 0.1 : this.#usualStallMs * 0.9;
    if (isLong && timing.number > FRAMES_LOGGED && this.#longFramesLogged++ < MAX_LONG_FRAMES_LOGGED) {
      for (const latest of this.#latestWithCalls)
        if (!latest.isLogged) this.#logCalls(latest, MAX_CALLS_LOGGED_AT_HITCH);
    }
    return isLong;
  }

  logLatestCalls(): void {
    for (const frame of this.#latestWithCalls) this.#logCalls(frame, MAX_CALLS_LOGGED_ON_REQUEST);
  }

  /** Frames leave in order. With `isFinal`, GPU times that are still to come are given up. */
  takeRows(isFinal: boolean): { frames: number[]; work: number[] } {
    const waitingIndex = isFinal
      ? -1
      : this.#ended.findIndex(({ work }) =>
          work.some(({ gpuSpans }) => gpuSpans.some(({ isPending }) => isPending)),
        );
    const frames: number[] = [];
    const work: number[] = [];
    for (const frame of this.#ended.splice(0, waitingIndex < 0 ? Infinity : waitingIndex)) {
      const { number, startMs, intervalMs, scriptMs, stallMs, flags } = frame.timing;
      frames.push(number, roundMs(startMs), roundMs(intervalMs), roundMs(scriptMs), roundMs(stallMs), flags);
      for (const { contextId, counters, gpuSpans } of frame.work) {
        const gpuMs = gpuSpans.reduce((sumMs, span) => sumMs + (span.gpuMs ?? NaN), 0);
        work.push(number, contextId, Number.isNaN(gpuMs) ? UNKNOWN_GPU_MS : roundMs(gpuMs));
        for (const counter of WORK_COUNTERS) work.push(roundMs(counters[counter]) || 0);
      }
    }
    return { frames, work };
  }

  #frameFor(timing: FrameTiming): QueuedFrame {
    const firstCall = this.#committedCall;
    return (this.#open ??= { timing, work: [], firstCall, endCall: firstCall, isLogged: false });
  }

  #logCalls(frame: QueuedFrame, maxCalls: number): void {
    frame.isLogged = true;
    const calls = this.#ring.read(frame.firstCall, frame.endCall, maxCalls);
    this.#journal.write({ type: 'callLog', frameNumber: frame.timing.number, ...calls });
  }
}
