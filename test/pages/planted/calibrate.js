// A workload is `{ trialAmount, maxAmount, prepare(stage, amount) }`, with a cost about proportional to the
// amount. `prepare` runs while loading and returns `{ run, undo?, program? }`; `run` is what stalls.

/** Long enough that fixed costs count for little, short enough to keep loading brief. */
const TRIAL_MS = 90;
/** Each round tries every workload once, so that one burst of noise can't spoil all the trials of one. */
const ROUND_COUNT = 3;
/** The page runs a frame or two ahead of the GPU process, which hides that much of a stall over there. */
const RUN_AHEAD_MS = 25;

/** Resolves to `sized(workload, stallMs)`, which prepares as much of it as stalls this renderer that long. */
export async function calibrate(workloads, stage) {
  const { gl } = stage;
  const pixel = new Uint8Array(4);

  /** Unlike `finish`, a read waits for the GPU process to do everything it was given. */
  function drain() {
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  }

  async function prepare(workload, wantedAmount) {
    const amount = Math.ceil(Math.min(wantedAmount, workload.maxAmount));
    const prepared = await workload.prepare(stage, amount);
    drain();
    return { amount, ...prepared };
  }

  async function measureSpeed(workload, wantedAmount) {
    const { amount, run, undo } = await prepare(workload, wantedAmount);
    const inCallMs = timeMs(run);
    const laterMs = timeMs(drain);
    undo?.();
    // The two parts fall in different frames, so the worst frame is the larger and not their sum.
    return {
      amountPerMs: amount / Math.max(inCallMs, laterMs, 1),
      hiddenMs: laterMs > inCallMs ? RUN_AHEAD_MS : 0,
    };
  }

  // Noise only ever slows a trial, so the fastest is the truest.
  const fastest = new Map();
  for (let round = 0; round < ROUND_COUNT; round++) {
    for (const workload of workloads) {
      const best = fastest.get(workload);
      const speed = await measureSpeed(workload, best ? best.amountPerMs * TRIAL_MS : workload.trialAmount);
      if (!best || speed.amountPerMs > best.amountPerMs) fastest.set(workload, speed);
    }
  }

  return function sized(workload, stallMs) {
    const { amountPerMs, hiddenMs } = fastest.get(workload);
    return prepare(workload, amountPerMs * (stallMs + hiddenMs));
  };
}

function timeMs(work) {
  const startMs = performance.now();
  work();
  return performance.now() - startMs;
}
