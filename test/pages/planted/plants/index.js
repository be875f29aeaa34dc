import { drawInNewState, firstDraw } from '../workloads/shaders.js';
import { cheapGetError, cheapLink, cheapLinkAndDraw, smallUpload } from '../workloads/cheap.js';
import { pickPixels, readBuffer, readTarget } from '../workloads/reads.js';
import { arrayTexture, canvasTexture, imageTexture, vertexBuffer } from '../workloads/uploads.js';
import { linkThen, infoLog, linkStatus, uniformLocation } from './compile.js';
import { aFrameBefore, alone, beside } from './decoys.js';
import { cancelFrame, stopAsking, stopAndRunScript } from './pauses.js';
import { enlargeCanvas } from './resize.js';
import { slowScript, afterDraws, beforeDraws, inMicrotask, inTimer, onceBlobIsRead } from './script.js';
import { fillFrames, inFrame, inPointerHandler } from './stalls.js';

/**
 * Every kind of plant: its name, the right answer (null where no hitch is expected), and how it is made.
 * `prepare(stage)` runs while loading and returns `{ fire, program?, decoy? }`. `fire` is a script for the
 * loop, and starts before the scene's draws.
 */
export const PLANTS = [
  ['compile-info-log', 'compile', linkThen(infoLog)],
  ['compile-link-status', 'compile', linkThen(linkStatus)],
  ['compile-uniform-location', 'compile', linkThen(uniformLocation)],
  ['compile-draw-only', 'compile', linkThen()],
  ['compile-first-draw', 'compile', inFrame(firstDraw)],
  ['compile-new-state', 'compile', inFrame(drawInNewState)],
  ['compile-beside-trivial', 'compile', beside(cheapLinkAndDraw, linkThen(linkStatus))],

  ['upload-array', 'upload', inFrame(arrayTexture)],
  ['upload-canvas', 'upload', inFrame(canvasTexture)],
  ['upload-image', 'upload', inFrame(imageTexture)],
  ['upload-buffer', 'upload', inFrame(vertexBuffer)],

  ['sync-read-in-frame', 'sync', inFrame(readTarget)],
  ['sync-read-in-handler', 'sync', inPointerHandler(readTarget)],
  ['sync-many-small-reads', 'sync', inFrame(pickPixels)],
  ['sync-read-buffer', 'sync', inFrame(readBuffer)],

  ['resize', 'resize', enlargeCanvas],

  ['script-before-draws', 'script', slowScript(beforeDraws)],
  ['script-after-draws', 'script', slowScript(afterDraws)],
  ['script-timer', 'script', slowScript(inTimer)],
  ['script-microtask', 'script', slowScript(inMicrotask)],
  ['script-awaited-task', 'script', slowScript(onceBlobIsRead)],

  ['gpu-one-frame', 'gpu', fillFrames(1)],
  ['gpu-three-frames', 'gpu', fillFrames(3)],

  ['decoy-link-beside-script', 'script', beside(cheapLinkAndDraw, slowScript(beforeDraws))],
  ['decoy-get-error-beside-script', 'script', beside(cheapGetError, slowScript(beforeDraws))],
  ['decoy-link-beside-gpu', 'gpu', beside(cheapLink, fillFrames(1), { decoyFirst: true })],
  ['decoy-upload-beside-gpu', 'gpu', beside(smallUpload, fillFrames(1), { decoyFirst: true })],
  ['decoy-link-before-upload', 'upload', aFrameBefore(cheapLinkAndDraw, inFrame(arrayTexture))],

  ['harmless-link', null, alone(cheapLink)],
  ['harmless-upload', null, alone(smallUpload)],

  ['pause-stop', null, stopAsking],
  ['pause-cancel', null, cancelFrame],
  ['pause-with-script', null, stopAndRunScript],
].map(([kind, cause, prepare]) => ({ kind, cause, prepare }));
