/**
 * How the recorder, in the page's world, is reached from outside it. These events are dispatched on
 * `performance`: every world shares it, no page listens there for them, and `document.open` leaves it be.
 */

/** Its `detail` is a `RecorderCommand`. A recorder that hears it cancels it. */
export const COMMAND_EVENT = 'hitchscope:command';
/** The page's script has begun to listen. A bridge can be injected before it or after. */
export const LISTENING_EVENT = 'hitchscope:listening';
/** Its `detail` is a batch as JSON. */
export const BATCH_EVENT = 'hitchscope:batch';

/** A script that is loaded later asks for the recorder, which sets itself as `detail.recorder`. */
export const RECORDER_EVENT = 'hitchscope:recorder';
/** Its `detail` is an `InspectorRequest` as JSON. The inspector cancels it, once its script has been loaded. */
export const INSPECTOR_EVENT = 'hitchscope:inspector';

/** A recorder has started, and answers `RECORDER_EVENT` from now on. */
export const RECORDER_STARTED_EVENT = 'hitchscope:recorder-started';
/** Its `detail` is an `OverrideRequest` as JSON. The override's script cancels it, once it has been loaded. */
export const OVERRIDE_EVENT = 'hitchscope:override';
/** As a second argument of `getParameter`, which browsers ignore, it gets past a tier override. */
export const REAL_VALUE = 'hitchscope:real';

/** Asks a script of ours that is already in the page, which answers by setting `detail[name]`. */
export function askScript<Answer>(
  eventName: string,
  name: string,
  target: EventTarget = performance,
): Answer | undefined {
  const detail: Record<string, Answer> = {};
  target.dispatchEvent(new CustomEvent(eventName, { detail }));
  return detail[name];
}

export function answerScripts(
  eventName: string,
  name: string,
  answer: () => unknown,
  signal?: AbortSignal,
): void {
  const reply = (event: Event): void =>
    void Reflect.set(Object((event as CustomEvent).detail), name, answer());
  performance.addEventListener(eventName, reply, { signal });
}

export type RecorderCommand =
  /** The tab is armed and a bridge is listening: start if need be, and send. */
  | 'start'
  | 'stop'
  | 'sendLatestCalls'
  /** Sends what it has, without waiting for the next batch. */
  | 'flush'
  /** A screenshot is about to stall the page, so its next frames stay out of the pacing statistics. */
  | 'pose'
  /** For a worker, which can't see whether its page is showing. */
  | 'hidden'
  | 'shown'
  /** Only asks whether a recorder is running. */
  | 'ping';

/** True if a recorder took the command. */
export function sendCommand(command: RecorderCommand, target: EventTarget = performance): boolean {
  return !target.dispatchEvent(new CustomEvent(COMMAND_EVENT, { detail: command, cancelable: true }));
}

/** The same, as source text for the CLI to evaluate in the page. */
export function commandExpression(command: RecorderCommand): string {
  return `!performance.dispatchEvent(new CustomEvent('${COMMAND_EVENT}', { detail: '${command}', cancelable: true }))`;
}

/** Runs in the page as source text, so it must name nothing outside itself. True if the request was taken. */
export function dispatchRequest(eventName: string, requestJson: string): boolean {
  return !performance.dispatchEvent(new CustomEvent(eventName, { detail: requestJson, cancelable: true }));
}

/** Likewise. */
export function readDocumentId(eventName: string): string | undefined {
  const detail: { recorder?: { documentId: string } } = {};
  performance.dispatchEvent(new CustomEvent(eventName, { detail }));
  return detail.recorder?.documentId;
}

/**
 * Source text that runs `script` once the page's recorder is in place. DevTools runs the script that a reload
 * injects before any content script, and "Reload cold" must wrap WebGL before a warm-up does.
 */
export function afterRecorderStarts(script: string): string {
  return `{
const run = () => {\n${script}\n};
if (${commandExpression('ping')}) run();
else performance.addEventListener('${LISTENING_EVENT}', run, { once: true });
}`;
}

/**
 * No listener runs while the debugger holds a page, so the probe for that is no event. It cancels the frame
 * request with this id, which no browser hands out and which the recorder's wrapper knows.
 */
export const DEBUGGER_PROBE_ID = -0x4854;

/** The global through which a debugger takes batches. The recorder removes it before the page can see it. */
export const BATCH_BINDING = '__hitchscopeSendBatch';

/** Set on that binding before the recorder's script runs. */
export interface BindingOptions {
  /** The worker's own script has already started. */
  isLate?: boolean;
  /** The recorder stops unless it hears some command every `LEASE_RENEWAL_MS`. */
  isLeased?: boolean;
}

/** Within the 30 s after which the browser stops an idle background. */
export const LEASE_RENEWAL_MS = 10_000;

/** The `Server-Timing` metric that the background adds to an armed tab's documents. */
export const ARMING_METRIC = 'hitchscope';
/** That metric's description during "Reload cold". */
export const COLD_DESCRIPTION = 'cold';

/** The metric whose description is a tab's override, as URI-encoded JSON. */
export const OVERRIDE_METRIC = 'hitchscope-override';

/** Between a steady page's batches. Each costs its main thread a task and a message, so they are not more frequent. */
export const BATCH_INTERVAL_MS = 500;

export const PAUSE_PROBE = {
  /** Two probes must fall within a pause, and nobody resumes from a breakpoint much faster than this. */
  intervalMs: 150,
  /** Longer than between batches, so that what is drawing is never probed. */
  afterSilentMs: 650,
};
