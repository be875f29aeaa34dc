import type { Counters } from '../../capture/tables.ts';
import { realm } from '../realm.ts';
import { ContextRecorder, type Gl, type Services } from './context.ts';
import { DetailHooks } from './detail-hooks.ts';
import { deviceOf } from './device.ts';
import { attempt, guarded, noteFault } from './faults.ts';
import type { FrameTiming } from './frame-clock.ts';
import type { GpuSpan } from './gpu-timer.ts';

function isGl(value: unknown): value is Gl {
  const tag = Object.prototype.toString.call(value);
  if (tag !== '[object WebGLRenderingContext]' && tag !== '[object WebGL2RenderingContext]') return false;
  try {
    return Boolean((value as Gl).canvas);
  } catch {
    // A proxy or an heir of a context. The call itself will say so to the page.
    return false;
  }
}

/** A context of either kind, as frames see it. */
export interface FrameWorker {
  readonly id: number;
  readonly counters: Counters;
  /** Has had a call since `endWork`. */
  readonly isWorking: boolean;
  /** At the first call of each stretch of script. */
  beginWork(): void;
  /** Returns the stretch's spans of GPU time. */
  endWork(frameNumber: number): GpuSpan[];
  takeCounters(): Counters;
}

/** Follows the page's calls one by one, as an inspection does. */
export interface Watcher {
  /** At a context's first call of each stretch of script. It may set the context's `tap`. */
  onWork(context: ContextRecorder): void;
  /** That stretch has ended, and belongs to this frame. */
  onCommit(context: FrameWorker, frame: FrameTiming): void;
  /** At each refresh, before the page's frame callbacks. */
  onTick(): void;
}

/** Finds the recorder for a call's `this`, and tracks which contexts have worked since the last commit. */
export class Contexts {
  readonly services: Services;
  readonly #onWork: () => void;
  /** By context, by each of its extension objects, and by its canvas. */
  readonly #recorders = new WeakMap<object, ContextRecorder>();
  #sizeObserver: MutationObserver | undefined;
  readonly #listeners = new AbortController();
  readonly #working: FrameWorker[] = [];
  #committedCall = 0;
  // Emptied at each commit. That makes the next call take the slow path, which is how bursts are noticed.
  #lastReceiver: unknown = this;
  #lastRecorder: ContextRecorder | undefined;
  isStopped = false;
  #watcher: Watcher | undefined;
  readonly #detailHooks: DetailHooks;
  hasAny = false;

  constructor(services: Services, onWork: () => void) {
    this.services = services;
    this.#onWork = onWork;
    this.#detailHooks = new DetailHooks(services.patcher, (receiver, method, args) =>
      this.of(receiver)?.tellOf(method, args, receiver),
    );
  }

  get watcher(): Watcher | undefined {
    return this.#watcher;
  }

  set watcher(watcher: Watcher | undefined) {
    this.#watcher = watcher;
    this.#detailHooks.setTapped(watcher !== undefined);
  }

  /** The first thing that every wrapper does. */
  of(receiver: unknown): ContextRecorder | undefined {
    return receiver === this.#lastReceiver ? this.#lastRecorder : this.#activate(receiver);
  }

  /** Takes whatever `getContext` returned. */
  add(gl: unknown, isPreexisting: boolean): ContextRecorder | undefined {
    if (this.isStopped || !isGl(gl)) return undefined;
    let recorder = this.#recorders.get(gl);
    if (recorder) return recorder;
    recorder = new ContextRecorder(this.services, gl, isPreexisting);
    this.#recorders.set(gl, recorder).set(gl.canvas, recorder);
    const options = { capture: true, signal: this.#listeners.signal };
    // A mini-game's canvas is no event target.
    gl.canvas.addEventListener?.(
      'webglcontextlost',
      guarded<Event>(recorder.noteLost.bind(recorder)),
      options,
    );
    // Attributes resize a canvas without its setters.
    if ('nodeType' in gl.canvas) this.#watchSize(gl.canvas);
    this.services.ring.claimMemory();
    this.hasAny = true;
    this.#detailHooks.offerUntilDrawn(recorder.id, this.services.platform.now());
    // One from before recording began passes through no `getContext`.
    deviceOf(this.services).describe(recorder);
    return recorder;
  }

  addExtension(extension: object, recorder: ContextRecorder): void {
    this.#recorders.set(extension, recorder);
  }

  /** Unlike `of`, this doesn't count as work. */
  known(gl: unknown): ContextRecorder | undefined {
    return this.#recorders.get(gl as object);
  }

  /** Wrappers pass calls through while `work` runs. */
  ignoreDuring(work: () => void): void {
    const wasStopped = this.isStopped;
    this.isStopped = true;
    this.#lastReceiver = this;
    this.#lastRecorder = undefined;
    try {
      work();
    } finally {
      this.isStopped = wasStopped;
    }
  }

  startWork(worker: FrameWorker): void {
    this.hasAny = true;
    this.#onWork();
    this.#working.push(worker);
    worker.beginWork();
  }

  /** Has the page drawn or cleared since the last `commitWork`? */
  hasDrawn(): boolean {
    const working = this.#working;
    for (let index = 0; index < working.length; index++) {
      const { draws, clears } = working[index]!.counters;
      if (draws + clears > 0) return true;
    }
    return false;
  }

  /** What the page did since the last call belongs to this frame. */
  commitWork(frame: FrameTiming): void {
    const working = this.#working;
    this.#lastReceiver = this;
    this.#lastRecorder = undefined;
    if (working.length === 0) return;
    if (!frame.latestStretch) frame.firstCall = this.#committedCall;
    frame.endCall = this.#committedCall = this.services.ring.position;
    while (working.length > 0) {
      const worker = working.shift()!;
      const gpuSpans = worker.endWork(frame.number);
      const counters = worker.takeCounters();
      frame.latestStretch = { contextId: worker.id, counters, gpuSpans, earlier: frame.latestStretch };
      if (this.#detailHooks.isOffered && counters.primitives > 0)
        this.#detailHooks.noteDrawn(worker.id, frame.startMs);
      this.#watcher?.onCommit(worker, frame);
    }
  }

  /** At each refresh, before the page's frame callbacks. */
  onTick(): void {
    const { timers, platform } = this.services;
    if (timers.hasFirstDraws) timers.poll('firstDraws', platform.now());
    this.#watcher?.onTick();
  }

  pollGpu(): void {
    attempt(() => this.services.timers.poll('all', this.services.platform.now()));
  }

  /** Wrappers that the page has cached pass calls through from now on. */
  stop(): void {
    this.isStopped = true;
    this.#lastReceiver = this;
    this.#lastRecorder = undefined;
    this.#listeners.abort();
    this.#sizeObserver?.disconnect();
    this.#detailHooks.remove();
    this.services.timers.clear();
  }

  #watchSize(canvas: HTMLCanvasElement): void {
    // Apps dress a worker's canvas up as an element.
    if (realm() === 'worker') return;
    this.#sizeObserver ??= new MutationObserver(
      guarded((changes: MutationRecord[]) => {
        for (const { target } of changes) this.#recorders.get(target)?.noteSize(undefined);
      }),
    );
    this.#sizeObserver.observe(canvas, { attributeFilter: ['width', 'height'] });
  }

  #activate(receiver: unknown): ContextRecorder | undefined {
    if (this.isStopped) return undefined;
    try {
      const recorder = this.#recorders.get(receiver as object) ?? this.add(receiver, true);
      if (!recorder) return undefined;
      if (!recorder.isWorking) {
        this.startWork(recorder);
        this.#watcher?.onWork(recorder);
      }
      this.#lastReceiver = receiver;
      return (this.#lastRecorder = recorder);
    } catch (error) {
      noteFault(error);
      return undefined;
    }
  }
}
