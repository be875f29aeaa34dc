import { ContextRecorder, type Gl, type Services } from './context.ts';
import { DetailHooks } from './detail-hooks.ts';
import type { FrameTiming } from './frame-clock.ts';
import type { FrameQueue } from './frame-queue.ts';
import type { GpuTimer } from './gpu-timer.ts';

function isGl(value: unknown): value is Gl {
  const tag = Object.prototype.toString.call(value);
  return tag === '[object WebGLRenderingContext]' || tag === '[object WebGL2RenderingContext]';
}

/** Follows the page's calls one by one, as an inspection does. None of its methods may throw. */
export interface Watcher {
  /** At a context's first call of each stretch of script. It may set the context's `tap`. */
  onWork(context: ContextRecorder): void;
  /** That stretch has ended, and belongs to this frame. */
  onCommit(context: ContextRecorder, frame: FrameTiming): void;
  /** At each refresh, before the page's frame callbacks. */
  onTick(): void;
}

/** Finds the recorder for a call's `this`, and tracks which contexts have worked since the last commit. */
export class Contexts {
  readonly services: Services;
  readonly #onWork: () => void;
  /** By context, by each of its extension objects, and by its canvas. */
  readonly #recorders = new WeakMap<object, ContextRecorder>();
  readonly #listeners = new AbortController();
  readonly #pendingTimers = new Set<GpuTimer>();
  #working: ContextRecorder[] = [];
  // Emptied at each commit. That makes the next call take the slow path, which is how bursts are noticed.
  #lastReceiver: unknown = this;
  #lastRecorder: ContextRecorder | undefined;
  #isStopped = false;
  #watcher: Watcher | undefined;
  readonly #detailHooks: DetailHooks;
  hasAny = false;

  constructor(services: Services, onWork: () => void) {
    this.services = services;
    this.#onWork = onWork;
    this.#detailHooks = new DetailHooks(services.patcher, (receiver, method, args) =>
      this.of(receiver)?.tap?.(method, args, receiver),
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
    if (this.#isStopped || !isGl(gl)) return undefined;
    let recorder = this.#recorders.get(gl);
    if (recorder) return recorder;
    recorder = new ContextRecorder(this.services, gl, isPreexisting);
    this.#recorders.set(gl, recorder).set(gl.canvas, recorder);
    const options = { capture: true, signal: this.#listeners.signal };
    gl.canvas.addEventListener('webglcontextlost', recorder.noteLost.bind(recorder), options);
    if (!this.hasAny) this.services.ring.claimMemory();
    this.hasAny = true;
    this.#detailHooks.offerUntilDrawn();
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
    const wasStopped = this.#isStopped;
    this.#isStopped = true;
    this.#lastReceiver = this;
    this.#lastRecorder = undefined;
    try {
      work();
    } finally {
      this.#isStopped = wasStopped;
    }
  }

  hasDrawn(): boolean {
    return this.#working.some(({ counters }) => counters.draws > 0 || counters.clears > 0);
  }

  commitWork(frame: FrameTiming, queue: FrameQueue): void {
    const working = this.#working;
    this.#working = [];
    this.#lastReceiver = this;
    this.#lastRecorder = undefined;
    for (const recorder of working) {
      recorder.timedCalls.frameNumber = frame.number;
      if (recorder.counters.draws > 0) this.#detailHooks.noteDrawn();
      this.#watcher?.onCommit(recorder, frame);
      queue.addWork(frame, recorder.id, recorder.takeCounters(), recorder.gpuTimer.finish());
      if (recorder.gpuTimer.isPending) this.#pendingTimers.add(recorder.gpuTimer);
    }
  }

  /** A first draw is polled at every refresh, since when it finished tells whether it caused a stall. */
  pollGpu(scope: 'all' | 'firstDraws'): void {
    for (const timer of this.#pendingTimers) {
      if (scope === 'all' || timer.pendingFirstDraws > 0) timer.poll(this.services.platform.now());
      if (!timer.isPending) this.#pendingTimers.delete(timer);
    }
  }

  /** Wrappers that the page has cached pass calls through from now on. */
  stop(): void {
    this.#isStopped = true;
    this.#listeners.abort();
    this.#detailHooks.remove();
    this.#pendingTimers.clear();
  }

  #activate(receiver: unknown): ContextRecorder | undefined {
    if (this.#isStopped) return undefined;
    try {
      const recorder = this.#recorders.get(receiver as object) ?? this.add(receiver, true);
      if (!recorder) return undefined;
      if (!recorder.isWorking) {
        this.#onWork();
        this.#working.push(recorder);
        recorder.beginWork();
        this.#watcher?.onWork(recorder);
      }
      this.#lastReceiver = receiver;
      return (this.#lastRecorder = recorder);
    } catch {
      // Not a real context. The call itself will say so to the page.
      return undefined;
    }
  }
}
