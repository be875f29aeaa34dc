import browser from 'webextension-polyfill';
import { batchSchema, type CaptureRecord, parseJson } from '../capture/schema.ts';
import { isEmpty } from '../content/override/request.ts';
import type { RecorderCommand } from '../content/page-events.ts';
import { messageOf } from '../message-of.ts';
import type { Override } from '../tiers/override.ts';
import { addArmingRules, attachToDocuments, injectBridge, removeArmingRules } from './arming.ts';
import { takeCover } from './cover.ts';
import { askInspector } from './inspector.ts';
import { LiveCapture } from './live-capture.ts';
import type { FromBridge, FromPanel, ToBridge, ToPanel } from './protocol.ts';
import { askSpector } from './spector.ts';
import { tellFrames } from './tab-override.ts';

/** After the browser has stopped the background, a panel that is still open comes back well within this. */
const LEASE_GRACE_MS = 5000;
/** A port carries at most 64 MiB a message. */
const MAX_CHARS_PER_MESSAGE = 4_000_000;
/** A page's frames load after it does, and they should be cold too. */
const COLD_WINDOW_MS = 15_000;

/** A receipt is a task on the page's main thread, and all it does is free the memory of earlier batches. */
const BATCHES_PER_RECEIPT = 20;
const LARGE_BATCH_CHARS = 100_000;

/** For this long after "Clear and reload", the old document is taken to be on its way out. */
const RELOAD_MS = 5000;

type Port = browser.Runtime.Port;

export function post(port: Port, message: ToPanel | ToBridge): void {
  try {
    port.postMessage(message);
  } catch {
    // It has just closed, and its disconnect event is on the way.
  }
}

function frameIdsOf(bridges: Iterable<Port>): number[] {
  return [...new Set(Array.from(bridges, ({ sender }) => sender?.frameId ?? 0))];
}

/** One inspected tab: routes its batches to the store and its panels. It is armed while a panel holds it. */
export class ArmedTab {
  readonly #tabId: number;
  readonly #onDisarm: () => void;
  readonly #capture: LiveCapture;
  readonly #bridges = new Set<Port>();
  /** Those that hold the lease, and whether each has caught up with the capture. */
  readonly #panels = new Map<Port, boolean>();
  /** Steps run one at a time, so that the store and the panels see records in one order. */
  #lastStep: Promise<void>;
  /** Apart from the steps, which a page that is stuck in script must not hold up. */
  #lastRequest = Promise.resolve();
  /** The panel owns it, so after the browser has stopped the background it is unknown until the panel is back. */
  #override: Override | undefined;
  #lastTelling: Promise<unknown> = Promise.resolve();
  #isCold = false;
  #isDisarmed = false;
  #clearedAtMs = 0;
  #coldTimer: ReturnType<typeof setTimeout> | undefined;

  /** `after` is the end of the tab's previous lease. */
  constructor(tabId: number, after: Promise<void>, onDisarm: () => void) {
    this.#tabId = tabId;
    this.#onDisarm = onDisarm;
    this.#capture = new LiveCapture(tabId);
    this.#lastStep = after;
    this.#inTurn(() => this.#capture.restore());
    setTimeout(() => this.#disarmIfUnheld(), LEASE_GRACE_MS);
  }

  /** Resolves when every step so far is through. */
  get settled(): Promise<void> {
    return this.#lastStep;
  }

  addBridge(port: Port): void {
    this.#bridges.add(port);
    this.#confirmOverride(port);
    port.onDisconnect.addListener(() => {
      // A page that enters the back/forward cache closes its port with an error.
      void browser.runtime.lastError;
      this.#bridges.delete(port);
    });
  }

  takeBatch(port: Port, { serial, batchJson }: FromBridge): void {
    this.#inTurn(async () => {
      try {
        const batch = parseJson(batchSchema, batchJson);
        await this.#add(batch, batchJson);
        if (!this.#capture.knows(batch.documentId)) this.#restartRecorder(port);
      } finally {
        // A bad batch too: sending it again would not mend it.
        if (serial % BATCHES_PER_RECEIPT === 0 || batchJson.length > LARGE_BATCH_CHARS)
          post(port, { type: 'stored', serial });
      }
    });
  }

  takePanelMessage(port: Port, message: FromPanel): void {
    switch (message.type) {
      case 'arm':
        return this.#addPanel(port, message);
      case 'renew':
        return;
      case 'setThresholds':
        return this.#inTurn(() =>
          this.#tellPanels({ type: 'allHitches', hitches: this.#capture.allHitches(message.thresholds) }),
        );
      case 'addMappedStacks':
        return this.#inTurn(() => this.#add(message.record, JSON.stringify(message.record)));
      case 'sendLatestCalls':
        return this.#command('sendLatestCalls');
      case 'readLines':
        return this.#inTurn(async () => {
          await this.#addCover();
          post(port, {
            type: 'lines',
            serial: message.serial,
            lines: await this.#capture.storedLines(),
            isLast: true,
          });
        });
      case 'recordWorkers':
        return;
      case 'askInspector':
        return this.#askPage((frameIds) => askInspector(this.#tabId, frameIds, message.request));
      case 'askSpector':
        return this.#askPage(async (frameIds) => {
          const reply = await askSpector(this.#tabId, frameIds, message.request);
          post(port, { type: 'spectorReply', serial: message.serial, reply });
        });
      case 'setOverride':
        return this.#setOverride(port, message);
      case 'prepareReload':
        return this.#inTurn(async () => {
          await this.#setCold(message.isCold);
          post(port, { type: 'reloadPrepared' });
        });
      case 'clearAndReload':
        return this.#inTurn(async () => {
          await this.#setCold(false);
          await this.#capture.clear();
          this.#clearedAtMs = Date.now();
          this.#tellPanels({ type: 'cleared' });
          await browser.tabs.reload(this.#tabId);
        });
    }
  }

  /** A page from the back/forward cache may be older than the arming, and then has no recorder to confirm. */
  noteNewDocument(frameId: number, isFromHistory: boolean): void {
    const injection =
      isFromHistory && frameId === 0 ? attachToDocuments(this.#tabId) : injectBridge(this.#tabId, frameId);
    if (frameId === 0) this.#reportReach(injection);
    else injection.catch(() => {});
  }

  async #addCover(): Promise<void> {
    const cover = await takeCover(this.#tabId);
    await this.#add(cover, JSON.stringify(cover));
  }

  #askPage(ask: (frameIds: number[]) => Promise<void>): void {
    const frameIds = frameIdsOf(this.#bridges);
    this.#lastRequest = this.#lastRequest.then(() => ask(frameIds));
  }

  /** Also lifts one that the page has from a forged header, or from before it entered the back/forward cache. */
  #confirmOverride(bridge: Port): void {
    if (!this.#override) return;
    if (isEmpty(this.#override)) post(bridge, { type: 'liftOverride' });
    else void this.#tellOverride([bridge], false);
  }

  #tellOverride(bridges: Iterable<Port>, isForNextLoad: boolean): Promise<unknown> {
    return (this.#lastTelling = this.#lastTelling.then(() =>
      tellFrames(this.#tabId, frameIdsOf(bridges), () => ({ override: this.#override ?? {}, isForNextLoad })),
    ));
  }

  #setOverride(
    port: Port,
    { serial, override, isForNextLoad }: Extract<FromPanel, { type: 'setOverride' }>,
  ): void {
    this.#inTurn(async () => {
      try {
        this.#override = override;
        await this.#syncRules();
      } finally {
        void this.#tellOverride(this.#bridges, isForNextLoad).then(() =>
          post(port, { type: 'overrideSet', serial }),
        );
      }
    });
  }

  #syncRules(): Promise<void> {
    return addArmingRules(this.#tabId, this.#isCold, this.#override ?? {});
  }

  #addPanel(
    port: Port,
    { recordCount, thresholds, override = {} }: Extract<FromPanel, { type: 'arm' }>,
  ): void {
    this.#panels.set(port, false);
    port.onDisconnect.addListener(() => {
      this.#panels.delete(port);
      this.#disarmIfUnheld();
    });
    this.#inTurn(async () => {
      if (!this.#override) {
        this.#override = override;
        for (const bridge of this.#bridges) this.#confirmOverride(bridge);
      }
      await this.#syncRules();
      const lines = await this.#capture.storedLines();
      if (recordCount > lines.length) post(port, { type: 'cleared' });
      this.#sendLines(port, lines.slice(recordCount > lines.length ? 0 : recordCount));
      post(port, { type: 'allHitches', hitches: this.#capture.allHitches(thresholds) });
      if (!this.#panels.has(port)) return;
      this.#panels.set(port, true);
      this.#reportReach(attachToDocuments(this.#tabId));
    });
  }

  async #setCold(isCold: boolean): Promise<void> {
    clearTimeout(this.#coldTimer);
    this.#isCold = isCold;
    await this.#syncRules();
    if (isCold) this.#coldTimer = setTimeout(() => this.#inTurn(() => this.#setCold(false)), COLD_WINDOW_MS);
  }

  /** Its document has outlived a clearing, so its batches refer to things that the capture no longer has. */
  #restartRecorder(port: Port): void {
    if (Date.now() - this.#clearedAtMs < RELOAD_MS) return;
    port.onDisconnect.addListener(() => this.#reportReach(attachToDocuments(this.#tabId)));
    post(port, { type: 'command', command: 'stop' });
  }

  #sendLines(port: Port, lines: readonly string[]): void {
    let start = 0;
    let chars = 0;
    for (const [index, line] of lines.entries()) {
      chars += line.length;
      if (chars < MAX_CHARS_PER_MESSAGE && index < lines.length - 1) continue;
      post(port, { type: 'records', lines: lines.slice(start, index + 1), hitches: [] });
      [start, chars] = [index + 1, 0];
    }
  }

  async #add(record: CaptureRecord, line: string): Promise<void> {
    const added = this.#capture.add(record, line);
    // A panel must never be ahead of the store. If the store is full, the live view goes on all the same.
    await added?.stored.finally(() =>
      this.#tellPanels({ type: 'records', lines: [line], hitches: added.hitches }),
    );
  }

  #reportReach(attachment: Promise<void>): void {
    attachment.then(
      () => this.#tellPanels({ type: 'armed', problem: null }),
      (error: unknown) => this.#tellPanels({ type: 'armed', problem: messageOf(error) }),
    );
  }

  #disarmIfUnheld(): void {
    if (this.#panels.size > 0 || this.#isDisarmed) return;
    this.#override = {};
    this.#command('stop');
    this.#inTurn(async () => {
      await removeArmingRules(this.#tabId);
      await this.#capture.clear();
    });
    this.#isDisarmed = true;
    this.#onDisarm();
  }

  #command(command: RecorderCommand): void {
    for (const port of this.#bridges) post(port, { type: 'command', command });
  }

  #tellPanels(message: ToPanel): void {
    for (const [port, hasCaughtUp] of this.#panels) if (hasCaughtUp) post(port, message);
  }

  #inTurn(step: () => void | Promise<void>): void {
    if (this.#isDisarmed) return;
    this.#lastStep = this.#lastStep.then(step).catch((error: unknown) => {
      for (const port of this.#panels.keys()) post(port, { type: 'fault', message: messageOf(error) });
    });
  }
}
