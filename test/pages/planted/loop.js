/** What a script yields to go on later in this frame, once the scene is drawn. */
export const AFTER_DRAWS = 'after draws';

/** Use with `yield*`: goes on that many frames later, before the scene is drawn. */
export function* frames(count) {
  for (let frame = 0; frame < count; frame++) yield;
}

/** The page's frame loop. It steps a script (a generator) each frame and times its own callbacks. */
export function createLoop(drawScene) {
  let script;
  let finish;
  let fail;
  let requestId;
  let paused = false;
  let frameStartMs = null;
  let worstFrameMs = 0;
  let frameCount = 0;

  function request() {
    requestId = requestAnimationFrame(onFrame);
  }

  function onFrame() {
    const nowMs = performance.now();
    if (frameStartMs !== null) worstFrameMs = Math.max(worstFrameMs, nowMs - frameStartMs);
    frameStartMs = nowMs;
    frameCount++;
    try {
      let step = script.next();
      drawScene();
      while (step.value === AFTER_DRAWS) step = script.next();
      if (step.done) finish();
      else if (!paused) request();
    } catch (error) {
      fail(error);
    }
  }

  return {
    play(newScript) {
      script = newScript;
      return new Promise((resolve, reject) => {
        finish = resolve;
        fail = reject;
        request();
      });
    },
    /** In a frame callback, asks for no next frame. Outside one, cancels the frame that is pending. */
    pause() {
      paused = true;
      cancelAnimationFrame(requestId);
      // The interval that spans a pause is not a frame.
      frameStartMs = null;
    },
    resume() {
      paused = false;
      request();
    },
    frameCount: () => frameCount,
    /** The longest interval between callbacks since the last call. */
    takeWorstFrameMs() {
      const takenMs = worstFrameMs;
      worstFrameMs = 0;
      return takenMs;
    },
  };
}
