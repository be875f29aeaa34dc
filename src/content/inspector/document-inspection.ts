import type { ContextRecorder } from '../recorder/context.ts';
import type { Watcher } from '../recorder/contexts.ts';
import type { FrameTiming } from '../recorder/frame-clock.ts';
import { roundMs } from '../recorder/frame-queue.ts';
import type { Recorder } from '../recorder/recorder.ts';
import { ContextLog } from './context-log.ts';
import { sendPictures } from './pictures/pictures.ts';
import { delay } from './probe-run.ts';

const IDLE_CHECK_MS = 100;
/** A context that has not drawn for this many refreshes draws on demand. */
const IDLE_TICKS = 20;
/** How long a loop that stopped before its measured frame is given to draw one more. */
const LAST_FRAME_WAIT_MS = 1500;
const GPU_POLL_MS = 30;
const MAX_GPU_POLLS = 60;
/** Lets the bridge pass a part on before the next comes. */
const PART_INTERVAL_MS = 30;

interface Progress {
  log: ContextLog;
  drawCount: number;
  idleTicks: number;
  lastDrawnAtMs: number;
}

/** One inspection of a document: waits for its contexts to draw, logs their frames, and sends the result. */
export class DocumentInspection implements Watcher {
  isRunning = true;
  readonly #recorder: Recorder;
  readonly #progress = new Map<ContextRecorder, Progress>();
  #resumePacing: (() => void) | undefined;
  #startMs = 0;
  #isLogging = true;
  #isUnderWay = false;

  constructor(recorder: Recorder) {
    this.#recorder = recorder;
    recorder.contexts.watcher = this;
    void this.#checkIdleness();
  }

  cancelIfWaiting(): void {
    if (this.#isLogging && this.#drawing().length === 0) void this.#finish();
  }

  onWork(context: ContextRecorder): void {
    const known = this.#progress.get(context)?.log;
    // A context that was lost before it gave a frame is started on again.
    if (known && (known.fault === undefined || known.frames.length > 0)) return;
    known?.probes.dispose();
    this.#progress.delete(context);
    if (context.gl.isContextLost()) return;
    const { platform, clock } = this.#recorder;
    try {
      const startMs = platform.now();
      const log = new ContextLog(this.#recorder, context);
      log.follower.blockedMs += platform.now() - startMs;
      this.#progress.set(context, { log, drawCount: 0, idleTicks: 0, lastDrawnAtMs: 0 });
      this.#startMs ||= startMs;
      this.#resumePacing ??= clock.markInspected();
    } catch {
      context.tap = undefined;
    }
  }

  onCommit(context: ContextRecorder, frame: FrameTiming): void {
    const progress = this.#progress.get(context);
    if (!progress || progress.log.isComplete) return;
    progress.log.commit(frame);
    const { drawCount } = progress.log;
    if (drawCount === progress.drawCount) return;
    Object.assign(progress, { drawCount, idleTicks: 0, lastDrawnAtMs: this.#recorder.platform.now() });
    if (this.#drawing().length > 0) this.#announce(true);
  }

  onTick(): void {
    for (const progress of this.#progress.values()) {
      progress.log.closeFrames();
      progress.idleTicks++;
    }
    const drawing = this.#drawing();
    if (drawing.length > 0 && drawing.every(({ log }) => log.isComplete)) void this.#finish();
  }

  #announce(isUnderWay: boolean): void {
    if (isUnderWay !== this.#isUnderWay) this.#recorder.journal.write({ type: 'inspecting', isUnderWay });
    this.#isUnderWay = isUnderWay;
  }

  #drawing(): Progress[] {
    return [...this.#progress.values()].filter(({ log }) => log.frames.length > 0 || log.isPreparing);
  }

  async #checkIdleness(): Promise<void> {
    const { clock, platform, signal } = this.#recorder;
    const isThrough = ({ log, idleTicks, lastDrawnAtMs }: Progress): boolean => {
      if (log.isComplete) return true;
      if (clock.openFrame && idleTicks < IDLE_TICKS) return false;
      if (!log.hasMeasured) log.measureNextFrame();
      return log.hasMeasured || platform.now() - lastDrawnAtMs > LAST_FRAME_WAIT_MS;
    };
    while (this.#isLogging) {
      await delay(this.#recorder, IDLE_CHECK_MS);
      const areAllThrough = this.#drawing().map(isThrough).every(Boolean);
      // A loop that stopped while it was scouted is waited for like any idle page.
      const isWaiting = this.#drawing().length === 0;
      if (signal.aborted || (areAllThrough && !isWaiting)) await this.#finish();
      else if (isWaiting) this.#announce(false);
    }
  }

  async #finish(): Promise<void> {
    if (!this.#isLogging) return;
    const recorder = this.#recorder;
    this.#isLogging = false;
    if (recorder.contexts.watcher === this) recorder.contexts.watcher = undefined;
    const logs = [...this.#progress.values()].map(({ log }) => log);
    for (const log of logs) log.follower.stop();
    const drawn = logs.filter(({ frames, fault }) => frames.length > 0 && fault === undefined);
    if (drawn.length > 0) {
      // Out of the frame callback that this may be in.
      await delay(recorder, 0);
      for (const log of drawn) await this.#conclude(log);
    }
    for (const log of logs) log.probes.dispose();
    this.#progress.clear();
    this.isRunning = false;
    this.#announce(false);
    if (drawn.length > 0 && !recorder.signal.aborted) recorder.sendNow();
    this.#resumePacing?.();
  }

  async #conclude(log: ContextLog): Promise<void> {
    const recorder = this.#recorder;
    const { journal, contexts, signal } = recorder;
    const { probes, table, follower } = log;
    await probes.finish();
    await sendPictures(recorder, probes).catch(() => {});
    for (
      let poll = 0;
      poll < MAX_GPU_POLLS && log.frames.some(({ isAwaitingGpu }) => isAwaitingGpu);
      poll++
    ) {
      await delay(recorder, GPU_POLL_MS);
      contexts.pollGpu();
    }
    const subject = { contextId: follower.mirror.context.id, inspectionId: journal.nextId() };
    const frames = log.frames.map((frame) => frame.describe(table));
    for (const parts = table.parts(); !signal.aborted; await delay(recorder, PART_INTERVAL_MS)) {
      const isLast = probes.timed(() => {
        const part = parts.next();
        if (!part.done) journal.write({ type: 'inspectionPart', ...subject, ...part.value });
        recorder.sendNow();
        return part.done;
      });
      if (isLast) break;
    }
    if (signal.aborted) return;
    const drawSerials = log.frames.find(({ isMeasured }) => isMeasured)?.drawSerials ?? [];
    const cells = drawSerials.flatMap((serial, index) =>
      probes.bounds.has(serial) ? [index, ...probes.bounds.get(serial)!] : [],
    );
    journal.write({ type: 'drawBounds', ...subject, cells });
    for (const [textureId, sampled] of probes.sampled)
      journal.write({ type: 'textureSampled', ...subject, textureId, ...sampled });
    const [atMs, blockedMs] = [roundMs(this.#startMs), roundMs(follower.blockedMs)];
    journal.write({ type: 'inspection', ...subject, atMs, blockedMs, listCount: table.listCount, frames });
  }
}
