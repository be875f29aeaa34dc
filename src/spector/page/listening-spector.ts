/**
 * Spector.js, kept away from the page. It would wrap the context, the timers and `requestAnimationFrame`, tag
 * every object, add style sheets and enable every extension, for good. So it gets a window, a document and a
 * context of its own, and each of the page's calls is told to that context once GL has taken it.
 */
import type { Spector, SpectorCapture } from 'spectorjs';
import loadSpector from 'virtual:scoped-spectorjs';
import { type OwnGl, ownGl } from '../../content/inspector/own-gl.ts';
import type { ContextRecorder } from '../../content/recorder/context.ts';
import type { Recorder } from '../../content/recorder/recorder.ts';
import { MAX_COMMANDS } from '../protocol.ts';
import { StandIns } from './stand-ins.ts';
import { StateGuard } from './state-guard.ts';

type Members = Record<string, (...args: unknown[]) => unknown>;

export interface PageCall {
  method: string;
  args: readonly unknown[];
  result: unknown;
  durationMs: number;
  stackTrace: string[];
}

function createSpector(): Spector {
  const types = Object.getOwnPropertyNames(window).filter((name) => name.startsWith('WebGL'));
  const library = loadSpector({
    window: { performance, ...Object.fromEntries(types.map((name) => [name, Reflect.get(window, name)])) },
    document: {
      createElement: (tag: string) => document.createElement(tag),
      createTextNode: (text: string) => document.createTextNode(text),
      querySelector: () => document.createDocumentFragment(),
    },
    setTimeout() {},
    clearTimeout() {},
  });
  return new library.Spector();
}

/** The methods and constants of a context or an extension. */
export function membersOf(owner: object): [name: string, value: unknown][] {
  const descriptors = Object.getOwnPropertyDescriptors(Object.getPrototypeOf(owner) as object);
  return Object.entries(descriptors).flatMap(([name, { value }]) =>
    name === 'constructor' || value === undefined ? [] : [[name, value]],
  );
}

/** One stretch of a context's calls, from construction until `finish`. */
export class ListeningSpector {
  readonly guard: StateGuard;
  readonly #recorder: Recorder;
  readonly #gl: OwnGl;
  readonly #standIns: StandIns;
  readonly #standInContext: Members;
  readonly #framebuffers: WebGLFramebuffer[] = [];
  #spector: Spector | undefined;
  #capture: SpectorCapture | undefined;
  #told: PageCall | undefined;

  constructor(recorder: Recorder, context: ContextRecorder) {
    this.#recorder = recorder;
    this.#gl = ownGl(recorder.patcher, context);
    this.guard = new StateGuard(this.#gl);
    this.#standIns = new StandIns(context.resources);
    this.#standInContext = this.#standInFor(context);
  }

  start(withPictures: boolean): void {
    this.#unseen(() => {
      this.#spector = createSpector();
      this.#spector.onCapture.add((capture) => (this.#capture = capture));
      this.#spector.startCapture(this.#standInContext, MAX_COMMANDS, !withPictures);
    });
  }

  knows(method: string): boolean {
    return Object.hasOwn(this.#standInContext, method);
  }

  tell(call: PageCall): void {
    const commands = this.#spector?.capturingContext?.currentCapture.commands;
    if (!commands) return;
    const index = commands.length;
    this.#told = call;
    try {
      this.#unseen(() => this.#standInContext[call.method]!(...call.args.map(this.#standIns.of)));
    } catch {
      // Spector.js can't describe some calls, such as a draw with a program that failed to link.
    }
    this.#told = undefined;
    // It has timed and traced the telling, not the call.
    const command = commands[index];
    if (!command) return;
    command.startTime = command.commandEndTime - call.durationMs;
    command.stackTrace = call.stackTrace;
  }

  /** Undefined if it was told of no call. */
  finish(): SpectorCapture | undefined {
    try {
      this.#unseen(() => this.#spector?.stopCapture());
    } finally {
      this.#unseen(() => {
        for (const framebuffer of this.#framebuffers) this.#gl.deleteFramebuffer(framebuffer);
        this.guard.raisePageErrors();
      });
    }
    return this.#capture;
  }

  /** Every call of ours goes through here: one that the recorder took for the page's would begin a new stretch. */
  #unseen(work: () => void): void {
    this.#recorder.contexts.ignoreDuring(() => {
      try {
        work();
      } finally {
        this.guard.restore();
      }
    });
  }

  /** It has the extensions' methods too, so that Spector.js lists those of extensions that it doesn't know. */
  #standInFor({ gl, extensions }: ContextRecorder): Members {
    const members: Record<string, unknown> = {};
    const enabled = new Set([...extensions.keys()].map((name) => name.toLowerCase()));
    // An extension can't be disabled again, so it is given only those that the page has enabled.
    const getExtension = (name: unknown): unknown => (enabled.has(String(name).toLowerCase()) ? {} : null);
    for (const owner of [gl, ...extensions.values()]) {
      for (const [name, value] of membersOf(owner)) {
        const native = (): Members[string] =>
          this.#recorder.patcher.unwrapped(owner as Members, [name])[name]!;
        if (typeof value !== 'function') members[name] = value;
        else members[name] = this.#method(name, name === 'getExtension' ? getExtension : native());
      }
    }
    for (const name of ['canvas', 'drawingBufferWidth', 'drawingBufferHeight'] as const)
      Object.defineProperty(members, name, { get: () => gl[name] });
    return members as Members;
  }

  #method(name: string, native: Members[string]): Members[string] {
    return (...args) => {
      const told = this.#told;
      this.#told = undefined;
      if (told) return this.#standIns.of(told.result);
      this.guard.save();
      const result = native(...args.map(this.#standIns.realOf));
      if (name === 'createFramebuffer') this.#framebuffers.push(result as WebGLFramebuffer);
      return this.#standIns.of(result);
    };
  }
}
