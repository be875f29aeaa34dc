import { type Art, fillPath, paint } from '../shared/art.ts';

export const JEWEL_SIDE_PX = 24;

const CORNER_COUNTS = [4, 5, 6, 8];
const HUE_COUNT = 16;
const TABLE_SHARE = 0.55;

function paintJewel(cornerCount: number, hue: number): Art {
  const centrePx = JEWEL_SIDE_PX / 2;
  const corners = Array.from({ length: cornerCount }, (_, index) => index);
  const angleRad = (corner: number): number => (2 * Math.PI * corner) / cornerCount;
  const point = (corner: number, share = 1): string => {
    const radiusPx = (centrePx - 1) * share;
    return `${centrePx + Math.sin(angleRad(corner)) * radiusPx} ${centrePx - Math.cos(angleRad(corner)) * radiusPx}`;
  };
  const outline = (share: number): string => `M${corners.map((corner) => point(corner, share)).join('L')}Z`;

  return paint(JEWEL_SIDE_PX, JEWEL_SIDE_PX, (brush) => {
    fillPath(brush, `hsl(${hue} 85% 50%)`, outline(1));
    for (const corner of corners) {
      const lightness = 54 + 26 * Math.cos(angleRad(corner + 0.5) + 0.7);
      fillPath(
        brush,
        `hsl(${hue} 85% ${lightness}%)`,
        `M${point(corner)}L${point(corner + 1)}L${point(corner, 0)}Z`,
      );
    }
    fillPath(brush, `hsl(${hue} 90% 62%)`, outline(TABLE_SHARE));
  });
}

/** 64 kinds: more than PixiJS has texture slots, which is 8 to 32 on most GPUs. */
export function paintJewels(): Art[] {
  return CORNER_COUNTS.flatMap((cornerCount) =>
    Array.from({ length: HUE_COUNT }, (_, index) => paintJewel(cornerCount, (360 * index) / HUE_COUNT)),
  );
}
