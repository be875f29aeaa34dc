// Plants hitches of known cause on a steady scene, and logs the truth for test/support/score-planted.ts.
//
//   ?seed=N      fixes the order, the gaps and the aimed-at stalls (default 1)
//   &count=N     how many plants (default: each kind once)
//   &kinds=a,b   only the kinds whose names start with one of these
//
// `window.planted` grows as plants finish. `window.plantedDone` turns true at the end, and
// `window.plantedError` then holds the reason if the run is not to be trusted.

import { calibrate } from './calibrate.js';
import { direct } from './director.js';
import { createLoop } from './loop.js';
import { PLANTS } from './plants/index.js';
import { createRandom } from './random.js';
import { createScene } from './scene.js';
import { WORKLOADS } from './workloads/index.js';

/** Stalls are aimed well inside 80 to 250 ms, because calibration is only good to about a third. */
const STALL_RANGE_MS = [100, 160];

function wantedKinds(query) {
  const prefixes = query.get('kinds')?.split(',') ?? [''];
  const kinds = PLANTS.filter(({ kind }) => prefixes.some((prefix) => kind.startsWith(prefix)));
  if (kinds.length === 0) throw new Error(`No kind of plant matches "${query.get('kinds')}".`);
  return kinds;
}

async function run(query) {
  const random = createRandom(Number(query.get('seed') ?? 1));
  const kinds = wantedKinds(query);
  const gl = document.querySelector('canvas').getContext('webgl2', { antialias: false });
  if (!gl) throw new Error('WebGL 2 is not available.');

  const scene = createScene(gl);
  const loop = createLoop(scene.draw);
  const stage = { gl, scene, loop, random, sized: await calibrate(WORKLOADS, { gl, scene }) };

  const plants = [];
  for (const { prepare, ...truth } of random.deal(kinds, Number(query.get('count') ?? kinds.length))) {
    plants.push({ ...truth, ...(await prepare({ ...stage, stallMs: random.between(...STALL_RANGE_MS) })) });
  }
  await loop.play(direct(plants, stage, window.planted));

  // A call that GL refused did no work, so its plant would be logged with a cause it never had.
  const error = gl.getError();
  if (error !== gl.NO_ERROR) throw new Error(`A plant raised GL error 0x${error.toString(16)}.`);
}

window.planted = [];
try {
  await run(new URLSearchParams(location.search));
} catch (error) {
  window.plantedError = String(error);
  throw error;
} finally {
  window.plantedDone = true;
}
