import { batch, signal } from '@preact/signals';
import * as v from 'valibot';
import browser from 'webextension-polyfill';
import { mergeHitches } from '../../analysis/hitch-finder.ts';
import type { Hitch } from '../../analysis/hitch.ts';
import { DEFAULT_THRESHOLDS, type Thresholds } from '../../analysis/thresholds.ts';
import { type FromPanel, PANEL_PORT, type ToPanel, type WorkerRecording } from '../../background/protocol.ts';
import { Capture } from '../../capture/capture.ts';
import type { CaptureRecord } from '../../capture/schema.ts';
import { StackMapper } from '../../capture/stack-mapper.ts';
import type { InspectorRequest } from '../../content/inspector/requests.ts';
import { afterRecorderStarts } from '../../content/page-events.ts';
import { type SpectorReply, spectorReplySchema, type SpectorRequest } from '../../spector/protocol.ts';
import { type LiveQuality, type Override, overrideSchema, unlessBlank } from '../../tiers/override.ts';
import { isSameProfile } from '../../tiers/profiles.ts';
import { DebuggerWatch } from './debugger-watch.ts';
import { devtoolsSources, openInSources } from './devtools-sources.ts';
import { savedProfiles, saveProfile, watchSavedProfiles } from './saved-profiles.ts';
import type { Session } from './session.ts';

/** Within the 30 s after which the browser stops an idle background. */
const RENEW_INTERVAL_MS = 10_000;
const RECONNECT_MS = 100;

const UNREACHABLE: SpectorReply = {
  type: 'failed',
  reason: 'The page that had this canvas has gone, or no longer answers.',
};

/** The inspected tab, which stays armed for as long as this page is open. */
export class LiveSession implements Session {
  capture = new Capture();
  readonly revision = signal(0);
  readonly hitches = signal<readonly Hitch[]>([]);
  readonly thresholds = signal(DEFAULT_THRESHOLDS);
  readonly isArmed = signal(false);
  readonly problem = signal<string | null>(null);
  readonly fault = signal<string | null>(null);
  readonly override = signal<Override>({});
  readonly isLive = true;
  readonly workers = signal<WorkerRecording>({ state: 'off' });
  readonly savedProfiles = savedProfiles;
  readonly openInSources = openInSources;
  readonly saveProfile = saveProfile;

  #port: browser.Runtime.Port | undefined;
  #recordCount = 0;
  #mapper = new StackMapper(devtoolsSources);
  #nextStackToMap = 0;
  #scriptForReload: string | undefined;
  #lastSerial = 0;
  /** Each is resent if the browser stops the background before it has answered. */
  readonly #overrideWaiters = new Map<number, { message: FromPanel; resolve: () => void }>();
  readonly #spectorWaiters = new Map<number, (reply: SpectorReply) => void>();
  readonly #lineWaiters = new Map<number, { lines: string[]; resolve: (lines: string[]) => void }>();

  constructor() {
    this.#connect();
    watchSavedProfiles();
    setInterval(() => this.#send({ type: 'renew' }), RENEW_INTERVAL_MS);
    void new DebuggerWatch(() => (this.problem.value === null ? this.capture : null));
  }

  setThresholds(thresholds: Thresholds): void {
    this.thresholds.value = thresholds;
    this.#send({ type: 'setThresholds', thresholds });
  }

  recordLines(): Promise<string[]> {
    const serial = ++this.#lastSerial;
    this.#send({ type: 'readLines', serial });
    return new Promise((resolve) => this.#lineWaiters.set(serial, { lines: [], resolve }));
  }

  recordWorkers(): void {
    this.#send({ type: 'recordWorkers' });
  }

  reload(): void {
    this.#reloadWhenSet(false);
  }

  reloadCold(script?: string): void {
    this.#reloadWhenSet(true, script);
  }

  clearAndReload(): void {
    this.#send({ type: 'clearAndReload' });
  }

  requestLatestCalls(): void {
    this.#send({ type: 'sendLatestCalls' });
  }

  askInspector(request: InspectorRequest): void {
    this.#send({ type: 'askInspector', request });
  }

  askSpector(request: SpectorRequest): Promise<SpectorReply> {
    if (!this.#port) return Promise.resolve(UNREACHABLE);
    const serial = ++this.#lastSerial;
    this.#send({ type: 'askSpector', serial, request });
    return new Promise((resolve) => this.#spectorWaiters.set(serial, resolve));
  }

  async setOverride(wanted: Override): Promise<void> {
    // The extension has been reloaded or removed.
    if (!browser.runtime.id) return;
    // The copy has its keys in the schema's order, so that the page can compare profiles as text.
    const override = v.parse(overrideSchema, wanted);
    const isNewProfile = !isSameProfile(override.profile, this.override.peek().profile);
    this.override.value = override;
    const isForNextLoad = isNewProfile && Boolean(override.profile);
    const message: FromPanel = { type: 'setOverride', serial: ++this.#lastSerial, override, isForNextLoad };
    this.#send(message);
    await new Promise<void>((resolve) => this.#overrideWaiters.set(message.serial, { message, resolve }));
    if (isNewProfile) this.reload();
  }

  setLiveQuality(quality: LiveQuality | null): Promise<void> {
    return this.setOverride({ ...this.override.peek(), live: unlessBlank(quality ?? {}) });
  }

  #takeOverrideReply(serial: number): void {
    this.#overrideWaiters.get(serial)?.resolve();
    this.#overrideWaiters.delete(serial);
  }

  #takeSpectorReply(serial: number, reply: unknown): void {
    this.#spectorWaiters.get(serial)?.(v.is(spectorReplySchema, reply) ? reply : UNREACHABLE);
    this.#spectorWaiters.delete(serial);
  }

  #reloadWhenSet(isCold: boolean, script?: string): void {
    this.#scriptForReload = script && afterRecorderStarts(script);
    this.#send({ type: 'prepareReload', isCold });
  }

  #connect(): void {
    try {
      this.#port = browser.runtime.connect({ name: PANEL_PORT });
    } catch {
      this.isArmed.value = false;
      // The page's bridge has lifted it.
      this.override.value = {};
      for (const serial of this.#overrideWaiters.keys()) this.#takeOverrideReply(serial);
      this.fault.value =
        'The extension was reloaded or removed. Close DevTools and open it again to record more.';
      return;
    }
    this.#port.onMessage.addListener((message) => batch(() => this.#receive(message as ToPanel)));
    this.#port.onDisconnect.addListener(() => {
      void browser.runtime.lastError;
      this.#port = undefined;
      for (const serial of this.#spectorWaiters.keys()) this.#takeSpectorReply(serial, null);
      setTimeout(() => this.#connect(), RECONNECT_MS);
    });
    const { tabId } = browser.devtools.inspectedWindow;
    this.#send({
      type: 'arm',
      tabId,
      recordCount: this.#recordCount,
      thresholds: this.thresholds.value,
      override: this.override.peek(),
    });
    for (const { message } of this.#overrideWaiters.values()) this.#send(message);
    // Any that were on their way to the background when it stopped.
    this.#nextStackToMap = 0;
  }

  #send(message: FromPanel): void {
    this.#port?.postMessage(message);
  }

  #receive(message: ToPanel): void {
    switch (message.type) {
      case 'armed':
        this.isArmed.value = true;
        this.problem.value = message.problem;
        return;
      case 'cleared':
        this.capture = new Capture();
        this.#recordCount = this.#nextStackToMap = 0;
        this.#mapper = new StackMapper(devtoolsSources);
        this.hitches.value = [];
        this.fault.value = null;
        this.thresholds.value = { ...this.thresholds.value, loadingEndsAtMs: null };
        break;
      case 'records':
        // The background has validated them.
        for (const line of message.lines) this.capture.add(JSON.parse(line) as CaptureRecord);
        this.#recordCount += message.lines.length;
        if (message.hitches.length > 0)
          this.hitches.value = mergeHitches(this.hitches.value, message.hitches);
        void this.#mapNewStacks();
        break;
      case 'allHitches':
        this.hitches.value = mergeHitches([], message.hitches);
        return;
      case 'lines': {
        const waiter = this.#lineWaiters.get(message.serial)!;
        waiter.lines = waiter.lines.concat(message.lines);
        if (message.isLast) waiter.resolve(waiter.lines);
        return;
      }
      case 'workers':
        this.workers.value = message.workers;
        return;
      case 'reloadPrepared':
        return browser.devtools.inspectedWindow.reload({ injectedScript: this.#scriptForReload });
      case 'overrideSet':
        return this.#takeOverrideReply(message.serial);
      case 'spectorReply':
        return this.#takeSpectorReply(message.serial, message.reply);
      case 'fault':
        this.fault.value = `Part of the recording could not be kept: ${message.message}`;
        return;
    }
    this.revision.value++;
  }

  async #mapNewStacks(): Promise<void> {
    const stacks = this.capture.stacks
      .slice(this.#nextStackToMap)
      .filter(({ mappedFrames }) => !mappedFrames);
    this.#nextStackToMap = this.capture.stacks.length;
    for (const record of await this.#mapper.map(stacks)) this.#send({ type: 'addMappedStacks', record });
  }
}
