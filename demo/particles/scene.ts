import { type Art, fillOval, paint, withColors } from '../shared/art.ts';
import { mountDrawGallery } from '../shared/draw-gallery.ts';
import { createRandom } from '../shared/random.ts';
import { playSprites } from '../shared/sprites/play.ts';
import type { MovingSprite } from '../shared/sprites/sprite.ts';

const LIFE_FRAMES = 140;
const FALL_PX = 40;
const SPARKS_PER_TRAIL = 5;
const BURSTS = [
  { xPx: 110, yPx: 100, radiusPx: 105, hue: 330 },
  { xPx: 370, yPx: 95, radiusPx: 100, hue: 190 },
  { xPx: 240, yPx: 135, radiusPx: 135, hue: 36 },
  { xPx: 390, yPx: 205, radiusPx: 85, hue: 270 },
  { xPx: 95, yPx: 210, radiusPx: 80, hue: 140 },
];

function paintGlow(hue: number, radiusPx: number): Art {
  return paint(2 * radiusPx, 2 * radiusPx, (brush) => {
    const glow = brush.createRadialGradient(radiusPx, radiusPx, 0, radiusPx, radiusPx, radiusPx);
    const color = (alpha: number): string => `hsl(${hue} 100% 64% / ${alpha})`;
    fillOval(brush, withColors(glow, '#fff', color(1), color(0.25), color(0)), radiusPx, radiusPx, radiusPx);
  });
}

const gallery = mountDrawGallery('particles');
const { between } = createRandom(19_051_105);
const whiteHead = paintGlow(50, 5);
const trailCount = gallery.count / BURSTS.length / SPARKS_PER_TRAIL;

// A trail is four coloured sparks and then a head, so the texture changes twice in every five.
const sparks = BURSTS.flatMap((burst, burstIndex) => {
  const glow = paintGlow(burst.hue, 4);
  const headStartFrames = (burstIndex * LIFE_FRAMES) / BURSTS.length;
  return Array.from({ length: trailCount }).flatMap((_, trail) => {
    const angleRad = (2 * Math.PI * trail) / trailCount;
    const reachPx = burst.radiusPx * Math.sqrt(between(0.1, 1));
    return Array.from({ length: SPARKS_PER_TRAIL }, (_, place): MovingSprite => {
      const lead = (place + 1) / SPARKS_PER_TRAIL;
      return {
        art: lead === 1 ? whiteHead : glow,
        xPx: 0,
        yPx: 0,
        alpha: 0,
        moveTo(frame) {
          const age = ((frame + headStartFrames) % LIFE_FRAMES) / LIFE_FRAMES;
          const distancePx = reachPx * (1 - (1 - age) ** 4) * (0.72 + 0.28 * lead);
          const fallenPx = FALL_PX * age ** 2 * (0.6 + 0.4 * lead);
          this.xPx = Math.round(burst.xPx + Math.cos(angleRad) * distancePx - this.art.width / 2);
          this.yPx = Math.round(burst.yPx + Math.sin(angleRad) * distancePx + fallenPx - this.art.height / 2);
          this.alpha = (1 - age ** 3) * (0.4 + 0.6 * lead);
        },
      };
    });
  });
});

playSprites(gallery, { backgroundRgb: [12, 12, 34], staticLayer: [], movingLayer: sparks });
