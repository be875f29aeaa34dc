// With ?bare, it first loses nearly all but the language, timers and WebGL, as in a mini-game runtime.
import { play } from './game.js';

const MISSING =
  `WorkerGlobalScope self location navigator performance crypto queueMicrotask requestAnimationFrame
  cancelAnimationFrame addEventListener removeEventListener dispatchEvent Event CustomEvent EventTarget AbortController
  AbortSignal PerformanceObserver OffscreenCanvas OffscreenCanvasRenderingContext2D createImageBitmap Response fetch URL
  Blob TextEncoder TextDecoder CompressionStream DecompressionStream ReadableStream btoa atob structuredClone
  FinalizationRegistry`.split(/\s+/);

const canvas = new OffscreenCanvas(64, 64);
const isBare = location.search === '?bare';
if (isBare) {
  for (let owner = globalThis; owner; owner = Object.getPrototypeOf(owner))
    for (const name of MISSING) delete owner[name];
}

async function run() {
  const globals = Object.getOwnPropertyNames(globalThis).join();
  const { startRecording } = await import('../../../dist/standalone/index.js');
  const recording = startRecording();
  const game = play(canvas, isBare ? (frame) => setTimeout(frame, 16) : undefined);
  await game.planted;
  const isInspected = await recording.inspect();
  game.isOver = true;
  recording.stop();
  const { bytes } = await recording.save();
  const hasSameGlobals = Object.getOwnPropertyNames(globalThis).join() === globals;
  return { bytes: [...bytes], draws: game.draws, isInspected, hasSameGlobals };
}

run().then(postMessage, (error) => postMessage({ error: error.stack }));
