import browser from 'webextension-polyfill';
import { type FromPanel, PANEL_PORT, panelLockName, type ToPanel } from '../../background/protocol.ts';
import { LEASE_RENEWAL_MS } from '../../content/page-events.ts';

const RECONNECT_MS = 100;

type Request = Extract<FromPanel, { serial: number }>;
type WithoutSerial<Message> = Message extends unknown ? Omit<Message, 'serial'> : never;
type Answer = Extract<ToPanel, { serial: number }>;

export interface PortListener {
  /** The first message on each connection. */
  greeting(): Extract<FromPanel, { type: 'arm' }>;
  onMessage(message: Exclude<ToPanel, Answer>): void;
  /** The extension has been reloaded or removed. */
  onOrphaned(): void;
}

interface Pending {
  request: Request;
  answers: Answer[];
  resolve(answers: Answer[]): void;
  reject(error: Error): void;
}

/** Holds a tab's lease. The browser stops the background at will, so this reconnects and asks again. */
export class BackgroundPort {
  readonly #listener: PortListener;
  readonly #pending = new Map<number, Pending>();
  #port: browser.Runtime.Port | undefined;
  #lastSerial = 0;
  #isOrphaned = false;
  #releaseLock = (): void => {};

  constructor(tabId: number, listener: PortListener) {
    this.#listener = listener;
    this.#connect();
    setInterval(() => this.send({ type: 'renew' }), LEASE_RENEWAL_MS);
    void navigator.locks.request(
      panelLockName(tabId),
      { mode: 'shared' },
      () => new Promise<void>((resolve) => (this.#releaseLock = resolve)),
    );
  }

  send(message: FromPanel): void {
    try {
      this.#port?.postMessage(message);
    } catch {
      // It has just closed, and its disconnect event is on the way.
    }
  }

  close(): void {
    this.#releaseLock();
    this.#port?.disconnect();
    this.#port = undefined;
  }

  /** Resolves to every answer up to the last. */
  ask(message: WithoutSerial<Request>): Promise<Answer[]> {
    const request = { ...message, serial: ++this.#lastSerial };
    return new Promise((resolve, reject) => {
      this.#pending.set(request.serial, { request, answers: [], resolve, reject });
      if (this.#isOrphaned) this.#failPending();
      else this.send(request);
    });
  }

  #connect(): void {
    try {
      this.#port = browser.runtime.connect({ name: PANEL_PORT });
    } catch {
      this.#isOrphaned = true;
      this.#failPending();
      return this.#listener.onOrphaned();
    }
    this.#port.onMessage.addListener((message) => this.#receive(message as ToPanel));
    this.#port.onDisconnect.addListener(() => {
      void browser.runtime.lastError;
      this.#port = undefined;
      setTimeout(() => this.#connect(), RECONNECT_MS);
    });
    this.send(this.#listener.greeting());
    for (const pending of this.#pending.values()) {
      pending.answers = [];
      this.send(pending.request);
    }
  }

  #receive(message: ToPanel): void {
    if (!('serial' in message)) return this.#listener.onMessage(message);
    const pending = this.#pending.get(message.serial);
    pending?.answers.push(message);
    if (message.type === 'lines') return;
    this.#pending.delete(message.serial);
    if (message.type === 'done' && message.failure) pending?.reject(new Error(message.failure));
    else pending?.resolve(pending.answers);
  }

  #failPending(): void {
    for (const pending of this.#pending.values())
      pending.reject(new Error('The extension was reloaded or removed.'));
    this.#pending.clear();
  }
}
