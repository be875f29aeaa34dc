import { heavyFill } from './fill.js';
import { pickPixels, readBuffer, readTarget } from './reads.js';
import { drawInNewState, firstDraw, linkAndDraw } from './shaders.js';
import { arrayTexture, canvasTexture, imageTexture, vertexBuffer } from './uploads.js';

/** The work whose size depends on the renderer, and so is calibrated while loading. */
export const WORKLOADS = [
  linkAndDraw,
  firstDraw,
  drawInNewState,
  arrayTexture,
  canvasTexture,
  imageTexture,
  vertexBuffer,
  readTarget,
  pickPixels,
  readBuffer,
  heavyFill,
];
