/** The panel polls the page for a Spector.js capture. A page that is no longer polled gives up. */
import * as v from 'valibot';
import { id, text } from '../capture/fields.ts';

/** Dispatched on `performance`, with a `SpectorExchange` as its `detail`. */
export const SPECTOR_EVENT = 'hitchscope:spector';

/** Spector.js's own limit. */
export const MAX_COMMANDS = 10_000;

export type SpectorRequest = { documentId: string } & (
  | { type: 'start'; contextId: number; withPictures: boolean }
  | { type: 'poll' }
  | { type: 'cancel' }
);

export const spectorReplySchema = v.variant('type', [
  v.object({ type: v.literal('waiting') }),
  /** capture-parts.ts has the format. */
  v.object({ type: v.literal('part'), json: text }),
  v.object({ type: v.literal('done'), callCount: id, commandCount: id }),
  v.object({ type: v.literal('failed'), reason: text }),
]);
export type SpectorReply = v.InferOutput<typeof spectorReplySchema>;

export interface SpectorExchange {
  request: SpectorRequest;
  reply?: SpectorReply;
}

/** What the viewer tells the panel that holds it. The panel sends it the parts. */
export type ViewerMessage = { type: 'close' } | { type: 'failed'; reason: string };
