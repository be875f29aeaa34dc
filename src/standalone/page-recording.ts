import { startRecorder } from '../content/commands.ts';
import { DocumentInspection } from '../content/inspector/document-inspection.ts';
import { COMMAND_EVENT, type RecorderCommand, sendCommand } from '../content/page-events.ts';
import { roundMs } from '../content/recorder/frame-queue.ts';
import { capturePlatform } from '../content/recorder/platform.ts';
import type { Recorder } from '../content/recorder/recorder.ts';
import { BatchStore } from './batch-store.ts';
import { captureFile } from './capture-file.ts';
import type { CaptureFile, Recording, RecordingOptions, RecordingState } from './types.ts';

/** Some hours of frames, and little beside what a WebGL app holds. */
const DEFAULT_MAX_MEGABYTES = 16;
const POLL_MS = 50;
/** Time for someone to touch an app that draws only on demand. */
const MAX_WAIT_FOR_FRAME_MS = 3000;

/** Runs the recorder, and keeps its batches in the page. */
export class PageRecording implements Recording {
  state: RecordingState = 'recording';
  /** The capture has an inspection. */
  isInspected = false;
  /** The app has called `stop`. */
  isDismissed = false;
  onChange = (): void => {};
  readonly #options: RecordingOptions;
  readonly #platform = capturePlatform();
  readonly #store = new BatchStore(() => this.#delay(0));
  readonly #recorder: Recorder | undefined;
  #inspecting: Promise<boolean> | undefined;
  #inspectionCount = 0;

  constructor(options: RecordingOptions) {
    this.#options = options;
    const send = (batchJson: string): void => this.#take(batchJson);
    this.#recorder = startRecorder({ isLate: false, send }, () => this.#end('stopped'));
    if (!this.#recorder) this.state = 'yielded';
    else
      performance.addEventListener(COMMAND_EVENT, this.#yieldToExtension, { signal: this.#recorder.signal });
  }

  get hasCapture(): boolean {
    return this.#recorder !== undefined;
  }

  inspect(): Promise<boolean> {
    return (this.#inspecting ??= this.#inspect().finally(() => (this.#inspecting = undefined)));
  }

  async save(): Promise<CaptureFile> {
    const recorder = this.#recorder;
    if (!recorder)
      throw new Error('Another Hitchscope is recording this page, so the capture is saved there.');
    await this.#inspecting;
    // Saving holds the page up, and that is no hitch of the app's.
    const resumePacing = recorder.clock.markInspected();
    try {
      if (this.state === 'recording') recorder.sendLatestCalls();
      return await captureFile(await this.#store.lines(), this.#options);
    } finally {
      resumePacing();
    }
  }

  stop(): void {
    this.isDismissed = true;
    this.#end('stopped');
    this.onChange();
  }

  #end(state: RecordingState): void {
    if (this.state !== 'recording') return;
    this.state = state;
    sendCommand('stop');
    this.onChange();
  }

  /** The panel has been opened on this page. Its recorder can start only once ours has gone. */
  readonly #yieldToExtension = (event: Event): void => {
    if ((event as CustomEvent<RecorderCommand>).detail !== 'start') return;
    this.#end('yielded');
    sendCommand('start');
  };

  #take(batchJson: string): void {
    this.#store.add(batchJson);
    if (batchJson.includes('"type":"inspection"')) {
      this.#inspectionCount++;
      this.isInspected = true;
    }
    const { maxMegabytes = DEFAULT_MAX_MEGABYTES } = this.#options;
    // Not from within the recorder's own sending.
    if (this.#store.bytes > maxMegabytes * 1e6)
      this.#platform.queueMicrotask(() => this.#stopFull(maxMegabytes));
  }

  #stopFull(maxMegabytes: number): void {
    if (this.state !== 'recording') return;
    const text = `The recording reached its limit of ${maxMegabytes} MB in the page. The maxMegabytes option raises it.`;
    this.#recorder?.journal.write({
      type: 'note',
      kind: 'cutOff',
      atMs: roundMs(this.#platform.now()),
      text,
    });
    this.#end('full');
  }

  async #inspect(): Promise<boolean> {
    if (!this.#recorder || this.state !== 'recording') return false;
    const countBefore = this.#inspectionCount;
    const inspection = new DocumentInspection(this.#recorder);
    for (const startMs = this.#platform.now(); inspection.isRunning; await this.#delay(POLL_MS))
      if (this.#platform.now() - startMs > MAX_WAIT_FOR_FRAME_MS) inspection.cancelIfWaiting();
    return this.#inspectionCount > countBefore;
  }

  #delay(delayMs: number): Promise<void> {
    return new Promise((resolve) => this.#platform.setTimeout(resolve, delayMs));
  }
}
