/**
 * The recorder knows a pause in the debugger by two probes with no microtask between them, but Firefox runs
 * microtasks in a paused page. It does hold the page's timers. So a probe starts a timer, and a later one that
 * finds it overdue gives the recorder both its probes at once.
 *
 * Limits: a frame of another origin is out of reach, and a long synchronous request also holds timers.
 */
import { DEBUGGER_PROBE_ID } from '../../content/page-events.ts';

const TIMER_PENDING_EVENT = 'hitchscope:timer-pending';
/** A timer that slow script has held up runs before the next probe, as both wait in one queue. */
const OVERDUE_MS = 100;
/** Until a page has loaded, Firefox puts its timers behind all other work. */
const OVERDUE_WHILE_LOADING_MS = 5000;

/** Source text for the top document. It probes the frames that have this URL, or else itself. */
export function firefoxProbe(frameUrl?: string): string {
  return `(function visit(view) {
  const frameUrl = ${JSON.stringify(frameUrl)};
  if (frameUrl) for (let index = 0; index < view.length; index++) visit(view[index]);
  try {
    if (frameUrl && (view === top || view.location.href !== frameUrl)) return;
    const { performance, document } = view;
    if (!performance.dispatchEvent(new Event('${TIMER_PENDING_EVENT}', { cancelable: true }))) return;
    const dueMs = Date.now() + (document.readyState === 'complete' ? ${OVERDUE_MS} : ${OVERDUE_WHILE_LOADING_MS});
    const onProbe = (event) => {
      event.preventDefault();
      if (Date.now() > dueMs) [1, 2].forEach(() => view.cancelAnimationFrame(${DEBUGGER_PROBE_ID}));
    };
    performance.addEventListener('${TIMER_PENDING_EVENT}', onProbe);
    view.setTimeout(() => performance.removeEventListener('${TIMER_PENDING_EVENT}', onProbe));
  } catch {}
})(window)`;
}
