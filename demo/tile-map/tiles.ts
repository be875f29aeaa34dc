import { type Art, type Brush, fillOval, fillPath, paint } from '../shared/art.ts';

export const TILE_WIDTH_PX = 24;
export const TILE_HEIGHT_PX = 30;

const GRASS = '#74bf5c';
const WAVES = 'M2 8 q4 -4 8 0 q-4 -2 -8 0Z M13 22 q4 -4 8 0 q-4 -2 -8 0Z';
const SHADOW = '#0003';

function tile(groundColor: string, decorate: (brush: Brush) => void): Art {
  return paint(TILE_WIDTH_PX, TILE_HEIGHT_PX, (brush) => {
    brush.fillStyle = groundColor;
    brush.fillRect(0, 0, TILE_WIDTH_PX, TILE_HEIGHT_PX);
    decorate(brush);
  });
}

/** Keyed by the character that stands for the tile in the map. */
export function paintTiles(): Record<string, Art> {
  return {
    '~': tile('#2468b0', (brush) => fillPath(brush, '#6fb0ea', WAVES)),
    '-': tile('#3d9bd4', (brush) => fillPath(brush, '#c4ecff', WAVES)),
    '.': tile('#eedba0', (brush) =>
      fillPath(brush, '#cfb574', 'M4 6h2v1H4Z M16 11h2v1h-2Z M8 20h2v1H8Z M19 25h2v1h-2Z'),
    ),
    ',': tile(GRASS, (brush) => {
      fillPath(brush, '#55a047', 'M4 11l1 -5l1 3l2 -3v5Z M15 25l1 -5l1 3l2 -3v5Z');
      fillOval(brush, '#fff6c8', 17, 8, 1.2);
    }),
    T: tile(GRASS, (brush) => {
      fillOval(brush, SHADOW, 13, 27, 8, 2.5);
      fillPath(brush, '#6b4428', 'M10.5 22h3v6h-3Z');
      fillPath(brush, '#2f8a4c', 'M12 1l7 12h-3l6 11H2l6 -11H5Z');
      fillPath(brush, '#1f6a3e', 'M12 1l7 12h-3l6 11H12Z');
    }),
    A: tile(GRASS, (brush) => {
      fillPath(brush, '#9aa0b4', 'M0 28L12 2L24 28Z');
      fillPath(brush, '#fff', 'M12 2l5 11l-3 -2l-2 3l-2 -3l-3 2Z');
      fillPath(brush, SHADOW, 'M12 2L24 28H14Z');
    }),
    H: tile(GRASS, (brush) => {
      fillOval(brush, SHADOW, 13, 26, 11, 3);
      fillPath(brush, '#fff3dc', 'M4 14h16v12H4Z');
      fillPath(brush, '#d9503f', 'M1 15l5 -9h12l5 9Z');
      fillPath(brush, '#6b4428', 'M7 19h4v7H7Z M14 18h4v4h-4Z');
    }),
  };
}
