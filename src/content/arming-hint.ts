/**
 * Whether this document's tab is armed must be known before the page's first script, and no extension API
 * answers that soon. So the background adds a response header in armed tabs. Where no response comes from
 * the network, or its header can't be read, the parent frame or the previous document passes the word on.
 *
 * A page can forge any of these, so they are only hints: see armed.ts.
 */
import { isParentCold } from './cold-shaders.ts';
import {
  ARMING_METRIC,
  COLD_DESCRIPTION,
  commandExpression,
  OVERRIDE_METRIC,
  sendCommand,
} from './page-events.ts';
import type { Method, Patcher } from './recorder/patcher.ts';

const HANDOVER_KEY = 'hitchscope:armed-at';
/** Longer than a reload takes, and short enough that a key left behind arms nothing later. */
const HANDOVER_MS = 30_000;

/** Counted in separate timers, so that a page which blocks for long while it loads doesn't use them up. */
const CONFIRMATION_CHECKS = 10;
const CONFIRMATION_CHECK_MS = 500;

/** What the previous document, or DevTools, passed on to this one. */
let handedOver: string | undefined;

/** The background also injects our scripts into documents that were open before their tab was armed. */
export function hasPageRun(): boolean {
  return (
    document.scripts.length > 0 || (document.readyState !== 'loading' && Boolean(document.body?.firstChild))
  );
}

/** Calls `giveUp` if the background has not confirmed a hint within a few seconds. */
export function unlessConfirmed(
  setTimeout: (task: () => void, delayMs: number) => unknown,
  isSettled: () => boolean,
  giveUp: () => void,
  checksLeft = CONFIRMATION_CHECKS,
): void {
  if (isSettled()) return;
  if (checksLeft === 0) giveUp();
  else
    setTimeout(() => unlessConfirmed(setTimeout, isSettled, giveUp, checksLeft - 1), CONFIRMATION_CHECK_MS);
}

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
export function takeHandover(key = HANDOVER_KEY): string | undefined {
  try {
    const [, atMs, text] = /^(\d+) ?(.*)$/s.exec(sessionStorage.getItem(key) ?? '') ?? [];
    sessionStorage.removeItem(key);
    return Date.now() - Number(atMs) < HANDOVER_MS ? text : undefined;
  } catch {
    // Storage is blocked, or the frame is sandboxed.
    return undefined;
  }
}

function navigationEntry(): PerformanceNavigationTiming | undefined {
  return performance.getEntriesByType('navigation')[0] as PerformanceNavigationTiming | undefined;
}

/** The description of one of our `Server-Timing` metrics, if this document's response has it. */
export function hintedMetric(metric: string): string | undefined {
  return navigationEntry()?.serverTiming?.findLast(({ name }) => name === metric)?.description;
}

/** Firefox shows a page its `Server-Timing` header only on a secure origin. */
function isHeaderHidden(): boolean {
  return location.protocol.startsWith('http') && !('serverTiming' in PerformanceResourceTiming.prototype);
}

/** Storage is slow to open, so an ordinary page never gets that far. */
export function mayBeHandedOver(): boolean {
  return location.protocol === 'file:' || isHeaderHidden() || Boolean(navigationEntry()?.workerStart);
}

export function mayLackHeaders(): boolean {
  return mayBeHandedOver() || !location.protocol.startsWith('http');
}

export function hasColdHint(): boolean {
  return (hintedMetric(ARMING_METRIC) ?? handedOver) === COLD_DESCRIPTION || isParentCold();
}

/** Source text for DevTools to run first in a reloaded document, which may have no header to say that it is cold. */
export function coldHintScript(): string {
  return `try {
  if (window === top && !(${commandExpression('ping')}))
    sessionStorage.setItem('${HANDOVER_KEY}', Date.now() + ' ${COLD_DESCRIPTION}');
} catch {}`;
}

export function hasArmingHint(): boolean {
  const hasHeader = hintedMetric(ARMING_METRIC) !== undefined;
  // Only top documents hand over, and Firefox warns in the console when a cross-site frame opens its storage.
  if (window === window.top && (hasHeader || mayBeHandedOver())) handedOver = takeHandover();
  return hasHeader || handedOver !== undefined || (mayLackHeaders() && isParentRecording());
}

/** Tells the next document, where that may come from a file or a service worker, or be unable to read its header. */
export function handOverAtPageHide(signal: AbortSignal, key = HANDOVER_KEY, text = (): string => ''): void {
  const listen = (): void => {
    window.addEventListener('pagehide', () => handOver(key, text()), { signal });
    window.addEventListener('pageshow', () => takeHandover(key), { capture: true, signal });
  };
  if (window !== window.top) return;
  if (location.protocol === 'file:' || isHeaderHidden()) listen();
  else serviceWorkers()?.ready.then(listen, () => {});
}

function handOver(key: string, text: string): void {
  try {
    sessionStorage.setItem(key, `${Date.now()} ${text}`);
  } catch {
    // The next document is then attached late, and the panel says so.
  }
}

/** Analytics scripts send `Server-Timing` metrics home, and ours are none of the page's business. */
export function hideArmingMetric(patcher: Patcher): void {
  const withoutOurs = (metrics: unknown): unknown =>
    Array.isArray(metrics)
      ? metrics.filter(
          ({ name }: PerformanceServerTiming) => name !== ARMING_METRIC && name !== OVERRIDE_METRIC,
        )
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
