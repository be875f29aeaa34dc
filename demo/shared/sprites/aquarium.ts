import { CANVAS_HEIGHT_PX, CANVAS_WIDTH_PX } from '../gallery.ts';
import { createRandom } from '../random.ts';
import { paintSpecies } from './fish.ts';
import { crossingSprite, type MovingSprite, type SpriteScene } from './sprite.ts';

const SCHOOL_SIZES = [1, 1, 2, 3, 4, 5];
const FARTHEST_ALPHA = 0.3;

export function createAquarium(count: number): SpriteScene {
  const { between, pick } = createRandom(20_240_611);
  const allSpecies = paintSpecies();

  // Schools are listed from far to near, so a texture is used a few times in a row and comes back later.
  const fish: MovingSprite[] = [];
  while (fish.length < count) {
    const { art, heading } = pick(allSpecies);
    const nearness = fish.length / count;
    const alpha = FARTHEST_ALPHA + (1 - FARTHEST_ALPHA) * nearness;
    const [xPx, yPx] = [between(0, CANVAS_WIDTH_PX), between(0, CANVAS_HEIGHT_PX - art.height)];
    const pxPerFrame = heading * (1 + nearness * between(0, 1));
    for (let left = Math.min(pick(SCHOOL_SIZES), count - fish.length); left > 0; left--) {
      const [startXPx, laneYPx] = [xPx + between(-36, 36), yPx + between(-18, 18)];
      fish.push(crossingSprite(art, alpha, { startXPx, laneYPx, pxPerFrame, swayPx: 5 }));
    }
  }
  return { backgroundRgb: [8, 38, 72], staticLayer: [], movingLayer: fish };
}
