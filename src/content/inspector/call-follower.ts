import type { CallTap, ContextRecorder } from '../recorder/context.ts';
import type { Recorder } from '../recorder/recorder.ts';
import type { Method } from '../recorder/patcher.ts';
import { type DrawCall, drawReader } from './draw-call.ts';
import { Mirror } from './mirror.ts';
import { ownGl } from './own-gl.ts';
import type { LiveDraw } from './probe.ts';

export interface CallListener {
  /** False spares the queries for them, and leaves a draw's `textures` empty. */
  readonly wantsTextures?: boolean;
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
  readonly #drawReaders = new Map<string, ReturnType<typeof drawReader> | null>();
  readonly #drawMethods = new Map<string, Method>();
  readonly #lossCount: number;
  #drawCount = 0;

  constructor(recorder: Recorder, context: ContextRecorder, listener: CallListener) {
    this.#recorder = recorder;
    this.#listener = listener;
    this.mirror = new Mirror(ownGl(recorder.patcher, context), context);
    this.#lossCount = context.lossCount;
    context.tap = this.#tap;
  }

  stop(): void {
    if (this.mirror.context.tap === this.#tap) this.mirror.context.tap = undefined;
  }

  #liveDraw(method: string, call: DrawCall, args: readonly unknown[], receiver: unknown): LiveDraw {
    const { mirror } = this;
    if (!this.#drawMethods.has(method))
      this.#drawMethods.set(
        method,
        this.#recorder.patcher.unwrapped(receiver as Record<string, Method>, [method])[method]!,
      );
    const draw = this.#drawMethods.get(method)!;
    return Object.assign(call, {
      serial: this.#drawCount++,
      textures: this.#listener.wantsTextures === false ? [] : mirror.textures(),
      baseOffsets: method.includes('Base') ? args.join() : '',
      repeat: (mode = call.mode) => void (mode === call.mode ? draw(...args) : draw(mode, ...args.slice(1))),
    });
  }

  readonly #tap: CallTap = (method, args, receiver) => {
    const { now } = this.#recorder.platform;
    const startMs = now();
    try {
      if (this.mirror.context.lossCount !== this.#lossCount) throw new Error('The context was lost.');
      const isRedundant = this.mirror.apply(method, args);
      this.#listener.onCall?.(method, args, isRedundant);
      let readDraw = this.#drawReaders.get(method);
      if (readDraw === undefined) this.#drawReaders.set(method, (readDraw = drawReader(method) ?? null));
      if (readDraw) this.#listener.onDraw(method, this.#liveDraw(method, readDraw(args), args, receiver));
    } catch (error) {
      this.stop();
      this.#listener.onFault(error);
    }
    this.blockedMs += now() - startMs;
  };
}
