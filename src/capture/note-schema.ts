/** Rare facts about the recording itself, which say what it may be missing. */
import * as v from 'valibot';
import { number, text } from './fields.ts';

export const noteEvent = v.object({
  type: v.literal('note'),
  kind: v.picklist([
    /** A canvas element's control went to an `OffscreenCanvas`. `text` is the element's id. */
    'canvasTransferred',
    /** The recorder caught a bug of its own. `text` is the error. */
    'recorderFault',
    /** The document's last batches never came. `text` says why. */
    'cutOff',
    /** A frame was removed or navigated, or a worker closed itself, which frees all that its contexts held. */
    'left',
  ]),
  atMs: number,
  text,
});

/** For a note that comes from outside the document. */
export const noteRecord = v.object({ ...v.omit(noteEvent, ['atMs']).entries, documentId: text });

export type NoteRecord = v.InferOutput<typeof noteRecord>;
export type Note = v.InferOutput<typeof noteEvent>;
