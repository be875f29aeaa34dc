export type Art = HTMLCanvasElement;
export type Brush = CanvasRenderingContext2D;

export interface Sheet {
  image: Art;
  places: Map<Art, { xPx: number; yPx: number }>;
}

/** Keeps a neighbour's pixels out of a sprite's edge. */
const SHEET_PADDING_PX = 2;

export function paint(width: number, height: number, draw: (brush: Brush) => void): Art {
  const art = Object.assign(document.createElement('canvas'), { width, height });
  // Painted on the CPU, where small canvases are quickest and their pixels don't depend on the GPU.
  draw(art.getContext('2d', { willReadFrequently: true })!);
  return art;
}

export function fillPath(brush: Brush, style: string | CanvasGradient, svgPath: string): void {
  brush.fillStyle = style;
  brush.fill(new Path2D(svgPath));
}

export function fillOval(
  brush: Brush,
  style: string | CanvasGradient,
  xPx: number,
  yPx: number,
  radiusXPx: number,
  radiusYPx = radiusXPx,
): void {
  brush.fillStyle = style;
  brush.beginPath();
  brush.ellipse(xPx, yPx, radiusXPx, radiusYPx, 0, 0, 2 * Math.PI);
  brush.fill();
}

/** Spreads the colours evenly along the gradient. */
export function withColors(gradient: CanvasGradient, ...colors: string[]): CanvasGradient {
  colors.forEach((color, index) => gradient.addColorStop(index / (colors.length - 1), color));
  return gradient;
}

/** Copies the art onto one sheet, in a grid. */
export function packSheet(pieces: readonly Art[]): Sheet {
  const columns = Math.ceil(Math.sqrt(pieces.length));
  const rows = Math.ceil(pieces.length / columns);
  const cellWidthPx = Math.max(...pieces.map((art) => art.width)) + 2 * SHEET_PADDING_PX;
  const cellHeightPx = Math.max(...pieces.map((art) => art.height)) + 2 * SHEET_PADDING_PX;
  const places: Sheet['places'] = new Map();
  const image = paint(columns * cellWidthPx, rows * cellHeightPx, (brush) =>
    pieces.forEach((art, index) => {
      const xPx = (index % columns) * cellWidthPx + SHEET_PADDING_PX;
      const yPx = Math.floor(index / columns) * cellHeightPx + SHEET_PADDING_PX;
      brush.drawImage(art, xPx, yPx);
      places.set(art, { xPx, yPx });
    }),
  );
  return { image, places };
}
