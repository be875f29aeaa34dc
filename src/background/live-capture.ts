import { HitchFinder } from '../analysis/hitch-finder.ts';
import type { Hitch } from '../analysis/hitch.ts';
import { DEFAULT_THRESHOLDS, type Thresholds } from '../analysis/thresholds.ts';
import { Capture } from '../capture/capture.ts';
import type { CaptureRecord } from '../capture/schema.ts';
import { deleteRecords, loadRecords, storeRecord } from './record-store.ts';

/** A tab's capture with its hitches. IndexedDB owns the records; the rest is rebuilt from them. */
export class LiveCapture {
  readonly #tabId: number;
  #capture = new Capture();
  #thresholds = DEFAULT_THRESHOLDS;
  #finder = new HitchFinder(this.#capture, this.#thresholds);
  #recordCount = 0;

  constructor(tabId: number) {
    this.#tabId = tabId;
  }

  async restore(): Promise<void> {
    const lines = await this.storedLines();
    for (const line of lines) this.#capture.add(JSON.parse(line) as CaptureRecord);
    this.#recordCount = lines.length;
  }

  storedLines(): Promise<string[]> {
    return loadRecords(this.#tabId);
  }

  /** Null for a batch that was resent. Otherwise the hitches that changed, and the write to wait for. */
  add(record: CaptureRecord, line: string): { hitches: Hitch[]; stored: Promise<void> } | null {
    if (!this.#capture.add(record)) return null;
    return { stored: storeRecord(this.#tabId, this.#recordCount++, line), hitches: this.#finder.update() };
  }

  knows(documentId: string): boolean {
    return this.#capture.hasDocument(documentId);
  }

  /** Judges the whole capture again. */
  allHitches(thresholds: Thresholds): Hitch[] {
    this.#thresholds = thresholds;
    this.#finder = new HitchFinder(this.#capture, thresholds);
    return this.#finder.update();
  }

  async clear(): Promise<void> {
    this.#capture = new Capture();
    this.#finder = new HitchFinder(this.#capture, this.#thresholds);
    this.#recordCount = 0;
    await deleteRecords(this.#tabId);
  }
}
