import { sum } from '../../analysis/statistics.ts';
import type { Session } from '../session/session.ts';

const POLL_MS = 50;
/** A page that is drawing has begun its inspection by then. */
const MAX_WAIT_FOR_FRAME_MS = 3000;
/** A heavy scene on a slow machine takes seconds. A page that takes longer is stuck. */
const MAX_WAIT_FOR_RESULT_MS = 20_000;
/** The inspection's call sites still have to go through source maps. */
const MAX_WAIT_FOR_MAPS_MS = 1000;

async function waitUntil(isDone: () => boolean, maxMs: number, skip?: AbortSignal): Promise<void> {
  const endMs = performance.now() + maxMs;
  while (!isDone() && !skip?.aborted && performance.now() < endMs)
    await new Promise((resolve) => setTimeout(resolve, POLL_MS));
}

/** Inspects the page's next frames if it draws any. It never nudges the page: that would change what it sees. */
export async function inspectFirst(session: Session, skip?: AbortSignal): Promise<void> {
  const isInspectable = session.capture.contexts.some(({ api, isLost }) => api !== '2d' && !isLost);
  if (!session.isLive || !isInspectable || session.problem.peek() !== null) return;
  const total = (): number => sum(session.capture.contexts, ({ inspections }) => inspections.length);
  const isBusy = (): boolean => session.capture.documents.some(({ isBeingInspected }) => isBeingInspected);
  const countBefore = total();
  session.askInspector({ type: 'inspect' });
  await waitUntil(() => isBusy() || total() > countBefore, MAX_WAIT_FOR_FRAME_MS, skip);
  await waitUntil(() => !isBusy(), MAX_WAIT_FOR_RESULT_MS, skip);
  // Other documents of the tab may still be waiting for a frame.
  session.askInspector({ type: 'cancel' });
  const areMapped = (): boolean => session.capture.stacks.every(({ mappedFrames }) => mappedFrames);
  await waitUntil(areMapped, MAX_WAIT_FOR_MAPS_MS, skip);
}
