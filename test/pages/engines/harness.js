// What the scenes have in common. Their URL parameters:
//   frames=N    stop the engine's loop after N frames, then set `window.sceneDone`
//   late=N      from frame N (the first is 1), show a material or filter that needs a new program
//   looks=N     show that many of them, up to four, each taking the place of the last after 20 frames
//   objects=N   how many meshes or sprites to draw
//   fix=NAME    prepare the late material while loading; each scene lists the names it knows
//   hold=1      draw nothing until a warm-up script is through, as a loading screen would
// `window.sceneFrame` is the number of frames drawn so far.

const parameters = new URLSearchParams(location.search);
const numberParameter = (name, fallback) => Number(parameters.get(name) ?? fallback);
const lastFrame = numberParameter('frames', Infinity);
const lateFrame = numberParameter('late', Infinity);

const FRAMES_PER_LOOK = 20;

export const canvas = document.querySelector('canvas');
export const fix = parameters.get('fix');
export const objectCount = (fallback) => numberParameter('objects', fallback);

/** Of a scene's late materials or filters, those that this run shows. */
export const shownLooks = (looks) => looks.slice(0, numberParameter('looks', 1));

window.sceneFrame = 0;

/** Await it once the engine has its context. */
export async function loadingScreen() {
  if (parameters.has('hold')) window.warmupResult = await window.hitchscopeWarmup?.ready;
}

/** Call before drawing. Returns the scene's time, which follows the frame count so that every run draws alike. */
export function beginFrame(showLateObject) {
  const look = (window.sceneFrame + 1 - lateFrame) / FRAMES_PER_LOOK;
  if (Number.isInteger(look) && look >= 0 && look < numberParameter('looks', 1)) {
    performance.mark('late object appears');
    showLateObject(look);
  }
  return window.sceneFrame / 60;
}

/** Call after drawing. */
export function endFrame(stopLoop) {
  window.sceneFrame++;
  if (window.sceneFrame < lastFrame) return;
  stopLoop();
  // In a later task, once the engine has finished this frame's work.
  setTimeout(() => (window.sceneDone = true));
}

/** Spreads objects evenly over a disc of radius 1. */
export function placeOnDisc(index, count, turnRad = 0) {
  const radius = Math.sqrt((index + 0.5) / count);
  const angleRad = index * Math.PI * (3 - Math.sqrt(5)) + turnRad;
  return { x: Math.cos(angleRad) * radius, y: Math.sin(angleRad) * radius };
}

/** Small chequered canvases, each in its own colour, to use as textures. */
export function paintTiles(count) {
  const SIDE_PX = 16;
  return Array.from({ length: count }, (_, index) => {
    const tile = Object.assign(document.createElement('canvas'), { width: SIDE_PX, height: SIDE_PX });
    const context = tile.getContext('2d', { willReadFrequently: true });
    context.fillStyle = `hsl(${(360 * index) / count} 80% 55%)`;
    context.fillRect(0, 0, SIDE_PX, SIDE_PX);
    context.fillStyle = '#fff6';
    for (const offsetPx of [0, SIDE_PX / 2]) context.fillRect(offsetPx, offsetPx, SIDE_PX / 2, SIDE_PX / 2);
    return tile;
  });
}

/** Sprites change blend mode in this many runs. Each change ends a batch, and so costs a draw. */
const BLEND_RUN_COUNT = 30;
export const isAdditive = (index, count) => Math.floor((index / count) * BLEND_RUN_COUNT) % 2 === 1;
