import type { CallKind, CaptureEvent } from '../../capture/schema.ts';
import { roundMs } from './frame-queue.ts';
import type { Journal, Summary } from './journal.ts';

/** Quicker calls are only summed. A stack costs some 30 µs, which is noise beside a millisecond. */
const NOTABLE_MS = 1;
/** Enough to keep the GPU process busy after the call has returned. */
const NOTABLE_BYTES = 2 ** 20;

export interface CallTiming {
  method: string;
  startMs: number;
  durationMs: number;
}

export interface CallDetails {
  bytes?: number;
  imageSize?: [width: number, height: number];
  programId?: number;
  shaderId?: number;
  textureId?: number;
  source?: string;
  url?: string;
}

/** Sums one subject's calls, which is how a small cost paid in every frame comes to light. */
class Tally implements Summary {
  readonly subject;
  #lifetimeCalls = 0;
  #lastFrameNumber = -1;
  #sums = { calls: 0, frames: 0, durationMs: 0, bytes: 0 };

  constructor(contextId: number, kind: CallKind, method: string, textureId: number) {
    this.subject = { contextId, kind, method, textureId, source: '', url: '', stackId: 0 };
  }

  /** True at calls 1, 8, 64 and so on: the site sampled last is then most likely the one that repeats. */
  add(frameNumber: number, durationMs: number, bytes: number): boolean {
    const sums = this.#sums;
    sums.calls++;
    sums.durationMs += durationMs;
    sums.bytes += bytes;
    if (frameNumber !== this.#lastFrameNumber) sums.frames++;
    this.#lastFrameNumber = frameNumber;
    const count = ++this.#lifetimeCalls;
    return (count & (count - 1)) === 0 && Math.log2(count) % 3 === 0;
  }

  summarize(): CaptureEvent {
    const sums = this.#sums;
    this.#sums = { calls: 0, frames: 0, durationMs: 0, bytes: 0 };
    return { type: 'tally', ...this.subject, ...sums, durationMs: roundMs(sums.durationMs) };
  }
}

export type Tallies = Map<string, Tally>;

/** Records one context's calls that can block or move much data. */
export class TimedCalls {
  readonly #journal: Journal;
  readonly #contextId: number;
  readonly #tallies: Tallies = new Map();
  /** Any number that differs from one frame to the next. */
  frameNumber = 0;

  constructor(journal: Journal, contextId: number) {
    this.#journal = journal;
    this.#contextId = contextId;
  }

  /** A texture passes its own `tallies`, so that they go when it does. */
  record(kind: CallKind, timing: CallTiming, details: CallDetails, tallies = this.#tallies): void {
    const { method, startMs, durationMs } = timing;
    const { programId = 0, shaderId = 0, textureId = 0, source = '', url = '' } = details;
    const bytes = details.bytes || 0;
    let stackId = 0;
    if (durationMs >= NOTABLE_MS || bytes >= NOTABLE_BYTES) {
      stackId = this.#journal.stackId();
      const subject = { contextId: this.#contextId, kind, method, textureId, source, url, stackId };
      const cost = { atMs: roundMs(startMs), durationMs: roundMs(durationMs), bytes };
      this.#journal.write({
        type: 'call',
        ...subject,
        ...cost,
        imageSize: details.imageSize,
        programId,
        shaderId,
      });
    }
    if (kind === 'compile' || kind === 'allocate') return;
    let tally = tallies.get(method);
    if (!tally) tallies.set(method, (tally = new Tally(this.#contextId, kind, method, textureId)));
    tally.subject.source = source;
    tally.subject.url = url;
    if (tally.add(this.frameNumber, durationMs, bytes))
      tally.subject.stackId = stackId || this.#journal.stackId();
    this.#journal.noteChange(tally);
  }
}
