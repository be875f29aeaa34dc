import { realm } from '../realm.ts';

/** Browser functions as they were when recording began: pages replace clocks and timers for their own ends. */
export interface Platform {
  now: () => number;
  setTimeout: (task: () => void, delayMs: number) => number;
  clearTimeout: (id: number) => void;
  queueMicrotask: (task: () => void) => void;
  requestAnimationFrame: (callback: () => void) => number;
  cancelAnimationFrame: (id: number) => void;
  stringify: (value: unknown) => string;
}

const REFRESH_MS = 1000 / 60;

type FrameRequests = Pick<Platform, 'requestAnimationFrame' | 'cancelAnimationFrame'>;

/** For a worker that has no frame callbacks of its own, as a nested one in Chromium. */
function timedRequests(setTimeout: Platform['setTimeout']): FrameRequests {
  let callbacks = new Map<number, () => void>();
  let lastId = 0;
  let isScheduled = false;
  const refresh = (): void => {
    const due = callbacks;
    [callbacks, isScheduled] = [new Map(), false];
    for (const callback of due.values()) callback();
  };
  return {
    requestAnimationFrame(callback) {
      if (!isScheduled) setTimeout(refresh, REFRESH_MS);
      isScheduled = true;
      callbacks.set(++lastId, callback);
      return lastId;
    },
    cancelAnimationFrame: (id) => void callbacks.delete(id),
  };
}

function frameRequests(setTimeout: Platform['setTimeout']): FrameRequests {
  try {
    if (realm() === 'worker') cancelAnimationFrame(requestAnimationFrame(() => {}));
    return {
      requestAnimationFrame: requestAnimationFrame.bind(globalThis),
      cancelAnimationFrame: cancelAnimationFrame.bind(globalThis),
    };
  } catch {
    return timedRequests(setTimeout);
  }
}

/** Some libraries give every array a `toJSON`, which has run by the time that a replacer is called. */
function withoutToJson(this: Record<string, unknown>, key: string): unknown {
  return this[key];
}

export function capturePlatform(): Platform {
  const { stringify } = JSON;
  const setTimeout = self.setTimeout.bind(self);
  return {
    now: performance.now.bind(performance),
    setTimeout,
    clearTimeout: self.clearTimeout.bind(self),
    queueMicrotask: self.queueMicrotask.bind(self),
    ...frameRequests(setTimeout),
    stringify: (value) => stringify(value, 'toJSON' in [] ? withoutToJson : undefined),
  };
}
