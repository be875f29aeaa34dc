/**
 * Whether this document's tab is armed must be known before the page's first script, and no extension API
 * answers that soon. So the background adds a response header in armed tabs. Where no response comes from
 * the network, the parent frame or the previous document passes the word on.
 *
 * A page can forge any of these, so they are only hints: see armed.ts.
 */
import { isParentCold } from './cold-shaders.ts';
import { ARMING_METRIC, COLD_DESCRIPTION, sendCommand } from './page-events.ts';
import type { Method, Patcher } from './recorder/patcher.ts';

const HANDOVER_KEY = 'hitchscope:armed-at';
/** Longer than a reload takes, and short enough that a key left behind arms nothing later. */
const HANDOVER_MS = 30_000;

function isParentRecording(): boolean {
  try {
    return window.parent !== window && sendCommand('ping', window.parent.performance);
  } catch {
    // Another origin.
    return false;
  }
}

/** Missing on insecure origins, and forbidden in a sandbox. */
function serviceWorkers(): ServiceWorkerContainer | undefined {
  try {
    return navigator.serviceWorker;
  } catch {
    return undefined;
  }
}

/** Removes the key too, before the page can see it. */
function takeHandover(): boolean {
  try {
    const armedAtMs = sessionStorage.getItem(HANDOVER_KEY);
    sessionStorage.removeItem(HANDOVER_KEY);
    return armedAtMs !== null && Date.now() - Number(armedAtMs) < HANDOVER_MS;
  } catch {
    // Storage is blocked, or the frame is sandboxed.
    return false;
  }
}

function navigationEntry(): PerformanceNavigationTiming | undefined {
  return performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming | undefined;
}

export function hasColdHint(): boolean {
  const metrics = navigationEntry()?.serverTiming ?? [];
  return (
    metrics.some(({ name, description }) => name === ARMING_METRIC && description === COLD_DESCRIPTION) ||
    isParentCold()
  );
}

export function hasArmingHint(): boolean {
  const navigation = navigationEntry();
  if (navigation?.serverTiming?.some(({ name }) => name === ARMING_METRIC)) {
    takeHandover();
    return true;
  }
  // Storage is slow to open, so an ordinary page never gets that far.
  const mayBeHandedOver = location.protocol === 'file:' || Boolean(navigation?.workerStart);
  if (mayBeHandedOver && takeHandover()) return true;
  return (mayBeHandedOver || !location.protocol.startsWith('http')) && isParentRecording();
}

/** Tells the next document, where that may come from a file or a service worker and so have no header. */
export function handOverAtPageHide(signal: AbortSignal): void {
  const listen = (): void => {
    window.addEventListener('pagehide', handOver, { signal });
    window.addEventListener('pageshow', takeHandover, { capture: true, signal });
  };
  if (window !== window.top) return;
  if (location.protocol === 'file:') listen();
  else serviceWorkers()?.ready.then(listen, () => {});
}

function handOver(): void {
  try {
    sessionStorage.setItem(HANDOVER_KEY, String(Date.now()));
  } catch {
    // The next document is then attached late, and the panel says so.
  }
}

/** Analytics scripts send `Server-Timing` metrics home, and ours is none of the page's business. */
export function hideArmingMetric(patcher: Patcher): void {
  const withoutOurs = (metrics: unknown): unknown =>
    Array.isArray(metrics)
      ? metrics.filter(({ name }: PerformanceServerTiming) => name !== ARMING_METRIC)
      : metrics;
  const editResult =
    (edit: (result: unknown) => unknown) =>
    (native: Method): Method =>
      ({
        wrapper(this: unknown): unknown {
          return edit(native.call(this));
        },
      }).wrapper;
  const inJson = editResult((json) => {
    const entry = json as { serverTiming?: unknown };
    if (entry.serverTiming) entry.serverTiming = withoutOurs(entry.serverTiming);
    return entry;
  });
  const inGetter = editResult((metrics) => Object.freeze(withoutOurs(metrics)));
  patcher.patch(PerformanceResourceTiming.prototype, 'serverTiming', inGetter, 'get');
  for (const { prototype } of [PerformanceResourceTiming, PerformanceNavigationTiming])
    patcher.patch(prototype, 'toJSON', inJson);
}
