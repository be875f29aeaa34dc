import type { RecordedDocument } from './model.ts';
import type { NoteRecord } from './note-schema.ts';

export function cutOffRecord(documentId: string, why: string): NoteRecord {
  return { type: 'note', kind: 'cutOff', documentId, text: why };
}

/** Undefined too if frames have followed: a page that comes back from the back/forward cache sends what it had kept. */
export function whyCutOff({ cutOff, frames }: RecordedDocument): string | undefined {
  return cutOff && frames.length <= cutOff.maxFrameCount ? cutOff.why : undefined;
}

/** For a document from which nothing more will come. Undefined if it had come to rest, and so lost nothing. */
export function cutOffNote(document: RecordedDocument, why: string): NoteRecord | undefined {
  const isAtRest = document.frames.at(-1)?.isRested ?? true;
  return isAtRest || whyCutOff(document) !== undefined ? undefined : cutOffRecord(document.id, why);
}
