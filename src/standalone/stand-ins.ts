/**
 * The globals that a mini-game runtime or an old web view may lack. The build replaces each of these names, within
 * our bundle only, by its export here: the real thing where there is one, and otherwise just enough for the
 * recorder to run. Nothing is added to the app's global object.
 */
const real: Partial<typeof globalThis> = globalThis;

type Listener = (event: BareEvent) => void;

class BareEvent {
  readonly type: string;
  readonly detail: unknown;
  defaultPrevented = false;

  constructor(type: string, init?: { detail?: unknown }) {
    this.type = type;
    this.detail = init?.detail;
  }

  preventDefault(): void {
    this.defaultPrevented = true;
  }
}

class BareTarget {
  #listeners: [type: string, listener: Listener][] = [];

  addEventListener(type: string, listener: Listener, options?: { signal?: BareTarget }): void {
    this.#listeners = [...this.#listeners, [type, listener]];
    options?.signal?.addEventListener?.('abort', () => this.removeEventListener(type, listener));
  }

  removeEventListener(type: string, listener: Listener): void {
    this.#listeners = this.#listeners.filter((each) => each[0] !== type || each[1] !== listener);
  }

  dispatchEvent(event: BareEvent): boolean {
    for (const [type, listener] of this.#listeners) if (type === event.type) listener(event);
    return !event.defaultPrevented;
  }
}

class BareAbortController {
  readonly signal = Object.assign(new BareTarget(), { aborted: false });

  abort(): void {
    if (this.signal.aborted) return;
    this.signal.aborted = true;
    this.signal.dispatchEvent(new BareEvent('abort'));
  }
}

/** Any observer, with nothing to report, or any interface that the recorder would wrap. */
class Inert {
  static readonly supportedEntryTypes = [];

  takeRecords = (): never[] => [];
  observe = (): void => {};
  disconnect = (): void => {};
  register = (): void => {};
  unregister = (): void => {};
}

function barePerformance(): object {
  const startMs = Date.now();
  const now = real.performance?.now?.bind(real.performance) ?? ((): number => Date.now() - startMs);
  return Object.assign(new BareTarget(), {
    now,
    timeOrigin: real.performance?.timeOrigin ?? startMs - now(),
  });
}

function bareScope(): object {
  const scope = {
    setTimeout: real.setTimeout?.bind(real),
    clearTimeout: real.clearTimeout?.bind(real),
    queueMicrotask,
    addEventListener: real.addEventListener?.bind(real) ?? ((): void => {}),
    dispatchEvent: (): boolean => true,
  };
  return Object.assign(scope, { top: scope });
}

function randomValues(values: BigUint64Array): BigUint64Array {
  return values.map(() => BigInt(Math.floor(Math.random() * 2 ** 53)));
}

const hasEvents = real.performance?.addEventListener !== undefined;
const isWholeScope = Boolean(real.self?.addEventListener && real.self.queueMicrotask);

// An adapter's own `Event` may not take a detail, and only a real `performance` needs real events.
export const Event = (hasEvents && real.Event) || BareEvent;
export const CustomEvent = (hasEvents && real.CustomEvent) || BareEvent;
export const performance = hasEvents ? real.performance : barePerformance();
export const AbortController = real.AbortController ?? BareAbortController;
export const queueMicrotask =
  real.queueMicrotask?.bind(real) ?? ((task: () => void): void => void Promise.resolve().then(task));
export const self = isWholeScope ? real.self : bareScope();
export const window = isWholeScope && real.window?.top ? real.window : bareScope();
export const document = real.document?.querySelectorAll
  ? real.document
  : { hidden: false, title: '', querySelectorAll: (): never[] => [] };
export const location = real.location?.href ? real.location : { href: '' };
const userAgent = real.navigator?.userAgent ?? '';
/** The recorder reads the user agent under the app's call to start it, which would pass for the app's own read. */
export const navigator = new Proxy(real.navigator ?? {}, {
  get: (target, name): unknown => (name === 'userAgent' ? userAgent : Reflect.get(target, name)),
});
export const URL = real.URL?.canParse
  ? real.URL
  : class extends (real.URL ?? Object) {
      static canParse = (): boolean => false;
    };
export const crypto = real.crypto?.getRandomValues ? real.crypto : { getRandomValues: randomValues };
export const PerformanceObserver = real.PerformanceObserver?.supportedEntryTypes
  ? real.PerformanceObserver
  : Inert;
export const IntersectionObserver = real.IntersectionObserver ?? Inert;
export const MutationObserver = real.MutationObserver ?? Inert;
export const ResizeObserver = real.ResizeObserver ?? Inert;
export const FinalizationRegistry = real.FinalizationRegistry ?? Inert;
export const HTMLCanvasElement = real.HTMLCanvasElement ?? Inert;
export const Response = real.Response ?? Inert;
