import type { Refusal } from '../../capture/override-schema.ts';
import type { CaptureEvent } from '../../capture/schema.ts';
import { askScript, RECORDER_EVENT } from '../page-events.ts';
import { realm } from '../realm.ts';
import type { Gl } from '../recorder/context.ts';
import type { Recorder } from '../recorder/recorder.ts';

/** A refused call may come every frame, and a stack is slow to take. */
const STACKS_PER_REFUSAL = 8;
const MAX_REFUSALS = 100;

export function runningRecorder(): Recorder | undefined {
  return askScript(RECORDER_EVENT, 'recorder');
}

/** Tells the capture what the override does. */
export class OverrideLog {
  readonly #changes: CaptureEvent[] = [];
  readonly #stackCounts = new Map<string, number>();
  readonly #sites = new Set<string>();
  #recorder: Recorder | undefined;
  #writtenCount = 0;
  #hasCanvas = false;

  get recorder(): Recorder | undefined {
    return this.#recorder?.signal.aborted ? undefined : this.#recorder;
  }

  /** A recorder that starts later begins a document of its own, and hears it all again. */
  follow(recorder: Recorder | undefined): void {
    this.#recorder = recorder;
    this.#writtenCount = 0;
    this.#stackCounts.clear();
    this.#sites.clear();
    this.#flush();
  }

  noteChange(event: CaptureEvent): void {
    this.#changes.push(event);
    this.#flush();
  }

  noteCanvas(): void {
    this.#hasCanvas = true;
    this.#flush();
  }

  noteRefusal(gl: Gl, refusal: Refusal, hasFailed: boolean): void {
    const { recorder } = this;
    const contextId = recorder?.contexts.known(gl)?.id;
    const key = [contextId, ...Object.values(refusal)].join();
    const stackCount = this.#stackCounts.get(key) ?? (this.#stackCounts.size < MAX_REFUSALS ? 0 : Infinity);
    if (!recorder || !contextId || stackCount >= STACKS_PER_REFUSAL) return;
    this.#stackCounts.set(key, stackCount + 1);
    const stackId = recorder.journal.stackId();
    // A loop over texture units is one mistake.
    const site = [contextId, refusal.limit, stackId].join();
    if (this.#sites.has(site)) return;
    this.#sites.add(site);
    recorder.journal.write({ type: 'refusal', contextId, ...refusal, hasFailed, stackId });
  }

  /** A frame that draws nothing stays out of the capture. */
  #flush(): void {
    const { recorder } = this;
    if (!recorder || !(realm() === 'page' || this.#hasCanvas || recorder.contexts.hasAny)) return;
    for (const event of this.#changes.slice(this.#writtenCount)) recorder.journal.write(event);
    this.#writtenCount = this.#changes.length;
  }
}
