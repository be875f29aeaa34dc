/**
 * The recorder knows a pause in the debugger by two probes with no microtask between them, but Firefox runs
 * microtasks in a paused page. There, evaluated code has the paused script beneath it on the stack, so a probe
 * that finds any gives the recorder both at once.
 *
 * Limits: a frame of another origin is out of reach, and a long synchronous request looks the same.
 */
import { DEBUGGER_PROBE_ID } from '../../content/page-events.ts';

/** Source text for the top document, the only one that Firefox evaluates in. Its frames are paused with it. */
export const FIREFOX_PROBE = `if (new Error().stack.trim().includes('\\n')) (function visit(view) {
  try {
    view.cancelAnimationFrame(${DEBUGGER_PROBE_ID});
    view.cancelAnimationFrame(${DEBUGGER_PROBE_ID});
  } catch {}
  for (let index = 0; index < view.length; index++) visit(view[index]);
})(window)`;
