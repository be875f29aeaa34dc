import { Admissions } from './admissions.ts';
import { DocumentReader } from './document-reader.ts';
import type { Context, Program, RecordedDocument, Stack, Texture } from './model.ts';
import type { CaptureRecord, Cover } from './schema.ts';

/**
 * Everything recorded from one tab. It only grows, and the same records in the same order give the same
 * indexes, so an index names the same thing in the background, the panel and the CLI.
 */
export class Capture {
  readonly documents: RecordedDocument[] = [];
  readonly contexts: Context[] = [];
  readonly programs: Program[] = [];
  readonly textures: Texture[] = [];
  readonly renderbuffers: Texture[] = [];
  readonly stacks: Stack[] = [];
  cover: Cover | undefined;
  readonly #admissions = new Admissions();
  readonly #readers = new Map<string, DocumentReader>();

  hasDocument(documentId: string): boolean {
    return this.#admissions.knows(documentId);
  }

  /** Returns false, and changes nothing, for a batch that is already in or a record of an unknown document. */
  add(record: CaptureRecord): boolean {
    const missingBatches = this.#admissions.admit(record);
    if (missingBatches === null) return false;
    if (record.type === 'cover') {
      this.cover = record;
      return true;
    }
    if (record.type === 'batch' && !this.#readers.has(record.documentId))
      this.#readers.set(record.documentId, new DocumentReader(this, record.documentId, record.document!));
    this.#readers.get(record.documentId)!.add(record, missingBatches);
    return true;
  }
}
