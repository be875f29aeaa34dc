// Evaluated in a loaded engine scene, it holds the engine's frame requests between turns. It sits above the
// recorder, which so sees an app that pauses rather than one that stalls.
(() => {
  const request = window.requestAnimationFrame.bind(window);
  const held = [];
  let { sceneFrame } = window;
  let turn;

  window.requestAnimationFrame = (callback) => (turn ? request(callback) : -held.push(callback));

  // Each stamp makes the browser report its thread time. Made at one point of a frame, they span whole frames.
  function onFrame() {
    const nowMs = performance.now();
    if (!turn.start) {
      if (nowMs < turn.leadInEndMs) return;
      turn.start = { atMs: nowMs, frame: sceneFrame };
      console.timeStamp('start');
    } else if (nowMs - turn.start.atMs >= turn.timedMs) {
      console.timeStamp('end');
      turn.resolve({ frames: sceneFrame - turn.start.frame, elapsedMs: nowMs - turn.start.atMs });
      turn = undefined;
    }
  }

  Object.defineProperty(window, 'sceneFrame', {
    get: () => sceneFrame,
    set(frame) {
      sceneFrame = frame;
      if (turn) onFrame();
    },
  });

  window.runTurn = (leadInMs, timedMs) =>
    new Promise((resolve) => {
      turn = { leadInEndMs: performance.now() + leadInMs, timedMs, resolve };
      for (const callback of held.splice(0)) request(callback);
    });

  /** Resolves once the engine's last frame has run. */
  window.whenStopped = () => new Promise((resolve) => request(() => setTimeout(resolve)));
})();
