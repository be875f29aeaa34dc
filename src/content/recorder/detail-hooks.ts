/**
 * Wraps the calls that only an inspection needs. Uniform writes are the commonest call of all and explain no
 * hitch, so these wrappers are on the prototypes only during an inspection, and until a new context has drawn:
 * an engine that keeps the methods it finds at its start, as Phaser does, then keeps ours.
 */
import { type Method, Patcher } from './patcher.ts';

const DETAIL_METHOD =
  /^(uniform|vertexAttrib(I4|\d)|samplerParameter|copy(TexSubImage|BufferSubData)|(begin|end)TransformFeedback)/;

/** The newest context may be a probe that never draws. */
const MAX_OFFER_MS = 5000;

type Listener = (receiver: unknown, method: string, args: unknown[]) => void;

/**
 * V8 treats a prototype's method as a constant until it is replaced, and every call through it is
 * slower from then on. Deleting a property makes it lay the prototype out anew, constants and all.
 */
function renewConstants(prototype: object): void {
  const keys = [Symbol(), Symbol()];
  for (const key of keys) Reflect.set(prototype, key, 0);
  for (const key of keys) Reflect.deleteProperty(prototype, key);
}

export class DetailHooks {
  readonly #patcher: Patcher;
  readonly #listener: Listener;
  /** What each of our wrappers stands on. One that the page has wrapped in turn can't come off, and stays in here. */
  readonly #beneath = new Map<object, Map<string, Method>>();
  #newest = { contextId: 0, atMs: 0 };
  #isInstalled = false;
  isOffered = false;
  #isTapped = false;

  constructor(parent: Patcher, listener: Listener) {
    this.#patcher = new Patcher(parent);
    this.#listener = listener;
    this.offerUntilDrawn();
  }

  /** Takes the newest context. */
  offerUntilDrawn(contextId = 0, nowMs = 0): void {
    this.#newest = { contextId, atMs: nowMs };
    this.isOffered = true;
    this.#update();
  }

  noteDrawn(contextId: number, nowMs: number): void {
    if (contextId !== this.#newest.contextId && nowMs - this.#newest.atMs < MAX_OFFER_MS) return;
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
    if (!isWanted) this.#patcher.restore();
    for (const api of [globalThis.WebGLRenderingContext, globalThis.WebGL2RenderingContext]) {
      if (!api) continue;
      const beneath = this.#beneath.get(api) ?? new Map<string, Method>();
      this.#beneath.set(api, beneath);
      if (!isWanted) renewConstants(api.prototype);
      for (const [method, native] of beneath)
        if (!isWanted && Reflect.get(api.prototype, method) === native) beneath.delete(method);
      for (const method of isWanted ? Object.keys(api.prototype) : []) {
        if (!DETAIL_METHOD.test(method) || beneath.has(method)) continue;
        this.#patcher.patch(
          api.prototype,
          method,
          (native) => (beneath.set(method, native), this.#wrap(native, method)),
        );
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
