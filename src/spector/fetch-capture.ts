import type { Context } from '../capture/model.ts';
import type { Session } from '../devtools/session/session.ts';
import type { SpectorReply } from './protocol.ts';

const POLL_MS = 100;
/** Spector.js reads the target and every texture back after each draw, which takes up to tens of milliseconds. */
export const MAX_DRAWS_WITH_PICTURES = 100;

export interface FetchedCapture {
  parts: string[];
  withPictures: boolean;
  /** In the frame, and in the capture. */
  callCount: number;
  commandCount: number;
}

function latestDrawCount(context: Context): number {
  const drawsIn = ({ work }: Context['document']['frames'][number]): number =>
    work.find((each) => each.context === context)?.draws ?? 0;
  const frame = context.document.frames.findLast(drawsIn);
  return frame ? drawsIn(frame) : 0;
}

/**
 * Waits for as long as the page takes to draw, calling `onWaiting` at each of its answers. It rejects with a
 * sentence for the user, or when aborted.
 */
export async function fetchCapture(
  session: Pick<Session, 'askSpector'>,
  context: Context,
  signal: AbortSignal,
  onWaiting: (isWaiting: boolean) => void,
): Promise<FetchedCapture> {
  if (!context.api.startsWith('webgl')) throw new Error('Spector.js captures only WebGL.');
  const documentId = context.document.id;
  const withPictures = latestDrawCount(context) <= MAX_DRAWS_WITH_PICTURES;
  const parts: string[] = [];
  const cancel = (): void => void session.askSpector({ type: 'cancel', documentId });
  let asked: Promise<SpectorReply> | undefined;
  signal.addEventListener('abort', cancel);
  try {
    for (;;) {
      signal.throwIfAborted();
      if (context.isLost && parts.length === 0) {
        cancel();
        throw new Error('The context has been lost.');
      }
      asked = session.askSpector(
        asked
          ? { type: 'poll', documentId }
          : { type: 'start', documentId, contextId: context.id, withPictures },
      );
      const reply = await asked;
      if (reply.type === 'failed') throw new Error(reply.reason);
      if (reply.type === 'done') return { ...reply, parts, withPictures };
      onWaiting(reply.type === 'waiting');
      if (reply.type === 'part') parts.push(reply.json);
      else await new Promise((resolve) => setTimeout(resolve, POLL_MS));
    }
  } finally {
    signal.removeEventListener('abort', cancel);
  }
}
