import type { Art } from '../art.ts';
import { CANVAS_WIDTH_PX } from '../gallery.ts';

/** Drawn at its art's own size, on whole pixels, so that every renderer picks the same texels. */
export interface Sprite {
  art: Art;
  xPx: number;
  yPx: number;
  alpha: number;
}

export interface MovingSprite extends Sprite {
  moveTo: (frame: number) => void;
}

/** Each list is in drawing order, from back to front. */
export interface SpriteScene {
  backgroundRgb: readonly [number, number, number];
  staticLayer: readonly Sprite[];
  movingLayer: readonly MovingSprite[];
}

export interface Crossing {
  startXPx: number;
  laneYPx: number;
  /** Negative goes left. At least 1 in size, or some frames would show no move. */
  pxPerFrame: number;
  swayPx: number;
}

const SWAY_RAD_PER_PX = 0.03;

/** A sprite that crosses the canvas on a wavy line, and comes back in at the other side. */
export function crossingSprite(
  art: Art,
  alpha: number,
  { startXPx, laneYPx, pxPerFrame, swayPx }: Crossing,
): MovingSprite {
  const lapPx = CANVAS_WIDTH_PX + art.width;
  return {
    art,
    alpha,
    xPx: 0,
    yPx: 0,
    moveTo(frame) {
      const travelledPx = Math.round(startXPx + pxPerFrame * frame);
      this.xPx = (((travelledPx % lapPx) + lapPx) % lapPx) - art.width;
      this.yPx = Math.round(laneYPx + swayPx * Math.sin(travelledPx * SWAY_RAD_PER_PX));
    },
  };
}
