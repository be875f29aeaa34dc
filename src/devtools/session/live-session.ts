import { batch, signal } from '@preact/signals';
import * as v from 'valibot';
import { mergeHitches } from '../../analysis/hitch-finder.ts';
import type { Hitch } from '../../analysis/hitch.ts';
import { DEFAULT_THRESHOLDS, type Thresholds } from '../../analysis/thresholds.ts';
import { atMost } from '../../at-most.ts';
import type { WorkerRecording } from '../../background/protocol.ts';
import { Capture } from '../../capture/capture.ts';
import type { CaptureRecord, StackFrame } from '../../capture/schema.ts';
import { StackMapper } from '../../capture/stack-mapper.ts';
import { coldHintScript } from '../../content/arming-hint.ts';
import type { InspectorRequest } from '../../content/inspector/requests.ts';
import { afterRecorderStarts } from '../../content/page-events.ts';
import { type SpectorReply, spectorReplySchema, type SpectorRequest } from '../../spector/protocol.ts';
import { type LiveQuality, type Override, overrideSchema, unlessBlank } from '../../tiers/override.ts';
import { isSameProfile } from '../../tiers/profiles.ts';
import { BackgroundPort, type PortListener } from './background-port.ts';
import { savedProfiles, saveProfile, watchSavedProfiles } from './saved-profiles.ts';
import type { Session, SessionHost } from './session.ts';

/** A capture is saved without the source maps that take longer. */
const MAPPING_MS = 10_000;

const UNREACHABLE: SpectorReply = {
  type: 'failed',
  reason: 'The page that had this canvas has gone, or no longer answers.',
};

/** A tab, which stays armed for as long as this page is open. */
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
  readonly saveProfile = saveProfile;

  readonly #host: SessionHost;
  readonly #port: BackgroundPort;
  #recordCount = 0;
  #mapper: StackMapper;
  #nextStackToMap = 0;
  #mapping: Promise<unknown> = Promise.resolve();
  #scriptForReload: string | undefined;

  constructor(host: SessionHost) {
    this.#host = host;
    this.#mapper = new StackMapper(host.sources);
    this.#port = new BackgroundPort(host.tabId, {
      greeting: () => this.#greeting(),
      onMessage: (message) => batch(() => this.#receive(message)),
      onOrphaned: () => this.#noteOrphaned(),
    });
    watchSavedProfiles();
    host.watchDebugger?.(() => (this.problem.value === null ? this.capture : null));
  }

  setThresholds(thresholds: Thresholds): void {
    this.thresholds.value = thresholds;
    this.#port.send({ type: 'setThresholds', thresholds });
  }

  /** Resolves once the capture has the page's latest batches, and a new cover. */
  async catchUp(): Promise<void> {
    await this.#port.ask({ type: 'catchUp' });
  }

  async recordLines(): Promise<string[]> {
    await this.catchUp();
    await atMost(MAPPING_MS, this.#mapping);
    const answers = await this.#port.ask({ type: 'readLines' });
    return answers.flatMap((answer) => (answer.type === 'lines' ? answer.lines : []));
  }

  /** Gives up this page's lease, and the toolbar button's. */
  end(): void {
    this.#port.send({ type: 'releaseToolbar' });
    this.#port.close();
  }

  recordWorkers(): void {
    this.#port.send({ type: 'recordWorkers' });
  }

  openInSources(frame: StackFrame): void {
    this.#host.openInSources(frame);
  }

  reload(): void {
    this.#reloadWhenSet(false);
  }

  reloadCold(script?: string): void {
    this.#reloadWhenSet(true, script);
  }

  clearAndReload(): void {
    this.#port.send({ type: 'clearAndReload' });
  }

  requestLatestCalls(): void {
    this.#port.send({ type: 'sendLatestCalls' });
  }

  askInspector(request: InspectorRequest): void {
    this.#port.send({ type: 'askInspector', request });
  }

  async askSpector(request: SpectorRequest): Promise<SpectorReply> {
    const [answer] = await this.#port.ask({ type: 'askSpector', request }).catch(() => []);
    return answer?.type === 'spectorReply' && v.is(spectorReplySchema, answer.reply)
      ? answer.reply
      : UNREACHABLE;
  }

  async setOverride(wanted: Override): Promise<void> {
    // The copy has its keys in the schema's order, so that the page can compare profiles as text.
    const override = v.parse(overrideSchema, wanted);
    const isNewProfile = !isSameProfile(override.profile, this.override.peek().profile);
    this.override.value = override;
    const isForNextLoad = isNewProfile && Boolean(override.profile);
    try {
      await this.#port.ask({ type: 'setOverride', override, isForNextLoad });
    } catch {
      return this.#noteOrphaned();
    }
    if (isNewProfile) this.reload();
  }

  setLiveQuality(quality: LiveQuality | null): Promise<void> {
    return this.setOverride({ ...this.override.peek(), live: unlessBlank(quality ?? {}) });
  }

  #reloadWhenSet(isCold: boolean, script?: string): void {
    this.#scriptForReload = isCold
      ? `${coldHintScript()}\n${script ? afterRecorderStarts(script) : ''}`
      : undefined;
    this.#port.send({ type: 'prepareReload', isCold });
  }

  #greeting(): ReturnType<PortListener['greeting']> {
    // Any that were on their way to the background when it stopped.
    this.#nextStackToMap = 0;
    return {
      type: 'arm',
      tabId: this.#host.tabId,
      recordCount: this.#recordCount,
      thresholds: this.#host.showsHitches ? this.thresholds.peek() : undefined,
      override: this.override.peek(),
    };
  }

  #noteOrphaned(): void {
    this.isArmed.value = false;
    // The page's bridge has lifted it.
    this.override.value = {};
    this.fault.value =
      'The extension was reloaded or removed. Close DevTools and open it again to record more; this recording will be among the recent captures.';
  }

  #receive(message: Parameters<PortListener['onMessage']>[0]): void {
    switch (message.type) {
      case 'armed':
        this.isArmed.value = true;
        this.problem.value = message.problem;
        return;
      case 'cleared':
        this.capture = new Capture();
        this.#recordCount = this.#nextStackToMap = 0;
        this.#mapper = new StackMapper(this.#host.sources);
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
        this.#mapping = Promise.all([this.#mapping, this.#mapNewStacks()]).then(() => {});
        break;
      case 'allHitches':
        this.hitches.value = mergeHitches([], message.hitches);
        return;
      case 'workers':
        this.workers.value = message.workers;
        return;
      case 'reloadPrepared':
        return this.#host.reload(this.#scriptForReload);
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
    for (const record of await this.#mapper.map(stacks)) this.#port.send({ type: 'addMappedStacks', record });
  }
}
