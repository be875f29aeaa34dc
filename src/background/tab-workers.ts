/** A tab's workers, through `chrome.debugger`. It is attached only once the user has asked for them. */
import browser from 'webextension-polyfill';
import { atMost } from '../at-most.ts';
import { INSPECTOR_SCRIPT } from './inspector.ts';
import { OVERRIDE_SCRIPT } from './arming.ts';
import { DEBUGGER_PROBE_ID, LEASE_RENEWAL_MS, PAUSE_PROBE } from '../content/page-events.ts';
import { type CdpSession, evaluate, followChildren } from '../tap/cdp-session.ts';
import type { ScriptName } from '../tap/scripts.ts';
import { WorkerTap, type WorkerTapOptions } from '../tap/worker-tap.ts';
import { IS_FIREFOX } from './which-browser.ts';

interface Debuggee {
  tabId: number;
  sessionId?: string;
}

interface Listeners<Listener> {
  addListener(listener: Listener): void;
  removeListener(listener: Listener): void;
}

declare const chrome: {
  debugger: {
    attach(target: Debuggee, version: string): Promise<void>;
    detach(target: Debuggee): Promise<void>;
    sendCommand<Result>(target: Debuggee, method: string, params?: object): Promise<Result>;
    onEvent: Listeners<(source: Debuggee, event: string, params: never) => void>;
    onDetach: Listeners<(source: Debuggee) => void>;
  };
};

const SCRIPT_PATHS: Record<ScriptName, string> = {
  injected: 'src/content/injected.js',
  'first-use': 'src/content/first-use.js',
  inspector: INSPECTOR_SCRIPT,
  override: OVERRIDE_SCRIPT,
};
const LAST_BATCHES_MS = 1000;

/** Also ends an attachment from before the browser stopped the background, whose sessions are forgotten. */
export function detachDebugger(tabId: number): Promise<void> {
  return IS_FIREFOX ? Promise.resolve() : chrome.debugger.detach({ tabId }).catch(() => {});
}

export class TabWorkers {
  readonly tap: WorkerTap;
  readonly #tabId: number;
  readonly #page: CdpSession;
  readonly #lifetime = new AbortController();
  readonly #onLost: () => void;
  /** By session, then by event. */
  readonly #listeners = new Map<string | undefined, [string, (params: never) => void][]>();
  readonly #probing = new WeakSet<object>();

  /** `onLost` is for a debugger that the user or the browser has detached. */
  constructor(
    tabId: number,
    options: Pick<WorkerTapOptions, 'openChannel' | 'override'>,
    onLost: () => void,
  ) {
    this.#tabId = tabId;
    this.#onLost = onLost;
    this.#page = this.#session(undefined);
    this.tap = new WorkerTap({
      ...options,
      page: this.#page,
      isLeased: true,
      readScript: async (name) => (await fetch(browser.runtime.getURL(SCRIPT_PATHS[name]))).text(),
    });
  }

  async attach(): Promise<void> {
    await detachDebugger(this.#tabId);
    await chrome.debugger.attach({ tabId: this.#tabId }, '1.3');
    if (this.#lifetime.signal.aborted) return;
    chrome.debugger.onEvent.addListener(this.#onEvent);
    chrome.debugger.onDetach.addListener(this.#onDetach);
    const timers = [
      setInterval(() => void this.tap.command('ping'), LEASE_RENEWAL_MS),
      setInterval(() => this.#probeSilentWorkers(), PAUSE_PROBE.intervalMs),
    ];
    this.#lifetime.signal.addEventListener('abort', () => {
      timers.forEach(clearInterval);
      chrome.debugger.onEvent.removeListener(this.#onEvent);
      chrome.debugger.onDetach.removeListener(this.#onDetach);
    });
    await followChildren(
      this.#page,
      async (child) => child.type === 'worker' && this.tap.attach(child),
      this.#lifetime.signal,
    );
  }

  /** Takes the hooks and any override off first. */
  async detach(): Promise<void> {
    await atMost(LAST_BATCHES_MS, Promise.all([this.tap.command('stop'), this.tap.setOverride({})]));
    this.#lifetime.abort();
    await detachDebugger(this.#tabId);
  }

  #session(sessionId: string | undefined): CdpSession {
    const listeners: [string, (params: never) => void][] = [];
    this.#listeners.set(sessionId, listeners);
    return {
      isFlat: true,
      send: (method, params) =>
        chrome.debugger.sendCommand({ tabId: this.#tabId, sessionId }, method, params),
      on: (event, listener) => void listeners.push([event, listener]),
      child: (childId) => this.#session(childId),
    };
  }

  readonly #onEvent = ({ tabId, sessionId }: Debuggee, event: string, params: never): void => {
    if (tabId !== this.#tabId) return;
    for (const [name, listener] of this.#listeners.get(sessionId) ?? []) if (name === event) listener(params);
    if (event === 'Target.detachedFromTarget') this.#listeners.delete((params as Debuggee).sessionId);
  };

  readonly #onDetach = ({ tabId }: Debuggee): void => {
    if (tabId !== this.#tabId) return;
    this.#lifetime.abort();
    this.#onLost();
  };

  /** As the panel does for documents, to tell a pause in the debugger from slow script. */
  #probeSilentWorkers(): void {
    for (const worker of this.tap.workers) {
      const isSilent = Date.now() - (worker.heardAtMs ?? Infinity) >= PAUSE_PROBE.afterSilentMs;
      if (!isSilent || this.#probing.has(worker)) continue;
      this.#probing.add(worker);
      void evaluate(worker.session, `cancelAnimationFrame(${DEBUGGER_PROBE_ID})`).then(() =>
        this.#probing.delete(worker),
      );
    }
  }
}
