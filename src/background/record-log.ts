/**
 * One tab's records as JSON, in order. Only the latest are in memory.
 *
 * What a full store refuses waits in memory, compressed, and is offered again. Writes stay in order, so the
 * store always holds a beginning of the log. Past a limit the oldest that wait are dropped, and the skip in
 * their documents' sequence numbers marks the gap.
 */
import { sum } from '../analysis/statistics.ts';
import { Admissions } from '../capture/admissions.ts';
import type { CaptureRecord } from '../capture/schema.ts';
import { type Chunk, deleteRecords, loadRecords, storeChunk, storeRecord } from './record-store.ts';

/** A few minutes of frames, and far less than the 64 MiB that a port carries in one message. */
const CHUNK_CHARS = 2_000_000;
/** Several hours of frames. */
const MAX_WAITING_BYTES = 64_000_000;
/** About ten seconds of a steady page. */
const RECORDS_PER_RETRY = 20;

async function compress(lines: readonly string[]): Promise<Blob> {
  // A forged batch may have line ends between its values, and JSON has them nowhere else.
  const text = new Response(lines.map((line) => line.replaceAll('\n', ' ')).join('\n'));
  return new Response(text.body!.pipeThrough(new CompressionStream('gzip'))).blob();
}

async function linesOf({ file }: Chunk): Promise<string[]> {
  const text = await new Response(file.stream().pipeThrough(new DecompressionStream('gzip'))).text();
  return text.split('\n');
}

export class RecordLog {
  readonly #tabId: number;
  readonly #maxWaitingBytes: number;
  #admissions = new Admissions();
  #stored: Chunk[] = [];
  #waiting: Chunk[] = [];
  /** After the last chunk. */
  #latest: string[] = [];
  #latestChars = 0;
  #latestStoredCount = 0;
  #nextSerial = 0;
  #retryAtSerial = 0;
  #droppedCount = 0;

  constructor(tabId: number, maxWaitingBytes = MAX_WAITING_BYTES) {
    this.#maxWaitingBytes = maxWaitingBytes;
    this.#tabId = tabId;
  }

  get count(): number {
    return this.#nextSerial - this.#droppedCount;
  }

  /** Records that were added and can no longer be read. */
  get droppedCount(): number {
    return this.#droppedCount;
  }

  /** Nothing would be lost if the browser stopped the background. */
  get isStored(): boolean {
    return this.#waiting.length === 0 && this.#latestStoredCount === this.#latest.length;
  }

  async restore(): Promise<void> {
    const { chunks, lines } = await loadRecords(this.#tabId);
    const last = chunks.at(-1);
    this.#admissions = new Admissions(last?.nextSequences);
    for (const line of lines) this.#admissions.admit(JSON.parse(line) as CaptureRecord);
    this.#stored = chunks;
    this.#latest = lines;
    this.#latestChars = sum(lines, ({ length }) => length);
    this.#latestStoredCount = lines.length;
    this.#nextSerial = (last ? last.serial + last.count : 0) + lines.length;
    this.#droppedCount = this.#nextSerial - sum(chunks, ({ count }) => count) - lines.length;
  }

  knows(documentId: string): boolean {
    return this.#admissions.knows(documentId);
  }

  /**
   * Null for a record that a capture would refuse. Otherwise the write, to wait for before the next. It
   * rejects with the store's error if that refuses, and the record is kept all the same.
   */
  add(record: CaptureRecord, line: string): Promise<void> | null {
    return this.#admissions.admit(record) === null ? null : this.#append(line);
  }

  /** The log as it is now, however it grows meanwhile. No page is empty. */
  pages(fromIndex: number): AsyncIterable<string[]> {
    const [chunks, latest] = [[...this.#stored, ...this.#waiting], [...this.#latest]];
    return (async function* read() {
      let skipped = fromIndex;
      for (const chunk of chunks) {
        if (skipped < chunk.count) yield (await linesOf(chunk)).slice(skipped);
        skipped = Math.max(0, skipped - chunk.count);
      }
      if (skipped < latest.length) yield latest.slice(skipped);
    })();
  }

  /** Removes all that the store has of the tab. */
  delete(): Promise<void> {
    return deleteRecords(this.#tabId);
  }

  async #append(line: string): Promise<void> {
    this.#latest.push(line);
    this.#latestChars += line.length;
    this.#nextSerial++;
    if (this.#latestChars >= CHUNK_CHARS) await this.#closeChunk();
    if (this.#nextSerial < this.#retryAtSerial) return;
    try {
      await this.#write();
    } catch (error) {
      this.#retryAtSerial = this.#nextSerial + RECORDS_PER_RETRY;
      throw error;
    }
  }

  async #closeChunk(): Promise<void> {
    const count = this.#latest.length;
    const { nextSequences } = this.#admissions;
    const file = await compress(this.#latest);
    const waiting = this.#waiting;
    waiting.push({ serial: this.#nextSerial - count, count, nextSequences, file });
    this.#latest = [];
    this.#latestChars = this.#latestStoredCount = 0;
    while (sum(waiting, (chunk) => chunk.file.size) > this.#maxWaitingBytes) {
      // The first may be partly in the store, and one that begins a document makes sense of all that follow.
      const index = waiting.findIndex(
        (chunk, at) => chunk.nextSequences.length === waiting[at - 1]?.nextSequences.length,
      );
      if (index < 0 || index === waiting.length - 1) return;
      this.#droppedCount += waiting.splice(index, 1)[0]!.count;
    }
  }

  async #write(): Promise<void> {
    while (this.#waiting[0]) {
      this.#stored.push(await storeChunk(this.#tabId, this.#waiting[0]));
      this.#waiting.shift();
    }
    const firstSerial = this.#nextSerial - this.#latest.length;
    for (; this.#latestStoredCount < this.#latest.length; this.#latestStoredCount++) {
      const index = this.#latestStoredCount;
      await storeRecord(this.#tabId, firstSerial + index, this.#latest[index]!);
    }
  }
}
