import type { Mask } from '../../capture/fields.ts';
import { cellsOf } from './mask.ts';
import type { Rect, Size } from './pack.ts';

/** Packing takes time that grows faster than the count, and a sheet with more islands is mostly specks. */
const MAX_REGIONS = 600;

/** In cells, with the right and bottom edges excluded. */
interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The box of each group of cells that touch, at a corner too. It empties `cells`. */
function takeIslands(cells: Uint8Array, { width, height }: Size): Box[] {
  const boxes: Box[] = [];
  for (let start = cells.indexOf(1); start >= 0; start = cells.indexOf(1, start)) {
    const box = { left: width, top: height, right: 0, bottom: 0 };
    cells[start] = 0;
    for (const open = [start]; open.length > 0;) {
      const at = open.pop()!;
      const [x, y] = [at % width, Math.floor(at / width)];
      [box.left, box.right] = [Math.min(box.left, x), Math.max(box.right, x + 1)];
      [box.top, box.bottom] = [Math.min(box.top, y), Math.max(box.bottom, y + 1)];
      for (let row = Math.max(0, y - 1); row <= Math.min(height - 1, y + 1); row++) {
        for (let column = Math.max(0, x - 1); column <= Math.min(width - 1, x + 1); column++) {
          if (cells[row * width + column]) open.push(row * width + column);
          cells[row * width + column] = 0;
        }
      }
    }
    boxes.push(box);
  }
  return boxes;
}

function paint(cells: Uint8Array, { width, height }: Size, boxes: readonly Box[], growth: number): void {
  for (const { left, top, right, bottom } of boxes) {
    for (let row = Math.max(0, top - growth); row < Math.min(height, bottom + growth); row++)
      cells.fill(1, row * width + Math.max(0, left - growth), row * width + Math.min(width, right + growth));
  }
}

/**
 * Rectangles of an image that cover all of a mask's cells, and `marginCells` around them, and don't overlap.
 * `isFlipped` says that the mask's first row is the image's last.
 */
export function regionsOf(mask: Mask, image: Size, isFlipped: boolean, marginCells = 0): Rect[] {
  const cells = cellsOf(mask);
  let boxes = takeIslands(cells, mask);
  // Boxes that overlap become one island when they are painted.
  for (let growth = marginCells, before = Infinity; boxes.length < before || growth > 0;) {
    before = boxes.length;
    paint(cells, mask, boxes, growth);
    boxes = takeIslands(cells, mask);
    growth = boxes.length > MAX_REGIONS ? 1 : 0;
  }
  return boxes.map(({ left, top, right, bottom }) => {
    const [first, last] = isFlipped ? [mask.height - bottom, mask.height - top] : [top, bottom];
    const x = Math.floor((left * image.width) / mask.width);
    const y = Math.floor((first * image.height) / mask.height);
    const width = Math.ceil((right * image.width) / mask.width) - x;
    return { x, y, width, height: Math.ceil((last * image.height) / mask.height) - y };
  });
}
