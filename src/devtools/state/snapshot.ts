import { effect, type ReadonlySignal, signal } from '@preact/signals';
import type { Hitch } from '../../analysis/hitch.ts';
import type { Capture } from '../../capture/capture.ts';
import type { Session } from '../session/session.ts';
import { readVariantsForASlice } from './variant-pacing.ts';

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
  readVariantsForASlice(session.capture);
  const painted = signal(read());
  let isRequested = false;
  let hasChanged = false;
  const paint = (): void => {
    // A flood of programs is read over many frames, which draw nothing unless something else is new.
    isRequested = readVariantsForASlice(session.capture);
    if (isRequested) requestAnimationFrame(paint);
    if (isRequested && !hasChanged) return;
    hasChanged = false;
    painted.value = read();
  };
  effect(() => {
    read();
    hasChanged = true;
    if (isRequested) return;
    isRequested = true;
    requestAnimationFrame(paint);
  });
  return painted;
}
