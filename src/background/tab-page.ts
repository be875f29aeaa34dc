/** The recorders of one tab: its frames through their bridges, and its workers through the debugger. */
import browser from 'webextension-polyfill';
import { atMost } from '../at-most.ts';
import type { InspectorRequest } from '../content/inspector/requests.ts';
import { isEmpty } from '../content/override/request.ts';
import type { RecorderCommand } from '../content/page-events.ts';
import { messageOf } from '../message-of.ts';
import type { SpectorRequest } from '../spector/protocol.ts';
import type { Override } from '../tiers/override.ts';
import { askInspector } from './inspector.ts';
import type { Channel } from './intake.ts';
import { type Port, post } from './ports.ts';
import type { FromBridge, TrackEntry, WorkerRecording } from './protocol.ts';
import { askSpector } from './spector.ts';
import { setFact } from './tab-facts.ts';
import { tellFrames } from './tab-override.ts';
import { detachDebugger, TabWorkers } from './tab-workers.ts';
import { IS_FIREFOX } from './which-browser.ts';

/** A receipt is a task on the page's main thread, and all it does is free the memory of earlier batches. */
const BATCHES_PER_RECEIPT = 20;
const LARGE_BATCH_CHARS = 100_000;
/** A page that is stuck in script, or held by the debugger, must still be saved, reloaded or let go. */
const ANSWER_MS = 2000;

const NO_DEBUGGER: WorkerRecording = {
  state: 'unavailable',
  reason: 'Firefox gives extensions no way into a worker. “hitchscope record --browser firefox” reaches it.',
};

export interface PageListener {
  /** Resolves once the batch needs no resending. `restart` has its recorder begin a new document. */
  onBatch(channel: Channel, batchJson: string, restart: () => void): Promise<void>;
  onChannelGone(channel: Channel): void;
  onWorkersChange(): void;
  /** The recorder of a frame has been stopped so that it can start anew. */
  onRestart(frameId: number): void;
}

function frameIdOf({ sender }: Port): number {
  return sender?.frameId ?? 0;
}

export class TabPage {
  workerRecording: WorkerRecording = IS_FIREFOX ? NO_DEBUGGER : { state: 'off' };
  readonly #tabId: number;
  readonly #listener: PageListener;
  readonly #bridges = new Map<Port, { channel: Channel; answerWaiters: (() => void)[] }>();
  #workers: TabWorkers | undefined;
  /** The panel owns it, so after the browser has stopped the background it is unknown until the panel is back. */
  #override: Override | undefined;
  #isReleased = false;
  #lastRequest: Promise<unknown> = Promise.resolve();
  #lastTelling: Promise<unknown> = Promise.resolve();

  constructor(tabId: number, listener: PageListener) {
    this.#tabId = tabId;
    this.#listener = listener;
  }

  get override(): Override | undefined {
    return this.#override;
  }

  addBridge(port: Port): void {
    const realm = frameIdOf(port) === 0 ? 'page' : 'frame';
    const channel: Channel = { realm, url: port.sender?.url, documentIds: new Set() };
    const answerWaiters: (() => void)[] = [];
    this.#bridges.set(port, { channel, answerWaiters });
    this.#confirmOverride(port);
    port.onDisconnect.addListener(() => {
      // A page that enters the back/forward cache closes its port with an error.
      void browser.runtime.lastError;
      this.#bridges.delete(port);
      for (const answer of answerWaiters) answer();
      this.#listener.onChannelGone(channel);
    });
  }

  takeBridgeMessage(port: Port, message: FromBridge): void {
    const bridge = this.#bridges.get(port);
    if (!bridge) return;
    if (message === 'done') return bridge.answerWaiters.shift()?.();
    const restart = (): void => {
      port.onDisconnect.addListener(() => this.#listener.onRestart(frameIdOf(port)));
      void this.#commandFrame(port, 'stop');
    };
    const { serial, batchJson } = message;
    void this.#listener.onBatch(bridge.channel, batchJson, restart).then(() => {
      if (serial % BATCHES_PER_RECEIPT === 0 || batchJson.length > LARGE_BATCH_CHARS)
        post(port, { type: 'stored', serial });
    });
  }

  /** Resolves once the batches that it causes are in, or the page has had its time. */
  command(command: RecorderCommand): Promise<unknown> {
    const answers = Array.from(this.#bridges.keys(), (port) => this.#commandFrame(port, command));
    return atMost(ANSWER_MS, Promise.all([...answers, this.#workers?.tap.command(command)]));
  }

  /** Takes every hook and override off, and detaches the debugger. */
  async release(): Promise<void> {
    this.#override = {};
    this.#isReleased = true;
    const workers = this.#workers;
    this.#workers = undefined;
    await Promise.all([this.command('stop'), workers ? workers.detach() : detachDebugger(this.#tabId)]);
    await setFact(this.#tabId, 'recordsWorkers', false);
  }

  async recordWorkers(): Promise<void> {
    if (this.#workers || this.#isReleased || IS_FIREFOX) return;
    const end = (workerRecording: WorkerRecording): void => {
      if (this.#workers !== workers) return;
      this.#workers = undefined;
      void this.#setWorkerRecording(workerRecording);
    };
    const openChannel = (lifetime: AbortSignal, restart: () => void): ((batchJson: string) => void) => {
      const channel: Channel = { realm: 'worker', url: undefined, documentIds: new Set() };
      lifetime.addEventListener('abort', () => this.#listener.onChannelGone(channel));
      return (batchJson) => void this.#listener.onBatch(channel, batchJson, restart);
    };
    const workers = new TabWorkers(this.#tabId, { openChannel, override: this.#override }, () =>
      end({ state: 'off' }),
    );
    this.#workers = workers;
    try {
      await workers.attach();
      if (this.#workers === workers) await this.#setWorkerRecording({ state: 'on' });
      else await workers.detach();
    } catch (error) {
      end({ state: 'off', failure: messageOf(error) });
      await workers.detach();
    }
  }

  askInspector(request: InspectorRequest): void {
    void this.#workers?.tap.askInspector(request);
    this.#inOrder((frameIds) => askInspector(this.#tabId, frameIds, request));
  }

  askSpector(request: SpectorRequest, takeReply: (reply: unknown) => void): void {
    this.#inOrder(async (frameIds) => takeReply(await askSpector(this.#tabId, frameIds, request)));
  }

  /** The tab's override as a returning panel has it. One that is already known stays. */
  adoptOverride(override: Override): void {
    if (this.#override) return;
    this.#override = override;
    for (const port of this.#bridges.keys()) this.#confirmOverride(port);
    void this.#workers?.tap.setOverride(override);
  }

  /** `prepare` sets up the tab's next documents, and then the open ones are told. */
  async setOverride(override: Override, isForNextLoad: boolean, prepare: Promise<unknown>): Promise<void> {
    this.#override = override;
    await prepare;
    const workers = this.#workers?.tap.setOverride(override, isForNextLoad);
    await atMost(
      ANSWER_MS,
      Promise.all([this.#tellOverride([...this.#bridges.keys()], isForNextLoad), workers]),
    );
  }

  /** Only the top document's bridge, as the Performance panel shows its tracks under the page. */
  showOnTrack(entries: TrackEntry[]): void {
    const top = [...this.#bridges.keys()].findLast((port) => frameIdOf(port) === 0);
    // Firefox's profiler would take the labels and drop their times.
    if (top && entries.length > 0 && !IS_FIREFOX) post(top, { type: 'track', entries });
  }

  async #setWorkerRecording(workerRecording: WorkerRecording): Promise<void> {
    this.workerRecording = workerRecording;
    await setFact(this.#tabId, 'recordsWorkers', workerRecording.state === 'on');
    this.#listener.onWorkersChange();
  }

  #commandFrame(port: Port, command: RecorderCommand): Promise<void> {
    post(port, { type: 'command', command });
    return new Promise((resolve) => this.#bridges.get(port)?.answerWaiters.push(resolve));
  }

  #inOrder(ask: (frameIds: number[]) => Promise<void>): void {
    const frameIds = [...new Set(Array.from(this.#bridges.keys(), frameIdOf))];
    this.#lastRequest = this.#lastRequest.then(() => atMost(ANSWER_MS, ask(frameIds)));
  }

  /** Also lifts one that the page has from a forged header, or from before it entered the back/forward cache. */
  #confirmOverride(bridge: Port): void {
    if (!this.#override) return;
    if (isEmpty(this.#override)) post(bridge, { type: 'liftOverride' });
    else void this.#tellOverride([bridge], false);
  }

  #tellOverride(bridges: Port[], isForNextLoad: boolean): Promise<unknown> {
    const frameIds = [...new Set(bridges.map(frameIdOf))];
    const latest = (): { override: Override; isForNextLoad: boolean } => ({
      override: this.#override ?? {},
      isForNextLoad,
    });
    return (this.#lastTelling = this.#lastTelling.then(() =>
      atMost(ANSWER_MS, tellFrames(this.#tabId, frameIds, latest)),
    ));
  }
}
