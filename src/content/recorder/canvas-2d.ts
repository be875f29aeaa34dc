/**
 * Records Canvas 2D. Engines paint text and textures on canvases that nobody sees, often hundreds of them.
 * Those share one entry and take no part in frames; a canvas gets its own once it is in the document.
 */
import { prototypesOf } from '../realm.ts';
import { transferredCanvases } from './transferred-canvases.ts';
import type { CaptureEvent } from '../../capture/schema.ts';
import { type Counters, emptyCounters } from '../../capture/tables.ts';
import { describeCanvas } from './canvas-facts.ts';
import type { Contexts, FrameWorker } from './contexts.ts';
import { attempt, noteFault } from './faults.ts';
import { roundMs } from './frame-queue.ts';
import type { GpuSpan } from './gpu-timer.ts';
import type { Journal, Summary } from './journal.ts';
import type { Method } from './patcher.ts';
import { TimedCalls } from './timed-calls.ts';

type DrawKind = 'images' | 'paths' | 'texts';
type Canvas = HTMLCanvasElement | OffscreenCanvas;

const METHODS: Record<DrawKind | 'clears', string[]> = {
  images: ['drawImage', 'putImageData'],
  paths: ['fill', 'stroke', 'fillRect', 'strokeRect'],
  texts: ['fillText', 'strokeText'],
  clears: ['clearRect', 'reset'],
};

/** The browser has no GPU timer for Canvas 2D. */
const UNTIMED: GpuSpan[] = [{ isPending: false, gpuMs: null }];

class Canvas2dRecorder implements FrameWorker, Summary {
  readonly id: number;
  readonly timedCalls: TimedCalls;
  readonly #journal: Journal;
  readonly #isInDocument: boolean;
  #draws = { images: 0, paths: 0, texts: 0 };
  #isReported = true;
  counters = emptyCounters();
  isWorking = false;

  /** Without a canvas, it stands for all that are not in the document. */
  constructor(journal: Journal, atMs: number, canvas: Canvas | undefined) {
    this.#journal = journal;
    this.#isInDocument = canvas !== undefined;
    const id = (this.id = journal.nextId());
    this.timedCalls = new TimedCalls(journal, id);
    const { width = 0, height = 0 } = canvas ?? {};
    const facts = { isPreexisting: false, attributes: [], hasGpuTimer: false, renderer: null, width, height };
    journal.write({
      type: 'context',
      id,
      atMs,
      api: '2d',
      isOffscreen: !canvas || !('style' in canvas),
      ...facts,
    });
    journal.write(this.summarize());
    if (canvas) journal.write({ type: 'canvas', contextId: id, ...describeCanvas(canvas) });
  }

  count(kind: DrawKind | 'clears'): void {
    if (kind === 'clears') return void this.counters.clears++;
    this.counters.draws++;
    this.#draws[kind]++;
    if (this.#isReported) this.#journal.noteChange(this);
    this.#isReported = false;
  }

  summarize(): CaptureEvent {
    const draws = this.#draws;
    this.#draws = { images: 0, paths: 0, texts: 0 };
    this.#isReported = true;
    return { type: 'canvasDraws', contextId: this.id, ...draws, isInDocument: this.#isInDocument };
  }

  beginWork(): void {
    this.isWorking = true;
  }

  endWork(frameNumber: number): GpuSpan[] {
    this.timedCalls.frameNumber = frameNumber;
    this.isWorking = false;
    return UNTIMED;
  }

  takeCounters(): Counters {
    const counters = this.counters;
    counters.subDraws = counters.draws;
    this.counters = emptyCounters();
    return counters;
  }
}

export function installCanvas2dHooks(contexts: Contexts): void {
  const { patcher, journal, platform } = contexts.services;
  const recorders = new WeakMap<object, Canvas2dRecorder>();
  let unseen: Canvas2dRecorder | undefined;

  /** Takes the `this` of a call that has succeeded. */
  function recorderOf(receiver: CanvasRenderingContext2D): Canvas2dRecorder {
    let recorder = recorders.get(receiver);
    if (!recorder) {
      const { canvas } = receiver;
      const create = (own?: Canvas): Canvas2dRecorder =>
        new Canvas2dRecorder(journal, roundMs(platform.now()), own);
      if (!canvas.isConnected && !transferredCanvases.has(canvas)) return (unseen ??= create());
      recorders.set(receiver, (recorder = create(canvas)));
    }
    if (!recorder.isWorking) contexts.startWork(recorder);
    return recorder;
  }

  const counting =
    (kind: DrawKind | 'clears') =>
    (native: Method): Method =>
      ({
        wrapper(this: unknown): void {
          native.apply(this, arguments as never);
          try {
            if (!contexts.isStopped) recorderOf(this as CanvasRenderingContext2D).count(kind);
          } catch (error) {
            noteFault(error);
          }
        },
      }).wrapper;

  const reading = (native: Method): Method =>
    ({
      wrapper(this: unknown, ...args: unknown[]): unknown {
        const recorder = attempt(() => {
          const known = contexts.isStopped ? undefined : recorders.get(this as object);
          if (known && !known.isWorking) contexts.startWork(known);
          return known;
        });
        if (!recorder) return native.apply(this, args);
        const startMs = platform.now();
        const result = native.apply(this, args);
        const durationMs = platform.now() - startMs;
        recorder.counters.syncCalls++;
        recorder.counters.syncMs += durationMs;
        attempt(() =>
          recorder.timedCalls.record('sync', { method: 'getImageData', startMs, durationMs }, {}),
        );
        return result;
      },
    }).wrapper;

  for (const prototype of prototypesOf('CanvasRenderingContext2D', 'OffscreenCanvasRenderingContext2D')) {
    for (const [kind, methods] of Object.entries(METHODS))
      for (const method of methods) patcher.patch(prototype, method, counting(kind as keyof typeof METHODS));
    patcher.patch(prototype, 'getImageData', reading);
  }
}
