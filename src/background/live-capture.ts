import browser from 'webextension-polyfill';
import type { Hitch } from '../analysis/hitch.ts';
import { DEFAULT_THRESHOLDS, type Thresholds } from '../analysis/thresholds.ts';
import type { Capture } from '../capture/capture.ts';
import { cutOffRecord } from '../capture/cut-off.ts';
import type { CaptureRecord } from '../capture/schema.ts';
import { messageOf } from '../message-of.ts';
import { JudgedCapture } from './judged-capture.ts';
import { RecordLog } from './record-log.ts';

/** Minutes of records are read within this. Hours are read while recording goes on. */
const RESTORE_WAIT_MS = 500;
const UNSTORED_TEXT = 'The browser stopped the extension while its storage was full.';

/** A tab's capture with its hitches. IndexedDB owns the records; the rest is rebuilt from them. */
export class LiveCapture {
  readonly #tabId: number;
  /** In `storage.session`, which outlives the background and has room of its own. */
  readonly #unstoredKey: string;
  readonly #maxWaitingBytes: number | undefined;
  #log: RecordLog;
  #judged = new JudgedCapture(DEFAULT_THRESHOLDS);
  /** While the store refuses: the documents that have records only in memory. */
  #unstoredIds: Set<string> | undefined;
  /** A panel with no more records than this has the same as the log. */
  #sharedCount = 0;
  /** Of the log, when the capture was last built from it. */
  #droppedCount = 0;

  constructor(tabId: number, maxWaitingBytes?: number) {
    this.#maxWaitingBytes = maxWaitingBytes;
    this.#tabId = tabId;
    this.#unstoredKey = `unstored-${tabId}`;
    this.#log = new RecordLog(tabId, maxWaitingBytes);
  }

  /** Only for reading. Like the hitches, it lacks its end while `isCatchingUp`. */
  get capture(): Capture {
    return this.#judged.capture;
  }

  get hitchCount(): number {
    return this.#judged.hitchCount;
  }

  get isCatchingUp(): boolean {
    return this.#judged.isCatchingUp;
  }

  get caughtUp(): Promise<void> {
    return this.#judged.caughtUp;
  }

  async restore(): Promise<void> {
    await this.#log.restore();
    this.#sharedCount = this.#log.count;
    await this.#rebuild();
    const { [this.#unstoredKey]: unstoredIds } = await browser.storage.session.get(this.#unstoredKey);
    if (!unstoredIds) return;
    await browser.storage.session.remove(this.#unstoredKey);
    for (const documentId of unstoredIds as string[]) {
      const note = cutOffRecord(documentId, UNSTORED_TEXT);
      await this.add(note, JSON.stringify(note))?.stored.catch(() => {});
    }
  }

  /**
   * Where a panel that has just connected with that many records goes on in `storedLines`. It is 0 if the
   * panel must begin again, because some that it has were never stored.
   */
  async resumeIndex(panelRecordCount: number): Promise<number> {
    if (this.#log.droppedCount > this.#droppedCount) {
      this.#sharedCount = 0;
      await this.#rebuild();
    }
    return panelRecordCount <= this.#sharedCount ? panelRecordCount : 0;
  }

  /** In pages that each fit a port's message. None is empty. */
  storedLines(fromIndex = 0): AsyncIterable<string[]> {
    return this.#log.pages(fromIndex);
  }

  /**
   * Null for a batch that was resent. Otherwise the hitches that changed, and the write to wait for before
   * the next. That rejects when the store begins to refuse, though the record is kept.
   */
  add(record: CaptureRecord, line: string): { hitches: Hitch[]; stored: Promise<void> } | null {
    const written = this.#log.add(record, line);
    return written && { stored: this.#watchWrite(record, written), hitches: this.#judged.add(record) };
  }

  checkRoom(record: CaptureRecord, line: string): void {
    try {
      this.#judged.checkRoom(record, line);
    } catch (error) {
      throw new Error(`${messageOf(error)}. Save it, and clear it to record more.`, { cause: error });
    }
  }

  knows(documentId: string): boolean {
    return this.#log.knows(documentId);
  }

  /** While `isCatchingUp`, the rest come with a later record. */
  allHitches(thresholds: Thresholds): Hitch[] {
    return this.#judged.allHitches(thresholds);
  }

  async clear(): Promise<void> {
    this.#judged.abandon();
    this.#judged = new JudgedCapture(this.#judged.thresholds);
    this.#log = new RecordLog(this.#tabId, this.#maxWaitingBytes);
    this.#unstoredIds = undefined;
    this.#sharedCount = this.#droppedCount = 0;
    await Promise.all([this.#log.delete(), browser.storage.session.remove(this.#unstoredKey)]);
  }

  #rebuild(): Promise<void> {
    this.#judged.abandon();
    this.#judged = new JudgedCapture(this.#judged.thresholds, this.#log.pages(0));
    this.#droppedCount = this.#log.droppedCount;
    return Promise.race([
      this.caughtUp,
      new Promise<void>((resolve) => setTimeout(resolve, RESTORE_WAIT_MS)),
    ]);
  }

  /** Leaves word of what would be lost if the browser stopped the background now. */
  async #watchWrite(record: CaptureRecord, written: Promise<void>): Promise<void> {
    const refusal = await written.then(() => '', messageOf);
    const wasStoring = !this.#unstoredIds;
    if (this.#log.isStored) {
      this.#unstoredIds = undefined;
      return wasStoring ? undefined : browser.storage.session.remove(this.#unstoredKey);
    }
    const ids = (this.#unstoredIds ??= new Set());
    if (record.type === 'batch' && !ids.has(record.documentId))
      await browser.storage.session.set({ [this.#unstoredKey]: [...ids.add(record.documentId)] });
    if (!wasStoring) return;
    throw new Error(
      `the browser’s storage is full or broken${refusal && ` (${refusal})`}. Recording goes on in memory, which the browser may empty, so save the capture soon.`,
    );
  }
}
