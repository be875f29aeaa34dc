/**
 * Finds frames, whatever drives them.
 *
 * The page's frame callbacks are not wrapped: that would add to its stacks and hide its functions from the
 * browser's own long-frame reports. Two callbacks of ours run before and after them instead, so awaited
 * work falls between the two. WebGL calls in any other task form a *burst*, which ends with the task's
 * script. A burst that draws begins a frame unless a callback loop is setting the pace.
 *
 * Our callbacks go on for a few refreshes after the page's stop. They tell a stall, in which the browser
 * could run no callbacks, from a pause, in which the app wanted none.
 *
 * Limits: frame request ids count in larger steps, and script before a burst's first WebGL call is unseen.
 */
import { FrameFlag } from '../../capture/tables.ts';
import { DEBUGGER_PROBE_ID } from '../page-events.ts';
import { guarded } from './faults.ts';
import type { Stretch } from './frame-queue.ts';
import type { Platform } from './platform.ts';

/** A first draw's stall lands up to three refreshes later. A timer loop slower than this reads as on demand. */
const IDLE_TICKS_UNTIL_REST = 6;
/** Two refreshes without a callback: what a timer loop draws now is not reaching the screen. */
const OVERDUE_TICK_MS = 34;
/** Bursts that go on this long without a callback have a clock of their own, as where a host app drives the page. */
const DEAD_TICK_MS = 1000;
/** Longer than a session's worst hitches. */
const SILENT_SESSION_MS = 5000;
/** A request that follows a cancel this closely replaces it; the app never stopped asking. */
const REPLACED_REQUEST_MS = 2;

/** The GPU process is still busy with an inspector's draws for a few frames after them. */
const INSPECTION_AFTERMATH_MS = 300;

export interface FrameTiming {
  number: number;
  startMs: number;
  intervalMs: number;
  scriptMs: number;
  stallMs: number;
  flags: number;
  /** What the contexts did in it, and its calls' positions in the ring. */
  latestStretch: Stretch | undefined;
  firstCall: number;
  endCall: number;
}

export interface FrameListener {
  /** Frames matter only once the page has a context. */
  readonly hasAny: boolean;
  hasDrawn(): boolean;
  commitWork(frame: FrameTiming): void;
  onTick(): void;
}

/** The window, or a WebXR session. */
export type FrameSource = Pick<Platform, 'requestAnimationFrame' | 'cancelAnimationFrame'>;

export class FrameClock {
  #source: FrameSource;
  /** The WebXR session whose frames these are. */
  session: FrameSource | undefined;
  readonly #platform: Platform;
  readonly #listener: FrameListener;
  readonly #onFrameEnd: (frame: FrameTiming) => void;
  /** The page's requests for the next refresh have ids from the first to the last, less the cancelled ones. */
  #requestCount = 0;
  #firstRequestId = 0;
  #lastRequestId = 0;
  #cancelledIds: Set<number> | undefined;
  #headRequest = 0;
  #tailRequest = 0;
  #isInCallbacks = false;
  #isTickForPage = false;
  #idleTicks = 0;
  #tickStartMs = 0;
  #progressMs = 0;
  #burstStartMs: number | undefined;
  #lastBurstEndMs = 0;
  #cancelledAtMs = -Infinity;
  #isOutOfSight = false;
  #wasSuspended = false;
  #inspectorCount = 0;
  #isProbePending = false;
  #frame: FrameTiming | undefined;
  #hasFrameDrawn = false;
  #frameCount = 0;
  #frameCountAtRest = 0;
  #isStopped = false;

  constructor(platform: Platform, listener: FrameListener, onFrameEnd: (frame: FrameTiming) => void) {
    this.#onFrameEnd = onFrameEnd;
    this.#source = this.#platform = platform;
    this.#listener = listener;
  }

  /** Undefined goes back to the window. */
  followSession(session: FrameSource | undefined): void {
    if (session === this.session || this.#isStopped) return;
    this.cutShort();
    this.#stopTicking();
    this.#requestCount = 0;
    this.session = session;
    this.#source = session ?? this.#platform;
  }

  /** A session that has nothing to draw to keeps its requests, and never runs them. */
  leaveSilentSession(): void {
    if (this.#platform.now() - this.#tickStartMs > SILENT_SESSION_MS) this.followSession(undefined);
  }

  isOwnRequest(id: unknown): boolean {
    return this.#headRequest !== 0 && (id === this.#headRequest || id === this.#tailRequest);
  }

  /** Puts the first of our callbacks before the page's. */
  beforePageRequest(): void {
    if (!this.#headRequest && !this.#isStopped) this.#startTicking();
  }

  /** Moves the second after it. In a callback, it will move there by itself. */
  notePageRequest(id: number): void {
    if (this.#requestCount++ === 0) this.#firstRequestId = id;
    this.#lastRequestId = id;
    if (this.#isInCallbacks || this.#isStopped) return;
    this.#source.cancelAnimationFrame(this.#tailRequest);
    this.#tailRequest = this.#source.requestAnimationFrame(this.#onTail);
    if (this.#platform.now() - this.#cancelledAtMs < REPLACED_REQUEST_MS) this.#flag(FrameFlag.asked);
  }

  notePageCancel(id: unknown): void {
    if (id === DEBUGGER_PROBE_ID) return this.#noteDebuggerProbe();
    const frame = this.#frame;
    const isPending =
      typeof id === 'number' &&
      this.#requestCount > 0 &&
      id >= this.#firstRequestId &&
      id <= this.#lastRequestId;
    if (!isPending || this.#cancelledIds?.has(id)) return;
    (this.#cancelledIds ??= new Set()).add(id);
    if (--this.#requestCount > 0 || this.#isInCallbacks) return;
    if (frame && frame.flags & FrameFlag.asked) {
      frame.flags &= ~FrameFlag.asked;
      this.#cancelledAtMs = this.#platform.now();
    }
  }

  /** Called at a context's first WebGL call since `commitWork`. */
  noteWork(): void {
    if (this.#isInCallbacks || this.#burstStartMs !== undefined) return;
    this.#burstStartMs = this.#platform.now();
    this.#startTicking();
    this.#platform.queueMicrotask(this.#onBurstEnd);
  }

  setOutOfSight(isOutOfSight: boolean): void {
    if (isOutOfSight !== this.#isOutOfSight) this.#flag(FrameFlag.suspended);
    this.#isOutOfSight = isOutOfSight;
  }

  /** Undefined while the page rests. */
  get openFrame(): FrameTiming | undefined {
    return this.#frame;
  }

  get framesSinceRest(): number {
    return this.#frameCount - this.#frameCountAtRest;
  }

  /** Keeps frames out of the pacing statistics until a little after the returned function is called. */
  markInspected(): () => void {
    let isReleased = false;
    this.#inspectorCount++;
    this.#flag(FrameFlag.inspected);
    return () => {
      if (!isReleased) this.#platform.setTimeout(() => this.#inspectorCount--, INSPECTION_AFTERMATH_MS);
      isReleased = true;
    };
  }

  /** A second probe can come before the first one's microtask only while the debugger is holding a script. */
  #noteDebuggerProbe(): void {
    if (!this.#isProbePending) {
      this.#isProbePending = true;
      this.#platform.queueMicrotask(() => (this.#isProbePending = false));
    }
    // Which frame a running script belongs to is known once it has ended.
    else if (this.#isInCallbacks || this.#burstStartMs !== undefined) this.#wasSuspended = true;
    else this.#flag(FrameFlag.suspended);
  }

  /** Ends the open frame now, so that its counts can be sent. */
  cutShort(): void {
    this.#onBurstEnd();
    if (this.#isInCallbacks) this.#endTick();
    if (this.#frame) this.#frame.flags &= ~FrameFlag.asked;
    this.#rest();
  }

  stop(): void {
    this.#isStopped = true;
    this.cutShort();
    this.#stopTicking();
  }

  readonly #onHead = guarded(() => {
    const nowMs = this.#platform.now();
    this.#headRequest = this.#source.requestAnimationFrame(this.#onHead);
    // The last refresh's callbacks have not ended: Firefox goes on with new ones while its debugger holds one.
    if (this.#isInCallbacks) this.#flag(FrameFlag.suspended);
    this.#isInCallbacks = true;
    this.#isTickForPage = this.#requestCount > 0;
    this.#requestCount = 0;
    this.#cancelledIds = undefined;
    this.#tickStartMs = nowMs;
    this.#noteProgress(nowMs);
    this.#listener.onTick();
  });

  readonly #onTail = guarded(() => {
    this.#tailRequest = this.#source.requestAnimationFrame(this.#onTail);
    if (this.#isInCallbacks) this.#endTick();
    if (this.#idleTicks >= IDLE_TICKS_UNTIL_REST && this.#requestCount === 0) {
      this.#rest();
      this.#stopTicking();
      this.followSession(undefined);
    }
  });

  #endTick(): void {
    this.#isInCallbacks = false;
    const hasDrawn = this.#listener.hasDrawn();
    const isFrame = this.#isTickForPage || hasDrawn;
    this.#idleTicks = isFrame ? 0 : this.#idleTicks + 1;
    if (this.#listener.hasAny) this.#endWork(this.#tickStartMs, isFrame, hasDrawn);
  }

  readonly #onBurstEnd = guarded(() => {
    const startMs = this.#burstStartMs;
    if (startMs === undefined) return;
    this.#burstStartMs = undefined;
    const hasDrawn = this.#listener.hasDrawn();
    const isNewFrame = hasDrawn && !this.#joinsOpenFrame(startMs);
    this.#lastBurstEndMs = this.#endWork(startMs, isNewFrame, hasDrawn);
    if (hasDrawn) this.#idleTicks = 0;
  });

  #joinsOpenFrame(burstStartMs: number): boolean {
    if (!this.#frame || (this.#isOutOfSight && !this.session)) return false;
    const sinceTickMs = burstStartMs - this.#tickStartMs;
    const isLooping = burstStartMs - this.#lastBurstEndMs < OVERDUE_TICK_MS;
    if (isLooping && sinceTickMs > DEAD_TICK_MS) {
      if (burstStartMs - this.#frame.startMs > DEAD_TICK_MS / 2) this.#flag(FrameFlag.suspended);
      return false;
    }
    if (this.#frame.flags & FrameFlag.asked) return true;
    // A callback that left its drawing to a task.
    if (!this.#hasFrameDrawn) return this.#frame.startMs === this.#tickStartMs;
    return isLooping && sinceTickMs > OVERDUE_TICK_MS;
  }

  /** Returns the time. */
  #endWork(startMs: number, isNewFrame: boolean, hasDrawn: boolean): number {
    const endMs = this.#platform.now();
    const opensFrame = isNewFrame || !this.#frame;
    const frame = opensFrame ? this.#beginFrame(startMs) : this.#frame!;
    frame.scriptMs += endMs - startMs;
    if (opensFrame && this.#requestCount > 0) frame.flags |= FrameFlag.asked;
    if (this.#wasSuspended || (this.#isOutOfSight && !this.session)) frame.flags |= FrameFlag.suspended;
    if (this.#inspectorCount > 0) frame.flags |= FrameFlag.inspected;
    this.#wasSuspended = false;
    this.#hasFrameDrawn ||= hasDrawn;
    this.#listener.commitWork(frame);
    return endMs;
  }

  #beginFrame(startMs: number): FrameTiming {
    this.#endFrame(startMs);
    this.#hasFrameDrawn = false;
    this.#progressMs = startMs;
    this.#frame = {
      number: ++this.#frameCount,
      startMs,
      intervalMs: 0,
      scriptMs: 0,
      stallMs: 0,
      flags: 0,
      latestStretch: undefined,
      firstCall: 0,
      endCall: 0,
    };
    return this.#frame;
  }

  #endFrame(endMs: number): void {
    const frame = this.#frame;
    if (!frame) return;
    this.#noteProgress(endMs);
    frame.intervalMs = endMs - frame.startMs;
    this.#frame = undefined;
    this.#onFrameEnd(frame);
  }

  #rest(): void {
    this.#frameCountAtRest = this.#frameCount;
    this.#flag(FrameFlag.rested);
    this.#endFrame(this.#platform.now());
  }

  #noteProgress(nowMs: number): void {
    if (this.#frame) this.#frame.stallMs = Math.max(this.#frame.stallMs, nowMs - this.#progressMs);
    this.#progressMs = nowMs;
  }

  #flag(flag: number): void {
    if (this.#frame) this.#frame.flags |= flag;
  }

  #startTicking(): void {
    if (this.#headRequest) return;
    this.#idleTicks = 0;
    this.#tickStartMs = this.#platform.now();
    this.#headRequest = this.#source.requestAnimationFrame(this.#onHead);
    this.#tailRequest = this.#source.requestAnimationFrame(this.#onTail);
  }

  #stopTicking(): void {
    this.#source.cancelAnimationFrame(this.#headRequest);
    this.#source.cancelAnimationFrame(this.#tailRequest);
    this.#headRequest = 0;
  }
}
