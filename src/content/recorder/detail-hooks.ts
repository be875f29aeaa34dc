/**
 * Wraps the calls that only an inspection needs. Uniform writes are the commonest call of all and explain no
 * hitch, so these wrappers are on the prototypes only during an inspection, and until a new context has drawn:
 * an engine that keeps the methods it finds at its start, as Phaser does, then keeps ours.
 */
import { type Method, Patcher } from './patcher.ts';

const DETAIL_METHOD =
  /^(uniform|vertexAttrib(I4|\d)|samplerParameter|copy(TexSubImage|BufferSubData)|(begin|end)TransformFeedback)/;

type Listener = (receiver: unknown, method: string, args: unknown[]) => void;

export class DetailHooks {
  readonly #patcher: Patcher;
  readonly #listener: Listener;
  #isInstalled = false;
  isOffered = false;
  #isTapped = false;

  constructor(parent: Patcher, listener: Listener) {
    this.#patcher = new Patcher(parent);
    this.#listener = listener;
    this.offerUntilDrawn();
  }

  offerUntilDrawn(): void {
    this.isOffered = true;
    this.#update();
  }

  noteDrawn(): void {
    this.isOffered = false;
    this.#update();
  }

  setTapped(isTapped: boolean): void {
    this.#isTapped = isTapped;
    this.#update();
  }

  remove(): void {
    this.isOffered = false;
    this.setTapped(false);
  }

  #update(): void {
    const isWanted = this.isOffered || this.#isTapped;
    if (isWanted === this.#isInstalled) return;
    this.#isInstalled = isWanted;
    if (!isWanted) return this.#patcher.restore();
    for (const api of [globalThis.WebGLRenderingContext, globalThis.WebGL2RenderingContext]) {
      for (const method of Object.keys(api?.prototype ?? {})) {
        if (DETAIL_METHOD.test(method))
          this.#patcher.patch(api.prototype, method, (native) => this.#wrap(native, method));
      }
    }
  }

  #wrap(native: Method, method: string): Method {
    const isTapped = (): boolean => this.#isTapped;
    const listener = this.#listener;
    function tell(this: unknown, ...args: unknown[]): void {
      listener(this, method, args);
    }
    return {
      wrapper(this: unknown): void {
        native.apply(this, arguments as never);
        if (isTapped()) tell.apply(this, arguments as never);
      },
    }.wrapper;
  }
}
