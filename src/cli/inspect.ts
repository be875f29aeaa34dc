import { setTimeout as delay } from 'node:timers/promises';
import { sum } from '../analysis/statistics.ts';
import type { Recording } from './recording.ts';

const POLL_MS = 25;
const NUDGE_AFTER_MS = 1500;
/** Long enough for a page that draws every few seconds. */
const GIVE_UP_AFTER_MS = 5000;
/** For a page that draws, and whose inspection is slow to come. */
const MAX_WAIT_MS = 60_000;

/** Starts an inspection, and returns what waits for it. That resolves to false if the page drew nothing. */
export async function startInspection(
  recording: Recording,
  signal?: AbortSignal,
): Promise<() => Promise<boolean>> {
  const { capture } = recording;
  const total = (): number => sum(capture.contexts, ({ inspections }) => inspections.length);
  const countBefore = total();
  await recording.askInspector({ type: 'inspect' });
  const inspectedCount = (): number => total() - countBefore;
  const isBusy = (): boolean => capture.documents.some(({ isBeingInspected }) => isBeingInspected);
  return async () => {
    let hasNudged = false;
    for (
      const startMs = Date.now();
      inspectedCount() === 0 || isBusy();
      await delay(POLL_MS, undefined, { signal })
    ) {
      const waitedMs = Date.now() - startMs;
      if (waitedMs > (isBusy() ? MAX_WAIT_MS : GIVE_UP_AFTER_MS)) break;
      if (hasNudged || waitedMs < NUDGE_AFTER_MS || isBusy()) continue;
      hasNudged = true;
      await recording.askInspector({ type: 'nudge' });
    }
    await recording.askInspector({ type: 'cancel' });
    return inspectedCount() > 0;
  };
}
