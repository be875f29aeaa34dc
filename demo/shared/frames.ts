import type { Gallery } from './gallery.ts';

declare global {
  interface Window {
    /** Frames drawn so far. */
    sceneFrame: number;
  }
}

/** Well after loading, so that there is a steady frame rate for the fault to stand out from. */
export const FAULT_FRAME = 150;
const LOADING_FRAMES = 60;
/** Three refreshes at 60 Hz, less a little for timer jitter. */
const HITCH_MS = 48;

/** Returns a function to call after drawing each frame. It counts frames and shows the longest. */
export function createFrameCounter(gallery: Gallery): (timeMs: number) => void {
  let previousTimeMs: number | undefined;
  let longestMs = 0;
  window.sceneFrame = 0;
  // Time spent in a hidden tab is no frame.
  document.addEventListener('visibilitychange', () => (previousTimeMs = undefined));

  return (timeMs) => {
    const durationMs = timeMs - (previousTimeMs ?? timeMs);
    previousTimeMs = timeMs;
    window.sceneFrame++;
    if (window.sceneFrame <= LOADING_FRAMES || durationMs <= longestMs) return;
    longestMs = durationMs;
    gallery.showLongestFrame(durationMs, durationMs > HITCH_MS);
  };
}
