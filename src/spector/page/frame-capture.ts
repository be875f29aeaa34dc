/**
 * Waits for a stretch of script in which a context draws, and has Spector.js listen to it.
 *
 * Every method is wrapped meanwhile, which gives exact arguments and results. An engine that has kept the
 * methods that it found at its start bypasses those wrappers; its calls come through the recorder's tap.
 */
import type { SpectorCapture } from 'spectorjs';
import type { ContextRecorder } from '../../content/recorder/context.ts';
import type { Watcher } from '../../content/recorder/contexts.ts';
import { type Method, Patcher } from '../../content/recorder/patcher.ts';
import type { Recorder } from '../../content/recorder/recorder.ts';
import { messageOf } from '../../message-of.ts';
import { ListeningSpector, membersOf } from './listening-spector.ts';

export type Outcome = { capture: SpectorCapture; callCount: number } | { reason: string };

interface Listening {
  context: ContextRecorder;
  spector: ListeningSpector;
  callCount: number;
  hasDrawn: boolean;
}

const DRAWING_METHOD = /^(?:draw|multiDraw)(?!Buffers)|^clear(?:$|Buffer)/;
const OWN_STACK_FRAME = /-extension:\/\/|^Error$|^$/;
/** The wrappers' frames count towards the limit. */
const STACK_FRAME_LIMIT = 16;

function pageStack(): string[] {
  const { stackTraceLimit } = Error;
  Reflect.set(Error, 'stackTraceLimit', STACK_FRAME_LIMIT);
  const { stack } = new Error();
  Reflect.set(Error, 'stackTraceLimit', stackTraceLimit);
  const lines = typeof stack === 'string' ? stack.split('\n') : [];
  return lines.filter((line) => !OWN_STACK_FRAME.test(line)).map((line) => line.replace(/^\s*at /, ''));
}

export class FrameCapture implements Watcher {
  outcome: Outcome | undefined;
  /** Spector.js has run, which makes frames late. */
  /** Set once Spector.js has begun to listen. */
  resumePacing: (() => void) | undefined;
  readonly #recorder: Recorder;
  readonly #contextId: number;
  readonly #withPictures: boolean;
  /** Not a child of the recorder's, which would take the recorder's wrappers for the browser's functions. */
  readonly #patcher = new Patcher();
  #listening: Listening | undefined;
  #isInWrapper = false;

  constructor(recorder: Recorder, contextId: number, withPictures: boolean) {
    this.#recorder = recorder;
    this.#contextId = contextId;
    this.#withPictures = withPictures;
    recorder.contexts.watcher = this;
    for (const api of [globalThis.WebGLRenderingContext, globalThis.WebGL2RenderingContext])
      if (api) this.#wrapMethods(Object.create(api.prototype) as object);
  }

  /** Puts everything back. Only the first outcome counts. */
  end(outcome: Outcome): void {
    if (this.outcome) return;
    this.outcome = outcome;
    this.#stopListening();
    this.#patcher.restore();
    const { contexts } = this.#recorder;
    if (contexts.watcher === this) contexts.watcher = undefined;
  }

  /** The recorder has one watcher at a time. */
  endIfDisplaced(): void {
    if (this.#recorder.contexts.watcher !== this) this.end({ reason: 'An inspection interrupted it.' });
  }

  onWork(context: ContextRecorder): void {
    if (context.id !== this.#contextId) return;
    try {
      const spector = new ListeningSpector(this.#recorder, context);
      this.#listening = { context, spector, callCount: 0, hasDrawn: false };
      this.resumePacing ??= this.#recorder.clock.markInspected();
      for (const extension of context.extensions.values()) this.#wrapMethods(extension);
      context.tap = (method, args) => {
        if (this.#isInWrapper) return;
        const given = args.slice(0, args.findLastIndex((argument) => argument !== undefined) + 1);
        this.#tell(method, given, undefined, 0);
      };
      spector.start(this.#withPictures);
    } catch (error) {
      this.end({ reason: `Spector.js could not read the context: ${messageOf(error)}` });
    }
  }

  onCommit(context: object): void {
    if (context !== this.#listening?.context) return;
    const { callCount, hasDrawn } = this.#listening;
    const capture = this.#stopListening();
    if (!hasDrawn) return;
    this.end(capture ? { capture, callCount } : { reason: 'Spector.js could not read the frame.' });
  }

  onTick(): void {}

  #stopListening(): SpectorCapture | undefined {
    const listening = this.#listening;
    if (!listening) return undefined;
    this.#listening = listening.context.tap = undefined;
    try {
      return listening.spector.finish();
    } catch {
      return undefined;
    }
  }

  #tell(method: string, args: readonly unknown[], result: unknown, durationMs: number): void {
    // The tap also hears of the canvas's methods.
    if (!this.#listening?.spector.knows(method)) return;
    this.#listening.callCount++;
    this.#listening.hasDrawn ||= DRAWING_METHOD.test(method);
    this.#listening.spector.tell({ method, args, result, durationMs, stackTrace: pageStack() });
  }

  #wrapMethods(owner: object): void {
    const prototype = Object.getPrototypeOf(owner) as object;
    if (this.#patcher.hasPatched(prototype)) return;
    for (const [method] of membersOf(owner)) {
      this.#patcher.patch(prototype, method, (inner) => {
        const call = this.#call.bind(this, method, inner);
        return function (this: unknown, ...args: unknown[]): unknown {
          return call(this, args);
        };
      });
    }
  }

  #call(method: string, inner: Method, receiver: unknown, args: unknown[]): unknown {
    this.endIfDisplaced();
    const { contexts, platform } = this.#recorder;
    const context = this.outcome || this.#isInWrapper ? undefined : contexts.of(receiver);
    if (!context || context !== this.#listening?.context) return inner.apply(receiver, args);
    const { guard } = this.#listening.spector;
    const startMs = platform.now();
    let result: unknown;
    this.#isInWrapper = true;
    try {
      result = inner.apply(receiver, args);
    } finally {
      this.#isInWrapper = false;
    }
    if (method === 'getError') result ||= guard.takePageError() ?? result;
    this.#tell(method, args, result, platform.now() - startMs);
    return result;
  }
}
