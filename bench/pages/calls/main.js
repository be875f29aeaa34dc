// Times a frame's WebGL calls. `?workload=` names one of workloads.js, and `&peer=` one of peers.js.
import { PEERS } from './peers.js';
import { createScene } from './scene.js';
import { WORKLOADS } from './workloads.js';

const nextFrame = () => new Promise((resolve) => requestAnimationFrame(resolve));

async function start(query) {
  if (!crossOriginIsolated) throw new Error('The clock is too coarse without cross-origin isolation.');
  const peer = await PEERS[query.get('peer')]();
  const gl = document.querySelector('canvas').getContext('webgl2', { antialias: false });
  await peer.attach?.(gl);
  const scene = createScene(gl);
  const workload = WORKLOADS[query.get('workload')];
  const pixel = new Uint8Array(4);
  let frameCount = 0;

  function timeFrameNs() {
    const startMs = performance.now();
    peer.beginFrame?.();
    workload.draw(gl, scene);
    peer.endFrame?.();
    const durationMs = performance.now() - startMs;
    // Waits for the GPU process, so that the next frame's calls never wait for room in its queue.
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
    frameCount++;
    return (durationMs * 1e6) / workload.callsPerFrame;
  }

  return {
    async runFrames(count) {
      const samplesNs = [];
      while (samplesNs.length < count) {
        await nextFrame();
        samplesNs.push(timeFrameNs());
      }
      return samplesNs;
    },
    /** Under the names of the recorder's counters. */
    callsMade: () =>
      Object.fromEntries(
        Object.entries(workload.counts).map(([counter, perFrame]) => [
          counter,
          perFrame * frameCount + (scene.setUpCounts[counter] ?? 0),
        ]),
      ),
    /** Why the timings are not to be trusted, or null. */
    problem() {
      const error = gl.getError();
      if (error !== gl.NO_ERROR) return `The workload raised GL error 0x${error.toString(16)}.`;
      return peer.isActive(gl) ? null : `${query.get('peer')} was not active.`;
    },
  };
}

window.bench = start(new URLSearchParams(location.search));
