import type { CaptureRecord } from './schema.ts';

export type NextSequences = [documentId: string, nextSequence: number][];

/** Decides which records a capture takes: each batch once, and nothing of a document before its first. */
export class Admissions {
  readonly #nextSequences: Map<string, number>;

  constructor(earlier: NextSequences = []) {
    this.#nextSequences = new Map(earlier);
  }

  /** From which another can go on. */
  get nextSequences(): NextSequences {
    return [...this.#nextSequences];
  }

  knows(documentId: string): boolean {
    return this.#nextSequences.has(documentId);
  }

  /** Null for a record that is refused. Otherwise the number of batches that never came before it. */
  admit(record: CaptureRecord): number | null {
    if (record.type === 'cover') return 0;
    const isBatch = record.type === 'batch';
    const next = this.#nextSequences.get(record.documentId) ?? (isBatch && record.document ? 0 : undefined);
    if (next === undefined) return null;
    if (!isBatch) return 0;
    if (record.sequence < next) return null;
    this.#nextSequences.set(record.documentId, record.sequence + 1);
    return record.sequence - next;
  }
}
