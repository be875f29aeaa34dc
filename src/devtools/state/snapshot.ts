import { effect, type ReadonlySignal, signal } from '@preact/signals';
import type { Hitch } from '../../analysis/hitch.ts';
import type { Capture } from '../../capture/capture.ts';
import type { Session } from '../session/session.ts';

export interface Snapshot {
  capture: Capture;
  revision: number;
  hitches: readonly Hitch[];
}

/**
 * Passes a session's changes on at the panel's next animation frame. A hidden panel gets no frames,
 * so it analyses and draws nothing while the page that it measures is running.
 */
export function paintedSnapshots(session: Session): ReadonlySignal<Snapshot> {
  const read = (): Snapshot => ({
    revision: session.revision.value,
    hitches: session.hitches.value,
    capture: session.capture,
  });
  const painted = signal(read());
  let isRequested = false;
  effect(() => {
    read();
    if (isRequested) return;
    isRequested = true;
    requestAnimationFrame(() => {
      isRequested = false;
      painted.value = read();
    });
  });
  return painted;
}
