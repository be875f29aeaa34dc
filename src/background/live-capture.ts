import { HitchFinder } from '../analysis/hitch-finder.ts';
import type { Hitch } from '../analysis/hitch.ts';
import { DEFAULT_THRESHOLDS, type Thresholds } from '../analysis/thresholds.ts';
import { Capture } from '../capture/capture.ts';
import type { CaptureRecord } from '../capture/schema.ts';
import { deleteRecords, loadRecords, storeRecord } from './record-store.ts';

const RECORDS_PER_READ = 500;
/** A port carries at most 64 MiB a message. */
const MAX_CHARS_PER_PAGE = 4_000_000;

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
    for await (const lines of this.storedLines()) {
      for (const line of lines) this.#capture.add(JSON.parse(line) as CaptureRecord);
      this.#recordCount += lines.length;
    }
  }

  get recordCount(): number {
    return this.#recordCount;
  }

  /** In pages that each fit a port's message. None is empty. Awaiting it gives all lines at once. */
  storedLines(fromIndex = 0): AsyncIterable<string[]> & PromiseLike<string[]> {
    // oxlint-disable-next-line unicorn/no-thenable
    const whole: PromiseLike<string[]> = { then: (take, fail) => this.#allStoredLines().then(take, fail) };
    return Object.assign(this.#pages(fromIndex), whole);
  }

  async *#pages(fromIndex: number): AsyncIterable<string[]> {
    for (let index = fromIndex; ; index += RECORDS_PER_READ) {
      const lines = await loadRecords(this.#tabId, index, RECORDS_PER_READ);
      let page: string[] = [];
      let chars = 0;
      for (const line of lines) {
        page.push(line);
        if ((chars += line.length) < MAX_CHARS_PER_PAGE) continue;
        yield page;
        [page, chars] = [[], 0];
      }
      if (page.length > 0) yield page;
      if (lines.length < RECORDS_PER_READ) return;
    }
  }

  async #allStoredLines(): Promise<string[]> {
    const all: string[] = [];
    for await (const lines of this.storedLines()) all.push(...lines);
    return all;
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
