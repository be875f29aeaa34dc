/** Bundled into a page of the extension, where it drives the background's store on the real IndexedDB. */
import { LongStream } from '../../bench/support/long-stream.ts';
import { mergeHitches } from '../../src/analysis/hitch-finder.ts';
import type { Hitch } from '../../src/analysis/hitch.ts';
import { DEFAULT_THRESHOLDS } from '../../src/analysis/thresholds.ts';
import { LiveCapture } from '../../src/background/live-capture.ts';
import { storedTabIds } from '../../src/background/record-store.ts';
import { Capture } from '../../src/capture/capture.ts';
import type { Batch } from '../../src/capture/schema.ts';

const TAB_ID = 7;

export class StoreDriver {
  readonly stream = new LongStream();
  readonly faults: string[] = [];
  readonly batches: Batch[] = [];
  live: LiveCapture;
  /** As a panel would have them. */
  hitches: Hitch[] = [];

  constructor(maxWaitingBytes?: number) {
    this.live = new LiveCapture(TAB_ID, maxWaitingBytes);
  }

  /** False if it was refused. */
  async add(batch: Batch): Promise<boolean> {
    const added = this.live.add(batch, JSON.stringify(batch));
    await added?.stored.catch((error: Error) => this.faults.push(error.message));
    this.hitches = mergeHitches(this.hitches, added?.hitches ?? []);
    return added !== null;
  }

  async play(minutes: number): Promise<void> {
    for (const batch of this.stream.batches(minutes)) {
      this.batches.push(batch);
      await this.add(batch);
    }
  }

  /** As when the browser has stopped the background. */
  async restart(): Promise<void> {
    this.live = new LiveCapture(TAB_ID);
    await this.live.restore();
    await this.live.caughtUp;
    this.hitches = this.live.allHitches(DEFAULT_THRESHOLDS);
  }

  /** What a save would hold. */
  async saved(fromIndex = 0) {
    const capture = new Capture();
    const sequences: number[] = [];
    for await (const lines of this.live.storedLines(fromIndex)) {
      for (const record of lines.map((line) => JSON.parse(line))) {
        capture.add(record);
        if (record.type === 'batch') sequences.push(record.sequence);
      }
    }
    const document = capture.documents[0];
    return {
      sequences,
      missingBatches: document?.missingBatches,
      notes: document?.notes.map(({ kind }) => kind),
      frames: document?.frames.length,
    };
  }

  async clear(): Promise<number[]> {
    await this.live.clear();
    return storedTabIds();
  }
}

Object.assign(globalThis, { StoreDriver });
