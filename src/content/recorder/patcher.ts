import { callThrough } from './faults.ts';

export type Method = (this: unknown, ...args: unknown[]) => unknown;

function methodsOf(prototype: object): Map<string, Method> {
  const methods = new Map<string, Method>();
  // Hundreds of constants come first, and their names are in capitals.
  for (const name of Object.keys(prototype)) {
    const value: unknown = name < 'a' ? undefined : Object.getOwnPropertyDescriptor(prototype, name)?.value;
    if (typeof value === 'function') methods.set(name, value as Method);
  }
  return methods;
}

/** Replaces browser functions with look-alikes, and can put every one of them back. */
export class Patcher {
  readonly #nativesByWrapper: WeakMap<object, Method>;
  readonly #nativesByOwner: Map<object, Map<string, Method>>;
  /** Each returns what would patch again, unless the page has wrapped ours since. */
  readonly #undos: (() => (() => void) | undefined)[] = [];

  readonly #remembered = new Set<object>();

  #isRestored = false;
  /** A tier override lies beneath these wrappers, and sets this so that `unwrapped` passes its own too. */
  lookThrough = (method: Method): Method => method;

  /** A patcher with a `parent` is for wrappers that come off sooner than the parent's. */
  constructor(parent?: Patcher) {
    this.#nativesByWrapper = parent ? parent.#nativesByWrapper : new WeakMap();
    this.#nativesByOwner = parent ? parent.#nativesByOwner : new Map();
    if (parent) return;
    // Bound now, so that it holds whatever the page does to `WeakMap`.
    const beneath = this.#nativesByWrapper.get.bind(this.#nativesByWrapper);
    const nativeOf = (method: Method): Method => (beneath(method) ? nativeOf(beneath(method)!) : method);
    // Libraries look for "[native code]" to decide whether to install a polyfill.
    this.patch(
      Function.prototype,
      'toString',
      (native) =>
        ({
          toString(this: unknown): unknown {
            return native.call(nativeOf(this as Method));
          },
        }).toString,
    );
  }

  /**
   * `wrap` should return a method rather than a `function`: like the browser's own, a method has no
   * `prototype` and is no constructor. Does nothing where the browser lacks the member.
   */
  patch(
    owner: object,
    name: string,
    wrap: (native: Method) => Method,
    part: 'value' | 'get' | 'set' = 'value',
  ): void {
    const native: unknown = Object.getOwnPropertyDescriptor(owner, name)?.[part];
    if (typeof native !== 'function') return;
    const wrapper = Object.defineProperties(wrap(native as Method), {
      name: { value: native.name },
      length: { value: native.length },
    });
    if (!Reflect.defineProperty(owner, name, { [part]: wrapper })) return;
    this.#nativesByWrapper.set(wrapper, native as Method);
    const natives = this.#nativesByOwner.get(owner) ?? new Map<string, Method>();
    this.#nativesByOwner.set(owner, natives.set(name, this.nativeOf(native as Method)));
    this.#undos.push(() => {
      // If the page has wrapped ours since, its wrapper stays, and ours passes calls through.
      if (Object.getOwnPropertyDescriptor(owner, name)?.[part] !== wrapper) return undefined;
      Reflect.defineProperty(owner, name, { [part]: native });
      return () => this.patch(owner, name, wrap, part);
    });
  }

  /** `patch` for calls that are not hot: `handle` gets the browser's function, and what the page called it with. */
  intercept<Receiver>(
    owner: object | undefined,
    name: string,
    handle: (call: (...args: unknown[]) => unknown, args: unknown[], receiver: Receiver) => unknown,
    part: 'value' | 'get' = 'value',
  ): void {
    const isRestored = (): boolean => this.#isRestored;
    const wrap = (native: Method): Method =>
      ({
        wrapper(this: unknown, ...args: unknown[]): unknown {
          // The page may have kept this wrapper since.
          if (isRestored()) return native.apply(this, args);
          return callThrough(native, this, args, (call) =>
            handle((...passed) => call(passed), args, this as Receiver),
          );
        },
      }).wrapper;
    if (owner) this.patch(owner, name, wrap, part);
  }

  /** What one of these wrappers wraps. Any other function is returned as it is. */
  nativeOf(method: Method): Method {
    const native = this.#nativesByWrapper.get(method);
    return native ? this.nativeOf(native) : method;
  }

  /** Keeps all of a prototype's methods for `unwrapped`: a page that wraps one later must not see our calls. */
  remember(prototype: object): void {
    const natives = this.#nativesByOwner.get(prototype) ?? new Map<string, Method>();
    this.#nativesByOwner.set(prototype, natives);
    this.#remembered.add(prototype);
    for (const [name, method] of methodsOf(prototype)) if (!natives.has(name)) natives.set(name, method);
  }

  hasPatched(owner: object): boolean {
    return this.#nativesByOwner.has(owner);
  }

  /** Methods of `target` that bypass the wrappers, so that the recorder's own calls are not counted. */
  unwrapped<Target extends object, Name extends keyof Target & string>(
    target: Target,
    names: readonly Name[],
  ): Pick<Target, Name> {
    const prototype = Object.getPrototypeOf(target) as Record<string, Method | undefined>;
    const natives = this.#nativesByOwner.get(prototype);
    const methods = names.map((name) => {
      const method = natives?.get(name) ?? prototype[name];
      return [name, method && this.lookThrough(method).bind(target)];
    });
    return Object.fromEntries(methods) as Pick<Target, Name>;
  }

  /** Lets `install` wrap the browser's own functions, and puts our wrappers over the result. */
  reapplyAround(install: () => void): void {
    const undos = this.#undos.splice(0).reverse();
    const redos = undos.map((undo) => undo()).reverse();
    const methodsBefore = [...this.#remembered].map((owner) => [owner, methodsOf(owner)] as const);
    try {
      install();
    } finally {
      for (const [owner, before] of methodsBefore)
        for (const [name, method] of methodsOf(owner))
          if (method !== before.get(name)) this.#nativesByOwner.get(owner)?.set(name, this.nativeOf(method));
      for (const redo of redos) redo?.();
    }
  }

  restore(): void {
    this.#isRestored = true;
    for (const undo of this.#undos.splice(0).reverse()) undo();
  }
}
