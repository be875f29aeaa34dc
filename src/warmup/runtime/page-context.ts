import { bufferAttributes } from '../../capture/warmup-protocol.ts';
import type { ListedContext } from '../types.ts';
import { Adoption } from './adoption.ts';
import * as GL from './enums.ts';
import { bindMethods, type Gl, type Methods, onAnyCall } from './own-gl.ts';
import { type Shared, Warmer } from './warmer.ts';

/** What a context needs of the script as a whole. */
export interface Director extends Shared {
  sourceIndexes: Map<string, number>;
  /** Checks the app version, which the page may declare at any time before its first context is warmed. */
  isListAccepted: () => boolean;
  /** Makes sure that a frame follows. */
  wake: () => void;
}

/** For work inside one of the page's calls, which a damaged list or a patched browser API must not break. */
export function quietly(work: () => void): void {
  try {
    work();
  } catch {
    // The page takes the ordinary path.
  }
}

/** One of the page's contexts. It is left alone until it turns out to be one that the list was made from. */
export class PageContext {
  readonly gl: Gl;
  /** Errors that were pending when a slice began, held for the page's next `getError`. */
  readonly errors = new Set<number>();
  readonly #context: Gl;
  readonly #director: Director;
  warmer: Warmer | undefined;
  adoption: Adoption | undefined;
  /** The page's shaders and programs in this context. */
  undeleted = new WeakSet<object>();
  /** It has cleared, or linked a program to draw with. */
  hasBegun = false;
  /** Per-attachment blending and masks are not read back, so they couldn't be put back after a draw. */
  #hasIndexedState = false;

  constructor(context: Gl, natives: Methods, director: Director) {
    this.gl = bindMethods(natives, context);
    this.#context = context;
    this.#director = director;
    // Extensions and objects are gone after a loss, so a restored context is recognised and warmed anew.
    context.canvas.addEventListener('webglcontextlost', () => {
      this.warmer = this.adoption = undefined;
      this.undeleted = new WeakSet();
      this.#hasIndexedState = false;
      for (const error of this.errors) if (error !== GL.CONTEXT_LOST_WEBGL) this.errors.delete(error);
    });
    context.canvas.addEventListener('webglcontextrestored', () => {
      this.errors.clear();
      director.wake();
    });
  }

  /** The page has drawn nothing. */
  get isBlank(): boolean {
    return !this.hasBegun && !this.gl.getParameter(GL.CURRENT_PROGRAM);
  }

  /** By its attributes and canvas. A throw-away probe can look the same, but is never in the document. */
  recognise(): void {
    if (this.warmer) return;
    const canvas = this.#context.canvas as Partial<HTMLCanvasElement>;
    const attributes = bufferAttributes(this.gl.getContextAttributes()).join();
    this.#start(
      (listed) =>
        listed.attributes.join() === attributes &&
        listed.elementId === (canvas.id ?? '') &&
        (canvas.isConnected || !listed.hasProbe),
    );
  }

  /** True if the page's compile can be skipped. Compiling a listed source also shows which context this is. */
  noteCompile(shader: WebGLShader): boolean {
    const { list, sourceIndexes } = this.#director;
    const source = sourceIndexes.get(this.gl.getShaderSource(shader)!);
    if (!this.warmer && source !== undefined) {
      quietly(() =>
        this.#start((listed) =>
          list.programs.some(
            ({ context, vertex, fragment }) =>
              list.contexts[context] === listed && (vertex === source || fragment === source),
          ),
        ),
      );
    }
    return this.adoption?.skipCompile(shader, source) ?? false;
  }

  noteExtension(name: string, extension: object): void {
    if ('colorMaskiOES' in extension) {
      onAnyCall(extension, () => {
        this.#hasIndexedState = true;
        this.warmer?.giveUp();
      });
    }
    this.warmer?.dropSlotsNaming(name);
  }

  #start(isLikeThis: (listed: ListedContext) => boolean | undefined): void {
    const director = this.#director;
    const api = 'fenceSync' in this.gl ? 'webgl2' : 'webgl';
    const contexts = director.list.contexts.filter((listed) => listed.api === api && isLikeThis(listed));
    if (contexts.length === 0 || this.gl.isContextLost() || !director.isListAccepted()) return;
    // An object of its own, since the extension methods that are added to it would not outlive a loss of the context.
    const gl = Object.create(this.gl) as Gl;
    this.warmer = new Warmer(gl, this.#context, contexts, director, this.errors);
    this.adoption = new Adoption(gl, this.warmer);
    if (this.#hasIndexedState) this.warmer.giveUp();
    director.wake();
  }
}
