import browser from 'webextension-polyfill';
import { atMost } from '../at-most.ts';
import type { Thresholds } from '../analysis/thresholds.ts';
import { cutOffNote } from '../capture/cut-off.ts';
import type { CaptureRecord } from '../capture/schema.ts';
import { messageOf } from '../message-of.ts';
import type { Override } from '../tiers/override.ts';
import {
  addArmingRules,
  attachToDocuments,
  attachToFrame,
  injectBridge,
  removeArmingRules,
} from './arming.ts';
import { takeCover } from './cover.ts';
import { type Channel, Intake } from './intake.ts';
import { LiveCapture } from './live-capture.ts';
import { PerformanceTrack } from './performance-track.ts';
import { type Port, post } from './ports.ts';
import { type FromPanel, panelLockName, type ToPanel } from './protocol.ts';
import { retire } from './retire.ts';
import { hasFact, setFact } from './tab-facts.ts';
import { TabPage } from './tab-page.ts';

/** After the browser has stopped the background, a panel that is still open comes back well within this. */
const LEASE_GRACE_MS = 5000;
/** A page's frames load after it does, and they should be cold too. */
const COLD_WINDOW_MS = 15_000;
/** For this long after "Clear and reload", the old document is taken to be on its way out. */
const RELOAD_MS = 5000;
/** A tab that paints no more gives no picture. */
const COVER_MS = 3000;

const WHY_GONE: Record<Channel['realm'], string> = {
  page: 'The page crashed, or left without a word.',
  frame: 'The frame crashed, or was removed without a word.',
  worker: 'The worker was ended, or the debugger was detached from it.',
};

const LEFT_UNHEARD = 'The page left while the browser had stopped the extension.';

/** One recorded tab: routes its batches to the store and its panels. It is armed while a panel or the toolbar holds it. */
export class ArmedTab {
  readonly page: TabPage;
  readonly #tabId: number;
  readonly #onDisarm: () => void;
  readonly #live: LiveCapture;
  readonly #intake = new Intake();
  #track = new PerformanceTrack();
  /** Those that hold the lease, and whether each has caught up with the capture. */
  readonly #panels = new Map<Port, boolean>();
  /** Steps run one at a time, so that the store and the panels see records in one order. None waits for the page. */
  #lastStep: Promise<void>;
  #lastFault = '';
  #isCold = false;
  #isDisarmed = false;
  #isRetired = false;
  #clearedAtMs = 0;
  #coldTimer: ReturnType<typeof setTimeout> | undefined;
  /** Resolves once the lease has ended and been cleaned up after. */
  retired = Promise.resolve();

  /** `after` is the end of the tab's previous lease. */
  constructor(tabId: number, after: Promise<void>, onDisarm: () => void) {
    this.#tabId = tabId;
    this.#onDisarm = onDisarm;
    this.#live = new LiveCapture(tabId);
    this.page = new TabPage(tabId, {
      onBatch: (channel, batchJson, restart) => this.#takeBatch(channel, batchJson, restart),
      onChannelGone: (channel) =>
        this.#inTurn(() => this.#noteCutOff((id) => channel.documentIds.has(id), WHY_GONE[channel.realm])),
      onWorkersChange: () => this.#tellPanels({ type: 'workers', workers: this.page.workerRecording }),
      onRestart: (frameId) => void attachToFrame(tabId, frameId).catch(() => {}),
    });
    this.#lastStep = after;
    this.#inTurn(async () => {
      const tab = await browser.tabs.get(tabId).catch(() => undefined);
      if (tab?.incognito) await setFact(tabId, 'private', true);
    });
    this.#inTurn(async () => {
      await this.#live.restore();
      if (await hasFact(tabId, 'recordsWorkers')) void this.page.recordWorkers();
    });
    setTimeout(() => void this.#awaitFrozenPanel().then(() => this.disarmIfUnheld()), LEASE_GRACE_MS);
  }

  /** For the toolbar button, which has no panel to do it. */
  startWithoutPanel(): void {
    this.#inTurn(async () => {
      this.page.adoptOverride({});
      await this.#syncRules();
      this.#reportReach(attachToDocuments(this.#tabId));
    });
  }

  takePanelMessage(port: Port, message: Exclude<FromPanel, { type: 'releaseToolbar' }>): void {
    switch (message.type) {
      case 'arm':
        return this.#addPanel(port, message);
      case 'renew':
        return;
      case 'setThresholds':
        return this.#inTurn(() => this.#judgeAnew(message.thresholds));
      case 'addMappedStacks':
        return this.#inTurn(() => this.#add(message.record));
      case 'sendLatestCalls':
        return void this.page.command('sendLatestCalls');
      case 'catchUp':
        return void this.#catchUp().then(() =>
          this.#inTurn(() => post(port, { type: 'done', serial: message.serial })),
        );
      case 'readLines':
        return this.#inTurn(() => this.#sendLines(port, message.serial));
      case 'recordWorkers':
        return void this.page.recordWorkers();
      case 'askInspector':
        return this.page.askInspector(message.request);
      case 'askSpector':
        return this.page.askSpector(message.request, (reply) =>
          post(port, { type: 'spectorReply', serial: message.serial, reply }),
        );
      case 'setOverride':
        return void this.#setOverride(message.override, message.isForNextLoad).then(() =>
          post(port, { type: 'done', serial: message.serial }),
        );
      case 'prepareReload':
        return this.#inTurn(async () => {
          await this.#setCold(message.isCold);
          post(port, { type: 'reloadPrepared' });
        });
      case 'clearAndReload':
        return this.#inTurn(() => this.#clearAndReload());
    }
  }

  /** A page from the back/forward cache may be older than the arming, and then has no recorder to confirm. */
  noteNewDocument(frameId: number, isFromHistory: boolean): void {
    const injection =
      isFromHistory && frameId === 0 ? attachToDocuments(this.#tabId) : injectBridge(this.#tabId, frameId);
    if (frameId === 0) this.#reportReach(injection);
    else injection.catch(() => {});
  }

  async disarmIfUnheld(): Promise<void> {
    const isHeld = await hasFact(this.#tabId, 'held');
    if (this.#panels.size > 0 || this.#isDisarmed) return;
    // An override lasts only as long as the panel that shows it.
    if (isHeld) return this.#setOverride({}, false);
    this.#isDisarmed = true;
    clearTimeout(this.#coldTimer);
    this.#inTurn(() => removeArmingRules(this.#tabId));
    this.retired = this.page.release().then(() => {
      this.#inTurn(() => retire(this.#tabId, this.#live, 'The page did not answer when recording stopped.'));
      this.#isRetired = true;
      return this.#lastStep;
    });
    this.#onDisarm();
  }

  /** A panel that is busy or frozen can't reconnect, but still holds its lock. */
  async #awaitFrozenPanel(): Promise<void> {
    if (this.#panels.size === 0) await navigator.locks.request(panelLockName(this.#tabId), () => {});
  }

  #addPanel(
    port: Port,
    { recordCount, thresholds, override = {} }: Extract<FromPanel, { type: 'arm' }>,
  ): void {
    this.#panels.set(port, false);
    port.onDisconnect.addListener(() => {
      this.#panels.delete(port);
      void this.disarmIfUnheld();
    });
    this.#inTurn(async () => {
      this.page.adoptOverride(override);
      await this.#syncRules();
      const fromIndex = await this.#live.resumeIndex(recordCount);
      if (fromIndex < recordCount) post(port, { type: 'cleared' });
      for await (const lines of this.#live.storedLines(fromIndex))
        post(port, { type: 'records', lines, hitches: [] });
      if (thresholds) this.#judgeAnew(thresholds);
      post(port, { type: 'workers', workers: this.page.workerRecording });
      if (!this.#panels.has(port)) return;
      this.#panels.set(port, true);
      this.#reportReach(attachToDocuments(this.#tabId));
    });
  }

  /** After a restart hours of records take seconds to read, and the panels keep their lists meanwhile. */
  #judgeAnew(thresholds: Thresholds): void {
    this.#live.allHitches(thresholds);
    const tell = (): void =>
      this.#tellPanels({ type: 'allHitches', hitches: this.#live.allHitches(thresholds) });
    void this.#live.caughtUp.then(
      () => this.#inTurn(tell),
      (error: unknown) => this.#tellFault(messageOf(error)),
    );
  }

  #takeBatch(channel: Channel, batchJson: string, restart: () => void): Promise<void> {
    if (!this.#intake.admits(channel, batchJson))
      this.#tellFault('The page sent far more than a recorder does.');
    else {
      this.#inTurn(async () => {
        const batch = this.#intake.read(channel, batchJson);
        this.#live.checkRoom(batch, batchJson);
        if (
          batch.document?.realm === 'page' &&
          !this.#live.knows(batch.documentId) &&
          !this.#live.isCatchingUp
        )
          await this.#noteCutOff((id) => !this.#intake.hasHeardFrom(id), LEFT_UNHEARD);
        await this.#add(batch, batchJson);
        // Its document has outlived a clearing, so its batches refer to things that the capture no longer has.
        if (!this.#live.knows(batch.documentId) && Date.now() - this.#clearedAtMs > RELOAD_MS) restart();
      });
    }
    // A bad batch too: sending it again would not mend it.
    return this.#lastStep;
  }

  async #add(record: CaptureRecord, line = JSON.stringify(record)): Promise<void> {
    const added = this.#live.add(record, line);
    if (!added) return;
    // A panel must never be ahead of the store. If the store is full, the live view goes on all the same.
    await added.stored.finally(() =>
      this.#tellPanels({ type: 'records', lines: [line], hitches: added.hitches }),
    );
    const { capture } = this.#live;
    const document =
      record.type === 'batch' && capture.documents.findLast(({ id }) => id === record.documentId);
    if (document && !this.#live.isCatchingUp)
      this.page.showOnTrack(this.#track.entriesFor(capture, document, added.hitches));
  }

  async #noteCutOff(hasGone: (documentId: string) => boolean, why: string): Promise<void> {
    const { capture } = this.#live;
    for (const document of capture.documents.filter(({ id }) => hasGone(id))) {
      const note = cutOffNote(document, why);
      if (note) await this.#add(note);
    }
  }

  /** Has the page's latest batches and a new cover added. */
  async #catchUp(): Promise<void> {
    await Promise.all([this.page.command('flush'), this.page.command('pose')]);
    const addCover = async (): Promise<void> => {
      const cover = await takeCover(this.#tabId);
      this.#inTurn(() => this.#add(cover));
    };
    await atMost(
      COVER_MS,
      addCover().catch(() => {}),
    );
  }

  async #sendLines(port: Port, serial: number): Promise<void> {
    try {
      for await (const lines of this.#live.storedLines()) post(port, { type: 'lines', serial, lines });
      post(port, { type: 'done', serial });
    } catch (error) {
      post(port, { type: 'done', serial, failure: messageOf(error) });
    }
  }

  async #clearAndReload(): Promise<void> {
    await this.#setCold(false);
    await this.#live.clear();
    this.#track = new PerformanceTrack();
    this.#clearedAtMs = Date.now();
    this.#lastFault = '';
    this.#tellPanels({ type: 'cleared' });
    await browser.tabs.reload(this.#tabId);
  }

  #setOverride(override: Override, isForNextLoad: boolean): Promise<void> {
    this.#inTurn(() => this.#syncRules());
    return this.page.setOverride(override, isForNextLoad, this.#lastStep);
  }

  async #syncRules(): Promise<void> {
    if (!this.#isDisarmed) await addArmingRules(this.#tabId, this.#isCold, this.page.override ?? {});
  }

  async #setCold(isCold: boolean): Promise<void> {
    clearTimeout(this.#coldTimer);
    this.#isCold = isCold;
    await this.#syncRules();
    if (isCold) this.#coldTimer = setTimeout(() => this.#inTurn(() => this.#setCold(false)), COLD_WINDOW_MS);
  }

  #reportReach(attachment: Promise<void>): void {
    attachment.then(
      () => this.#tellPanels({ type: 'armed', problem: null }),
      (error: unknown) => this.#tellPanels({ type: 'armed', problem: messageOf(error) }),
    );
  }

  #tellPanels(message: ToPanel): void {
    for (const [port, hasCaughtUp] of this.#panels) if (hasCaughtUp) post(port, message);
  }

  #tellFault(message: string): void {
    if (message === this.#lastFault) return;
    this.#lastFault = message;
    for (const port of this.#panels.keys()) post(port, { type: 'fault', message });
  }

  #inTurn(step: () => void | Promise<void>): void {
    if (this.#isRetired) return;
    this.#lastStep = this.#lastStep.then(step).catch((error: unknown) => this.#tellFault(messageOf(error)));
  }
}
