/**
 * Runs in the extension's isolated world, in armed tabs only, and carries the recorder's batches to the
 * background. The browser stops the background at will, so each batch is kept until it has been stored.
 */
import browser from 'webextension-polyfill';
import {
  BRIDGE_PORT,
  type BridgedBatch,
  type FromBridge,
  type ToBridge,
  type TrackEntry,
} from '../background/protocol.ts';
import { liftOverride } from './override/request.ts';
import { BATCH_EVENT, LISTENING_EVENT, sendCommand } from './page-events.ts';

/** A recorder sends far less at once, and a port refuses a few times this. */
const MAX_BATCH_CHARS = 16_000_000;
/** A thousand large programs that are linked in one task. Past it batches are dropped, and the capture shows the gap. */
const MAX_UNSTORED_CHARS = 128_000_000;
const MAX_UNSTORED_BATCHES = 4000;
const RECONNECT_MS = 100;

const world = globalThis as { hasBridge?: boolean };

type TimeStamp = (
  label: string,
  startMs: number,
  endMs: number,
  track: string,
  group: string,
  color: string,
) => void;

/** Unlike a mark or a measure, this reaches the Performance panel and leaves nothing for the page to read. */
function showOnTrack({ track, label, startEpochMs, durationMs }: TrackEntry): void {
  const startMs = startEpochMs - performance.timeOrigin;
  const color = track === 'Hitches' ? 'error' : 'tertiary';
  if (startMs >= 0)
    (console.timeStamp as TimeStamp)(label, startMs, startMs + durationMs, track, 'Hitchscope', color);
}

class Bridge {
  readonly #lifetime = new AbortController();
  #unstored: BridgedBatch[] = [];
  #unstoredChars = 0;
  #lastSerial = 0;
  #port: browser.Runtime.Port | undefined;

  constructor() {
    const { signal } = this.#lifetime;
    performance.addEventListener(BATCH_EVENT, (event) => this.#take((event as CustomEvent).detail), {
      signal,
    });
    this.#connect();
    // After a restore from the back/forward cache, the port is dead without any event.
    window.addEventListener('pageshow', ({ persisted }) => persisted && this.#connect(), { signal });
    // Only the background injects this script, and only into an armed tab, so its presence is the confirmation.
    performance.addEventListener(LISTENING_EVENT, () => sendCommand('start'), { signal });
    if (!signal.aborted) sendCommand('start');
  }

  #connect(): void {
    if (this.#lifetime.signal.aborted) return;
    try {
      this.#port?.disconnect();
      this.#port = browser.runtime.connect({ name: BRIDGE_PORT });
    } catch {
      // The extension has been reloaded or removed.
      return this.#close();
    }
    const port = this.#port;
    port.onMessage.addListener((message) => this.#receive(message as ToBridge));
    port.onDisconnect.addListener(() => {
      // Reading it keeps Chromium from logging it in the page's console.
      void browser.runtime.lastError;
      if (this.#port !== port) return;
      this.#port = undefined;
      setTimeout(() => this.#connect(), RECONNECT_MS);
    });
    for (const batch of this.#unstored) this.#post(batch);
  }

  #take(batchJson: unknown): void {
    if (typeof batchJson !== 'string' || this.#unstoredChars + batchJson.length > MAX_UNSTORED_CHARS) return;
    if (batchJson.length > MAX_BATCH_CHARS || this.#unstored.length >= MAX_UNSTORED_BATCHES) return;
    const batch = { serial: ++this.#lastSerial, batchJson };
    this.#unstored.push(batch);
    this.#unstoredChars += batchJson.length;
    this.#post(batch);
  }

  #post(message: FromBridge): void {
    try {
      this.#port?.postMessage(message);
    } catch {
      this.#port = undefined;
      setTimeout(() => this.#connect(), RECONNECT_MS);
    }
  }

  #receive(message: ToBridge): void {
    if (message.type === 'stored') {
      while (this.#unstored[0] && this.#unstored[0].serial <= message.serial) {
        this.#unstoredChars -= this.#unstored.shift()!.batchJson.length;
      }
    } else if (message.type === 'liftOverride') liftOverride();
    else if (message.type === 'track') message.entries.forEach(showOnTrack);
    else {
      sendCommand(message.command);
      this.#post('done');
      if (message.command === 'stop') this.#close();
    }
  }

  #close(): void {
    this.#lifetime.abort();
    liftOverride();
    sendCommand('stop');
    this.#unstored = [];
    world.hasBridge = false;
    try {
      this.#port?.disconnect();
    } catch {
      // It went with the extension.
    }
  }
}

if (!world.hasBridge) {
  world.hasBridge = true;
  void new Bridge();
}
