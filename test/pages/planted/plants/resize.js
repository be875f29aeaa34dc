import { frames } from '../loop.js';

/**
 * About 1,900 to 2,300 pixels wide. Not calibrated: much of the cost is in showing the new canvas, which a
 * trial while loading doesn't do, and a larger one would make every frame slow until it shrank again.
 */
const SCALE_RANGE = [7.5, 9];
/** Long enough for the stall to land first. Going back is inside the plant's window, and is a resize too. */
const ENLARGED_FRAMES = 4;

export function enlargeCanvas({ scene, random }) {
  const scale = random.between(...SCALE_RANGE);
  return {
    *fire() {
      scene.setScale(scale);
      yield* frames(ENLARGED_FRAMES);
      scene.setScale(1);
    },
  };
}
