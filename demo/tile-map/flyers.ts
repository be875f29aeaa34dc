import { type Art, fillOval, fillPath, paint } from '../shared/art.ts';

const BALLOON = 'M14 29C-8 12 4 1 14 1S36 12 14 29Z';

export function paintBalloon(color: string): Art {
  return paint(28, 38, (brush) => {
    fillPath(brush, '#4a3020', 'M10 25h1l1 8h4l1 -8h1l-1 12h-6Z');
    fillPath(brush, color, BALLOON);
    brush.clip(new Path2D(BALLOON));
    fillOval(brush, '#fff8e8', 14, 14, 7, 15);
    fillOval(brush, color, 14, 14, 3, 15);
  });
}

export function paintCloud(): Art {
  return paint(64, 32, (brush) => {
    fillOval(brush, '#dce8f8', 32, 23, 31, 8);
    fillOval(brush, '#fff', 17, 18, 12, 9);
    fillOval(brush, '#fff', 32, 14, 14, 13);
    fillOval(brush, '#fff', 47, 19, 11, 8);
  });
}
