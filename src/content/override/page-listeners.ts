/**
 * The objects through which a page would hear of a new pixel ratio. A cap can be set long after the page has
 * made them, so it is the recorder's script that keeps track, and the override's that asks.
 */
import { answerScripts, askScript } from '../page-events.ts';
import type { Patcher } from '../recorder/patcher.ts';
import { WeakList } from './weak-list.ts';

const LISTENERS_EVENT = 'hitchscope:listeners';

export interface PageListeners {
  mediaLists(): MediaQueryList[];
  /** Has each resize observer report its elements again. */
  observeAgain(): void;
}

interface Observations {
  elements: WeakList<Element>;
  options: WeakMap<Element, ResizeObserverOptions | undefined>;
}

export function trackListeners(patcher: Patcher, signal: AbortSignal): void {
  const lists = new WeakList<MediaQueryList>();
  const observers = new WeakList<ResizeObserver>();
  const observations = new WeakMap<ResizeObserver, Observations>();
  const { prototype } = ResizeObserver;
  const { observe, unobserve } = prototype;

  patcher.intercept(window, 'matchMedia', (call, args) => {
    const list = call(...args) as MediaQueryList | null;
    if (list) lists.add(list);
    return list;
  });
  patcher.intercept(prototype, 'observe', (call, args, observer: ResizeObserver) => {
    call(...args);
    const [element, options] = args as Parameters<typeof observe>;
    const observed = observations.get(observer) ?? { elements: new WeakList(), options: new WeakMap() };
    observations.set(observer, observed);
    observers.add(observer);
    observed.elements.add(element);
    observed.options.set(element, options);
  });
  patcher.intercept(prototype, 'unobserve', (call, args, observer: ResizeObserver) => {
    call(...args);
    observations.get(observer)?.options.delete(args[0] as Element);
  });
  patcher.intercept(prototype, 'disconnect', (call, _args, observer: ResizeObserver) => {
    call();
    observations.delete(observer);
  });

  const listeners: PageListeners = {
    mediaLists: () => lists.items(),
    observeAgain() {
      for (const observer of observers.items()) {
        const observed = observations.get(observer);
        for (const element of observed?.elements.items() ?? []) {
          if (!observed?.options.has(element)) continue;
          unobserve.call(observer, element);
          observe.call(observer, element, observed.options.get(element));
        }
      }
    },
  };
  answerScripts(LISTENERS_EVENT, 'listeners', () => listeners, signal);
}

/** Undefined while no recorder runs. */
export function pageListeners(): PageListeners | undefined {
  return askScript(LISTENERS_EVENT, 'listeners');
}
