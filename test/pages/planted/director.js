import { frames } from './loop.js';

/** Enough for loading to count as over, and for a median frame time to exist. */
const OPENING_FRAMES = 90;
const CLOSING_FRAMES = 15;
const SPACING_RANGE_FRAMES = [15, 25];
/** Work handed to the GPU process holds up a frame as many as four frames later. */
const LANDING_FRAMES = 6;

/** The script of a whole run: fires each plant in turn, and adds what happened to `log`. */
export function* direct(plants, { loop, random }, log) {
  yield* frames(OPENING_FRAMES);
  for (const { fire, ...truth } of plants) {
    loop.takeWorstFrameMs();
    const startMs = performance.now();
    const nextPlantFrame = loop.frameCount() + random.integer(...SPACING_RANGE_FRAMES);
    const outcome = yield* fire();
    yield* frames(LANDING_FRAMES);
    log.push({
      ...truth,
      ...outcome,
      startMs,
      endMs: performance.now(),
      worstFrameMs: loop.takeWorstFrameMs(),
    });
    yield* frames(nextPlantFrame - loop.frameCount());
  }
  yield* frames(CLOSING_FRAMES);
}
