import type { Capture } from './capture.ts';
import type { RecordedDocument } from './model.ts';
import type { NoteRecord } from './note-schema.ts';

/** For a document from which nothing more will come. Undefined if it had come to rest, and so lost nothing. */
export function cutOffNote(
  capture: Capture,
  document: RecordedDocument,
  why: string,
): NoteRecord | undefined {
  const last = document.frames.at(-1);
  if (!last || last.isRested || isCutOff(document)) return undefined;
  const offsetMs = document.timeOriginMs - capture.documents[0]!.timeOriginMs;
  const atMs = last.startMs + last.intervalMs - offsetMs;
  return { type: 'note', kind: 'cutOff', documentId: document.id, atMs, text: why };
}

/** A page that comes back from the back/forward cache sends what it had kept. */
export function whyCutOff({ notes, frames }: RecordedDocument): string | undefined {
  const note = notes.findLast(({ kind }) => kind === 'cutOff');
  const last = frames.at(-1);
  return note && last && last.startMs + last.intervalMs / 2 <= note.atMs ? note.text : undefined;
}

function isCutOff(document: RecordedDocument): boolean {
  return whyCutOff(document) !== undefined;
}
