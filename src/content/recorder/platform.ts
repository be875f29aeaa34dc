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

export function capturePlatform(): Platform {
  return {
    now: performance.now.bind(performance),
    setTimeout: window.setTimeout.bind(window),
    clearTimeout: window.clearTimeout.bind(window),
    queueMicrotask: window.queueMicrotask.bind(window),
    requestAnimationFrame: window.requestAnimationFrame.bind(window),
    cancelAnimationFrame: window.cancelAnimationFrame.bind(window),
    stringify: JSON.stringify,
  };
}
