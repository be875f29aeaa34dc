/**
 * A worker has no bridge. The extension's debugger can be detached without a word, by the user or with the
 * background, so the latest batches are kept for the next one, and the hooks come off if none comes.
 */
import { liftOverride } from './override/request.ts';
import { answerScripts, askScript, COMMAND_EVENT, LEASE_RENEWAL_MS, sendCommand } from './page-events.ts';
import type { Recorder } from './recorder/recorder.ts';

const OUTBOX_EVENT = 'hitchscope:outbox';
/** Several times what the background needs to come back. */
const KEPT_BATCHES = 40;
const MAX_KEPT_CHARS = 8_000_000;
/** Counted in separate timers, so that a worker which blocks for long doesn't use them up. */
const MISSED_RENEWALS = 3;

type Send = (batchJson: string) => void;

export class LeasedOutbox {
  #binding: Send;
  readonly #kept: string[] = [];
  #keptChars = 0;
  #missedRenewals = 0;

  /** Starts a recorder, or gives the one that is running its new binding. */
  static connect(binding: Send, start: (send: Send) => Recorder | undefined): void {
    const rebind = askScript<(binding: Send) => void>(OUTBOX_EVENT, 'rebind');
    if (rebind) return rebind(binding);
    const outbox = new LeasedOutbox(binding);
    const recorder = start((batchJson) => outbox.#send(batchJson));
    if (!recorder) return;
    const { signal } = recorder;
    answerScripts(OUTBOX_EVENT, 'rebind', () => outbox.#rebind, signal);
    performance.addEventListener(COMMAND_EVENT, () => (outbox.#missedRenewals = 0), { signal });
    signal.addEventListener('abort', liftOverride);
    outbox.#awaitRenewal(recorder);
  }

  private constructor(binding: Send) {
    this.#binding = binding;
  }

  #send(batchJson: string): void {
    this.#kept.push(batchJson);
    this.#keptChars += batchJson.length;
    while (this.#kept.length > KEPT_BATCHES || this.#keptChars > MAX_KEPT_CHARS)
      this.#keptChars -= this.#kept.shift()!.length;
    this.#binding(batchJson);
  }

  readonly #rebind = (binding: Send): void => {
    this.#binding = binding;
    for (const batchJson of this.#kept) binding(batchJson);
  };

  #awaitRenewal(recorder: Recorder): void {
    if (recorder.signal.aborted) return;
    if (this.#missedRenewals++ < MISSED_RENEWALS)
      return void recorder.platform.setTimeout(() => this.#awaitRenewal(recorder), LEASE_RENEWAL_MS);
    sendCommand('stop');
  }
}
