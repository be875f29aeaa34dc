// Each logs `paused`: the time in which the page had no frame on request.

import { AFTER_DRAWS } from '../loop.js';
import { spin } from '../workloads/script.js';

const PAUSE_RANGE_MS = [60, 900];

/** Fills in `paused` as it goes; `endMs` appears when the loop asks for a frame again. */
function pauseFor(loop, durationMs, paused) {
  loop.pause();
  paused.startMs = performance.now();
  setTimeout(() => {
    paused.endMs = performance.now();
    loop.resume();
  }, durationMs);
}

/** `start` is called at the end of a frame callback, with the function that begins the pause. */
function pausePlant({ loop, random }, start) {
  const durationMs = random.between(...PAUSE_RANGE_MS);
  return {
    *fire() {
      const paused = {};
      yield AFTER_DRAWS;
      start(() => pauseFor(loop, durationMs, paused), durationMs);
      while (paused.endMs === undefined) yield;
      return { paused };
    },
  };
}

export function stopAsking(stage) {
  return pausePlant(stage, (pause) => pause());
}

export function cancelFrame(stage) {
  return pausePlant(stage, (pause) => setTimeout(() => pause()));
}

/** The script starts inside the pause, and so always ends before the loop can resume. */
export function stopAndRunScript(stage) {
  return pausePlant(stage, (pause, durationMs) => {
    pause();
    setTimeout(() => spin(stage.stallMs), durationMs / 3);
  });
}
