import { frames } from '../loop.js';
import { heavyFill } from '../workloads/fill.js';

/**
 * Undoing waits until the stall has landed, or the call that undoes would absorb it.
 * It still falls inside the plant's window, so whatever it costs is put down to that plant.
 */
const FRAMES_BEFORE_UNDO = 4;

function sizedPlant(workload, start) {
  return async (stage) => {
    const { program, run, undo } = await stage.sized(workload, stage.stallMs);
    return {
      program,
      *fire() {
        start(run, stage);
        yield* frames(undo ? FRAMES_BEFORE_UNDO : 1);
        undo?.();
      },
    };
  };
}

export function inFrame(workload) {
  return sizedPlant(workload, (run) => run());
}

/** Runs it between two frames, as picking does. */
export function inPointerHandler(workload) {
  return sizedPlant(workload, (run, { gl }) => {
    gl.canvas.addEventListener('pointerdown', () => run(), { once: true });
    setTimeout(() => gl.canvas.dispatchEvent(new PointerEvent('pointerdown')));
  });
}

export function fillFrames(frameCount) {
  return async ({ sized, stallMs }) => {
    const { run } = await sized(heavyFill, stallMs);
    return {
      *fire() {
        for (let frame = 0; frame < frameCount; frame++) {
          run();
          yield;
        }
      },
    };
  };
}
