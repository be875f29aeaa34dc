import type { CallTap, ContextRecorder } from '../recorder/context.ts';
import type { Recorder } from '../recorder/recorder.ts';
import { drawReader } from './draw-call.ts';
import { Mirror } from './mirror.ts';
import { ownGl } from './own-gl.ts';
import type { LiveDraw } from './probe.ts';

export interface CallListener {
  onDraw(method: string, draw: LiveDraw): void;
  /** Any call, draws too, once the mirror has it. */
  onCall?(method: string, args: readonly unknown[], isRedundant: boolean): void;
  /** Something threw, as it may once the context is lost. No more calls follow. */
  onFault(error: unknown): void;
}

/** Mirrors a context's calls for a listener, from construction until `stop`. */
export class CallFollower {
  readonly mirror: Mirror;
  /** Spent in here and in the listener. */
  blockedMs = 0;
  readonly #recorder: Recorder;
  readonly #listener: CallListener;
  readonly #drawReaders = new Map<string, ReturnType<typeof drawReader>>();
  #drawCount = 0;

  constructor(recorder: Recorder, context: ContextRecorder, listener: CallListener) {
    this.#recorder = recorder;
    this.#listener = listener;
    this.mirror = new Mirror(ownGl(recorder.patcher, context), context);
    context.tap = this.#tap;
  }

  stop(): void {
    if (this.mirror.context.tap === this.#tap) this.mirror.context.tap = undefined;
  }

  readonly #tap: CallTap = (method, args, receiver) => {
    const { now } = this.#recorder.platform;
    const startMs = now();
    try {
      const isRedundant = this.mirror.apply(method, args);
      this.#listener.onCall?.(method, args, isRedundant);
      if (!this.#drawReaders.has(method)) this.#drawReaders.set(method, drawReader(method));
      const call = this.#drawReaders.get(method)?.(args);
      if (call) {
        const repeat = (mode = call.mode): void =>
          void this.#recorder.patcher.unwrapped(receiver as Record<string, (...args: unknown[]) => void>, [
            method,
          ])[method]!(mode, ...args.slice(1));
        this.#listener.onDraw(method, {
          ...call,
          serial: this.#drawCount++,
          textures: this.mirror.textures(),
          baseOffsets: method.includes('Base') ? args.join() : '',
          repeat,
        });
      }
    } catch (error) {
      this.stop();
      this.#listener.onFault(error);
    }
    this.blockedMs += now() - startMs;
  };
}
