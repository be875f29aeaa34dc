import { MaxRectsBin } from 'maxrects-packer/dist/maxrects-packer.mjs';
import { sum } from '../statistics.ts';

export interface Size {
  width: number;
  height: number;
}

export interface Rect extends Size {
  x: number;
  y: number;
}

export interface PackOptions {
  /** The longest side of a page. */
  pagePx: number;
  /** On each side of each item. */
  paddingPx: number;
}

/** The size that every WebGL 2 device takes, and padding enough for linear filtering and one mip level. */
export const DEFAULT_PACK_OPTIONS: PackOptions = { pagePx: 2048, paddingPx: 2 };

/** Where an item lies, without its padding. The origin is the page's top left corner. */
export interface Place<Item> extends Rect {
  item: Item;
}

export interface Page<Item> extends Size {
  places: Place<Item>[];
}

export function areaOf({ width, height }: Size): number {
  return width * height;
}

export function padded({ width, height }: Size, { paddingPx }: PackOptions): Size {
  return { width: width + 2 * paddingPx, height: height + 2 * paddingPx };
}

function longestSide({ width, height }: Size): number {
  return Math.max(width, height);
}

export function fitsPage(size: Size, options: PackOptions): boolean {
  return longestSide(padded(size, options)) <= options.pagePx;
}

/** Rectangles with sides of at most half a page's, and at most half its area in all, always fit (Steinberg). */
export function surelyFitOnePage(items: readonly Size[], options: PackOptions): boolean {
  const cells = items.map((item) => padded(item, options));
  return (
    cells.every((cell) => 2 * longestSide(cell) <= options.pagePx) &&
    2 * sum(cells, areaOf) <= options.pagePx ** 2
  );
}

/** The share of a page that its items cover. */
export function occupancyOf(page: Page<unknown>): number {
  return sum(page.places, areaOf) / areaOf(page);
}

/** Nothing is rotated, since a page's own code may not expect that. */
function packInto<Item extends Size>(
  items: Item[],
  size: Size,
  options: PackOptions,
): Page<Item> | undefined {
  if (sum(items, (item) => areaOf(padded(item, options))) > areaOf(size)) return undefined;
  const bin = new MaxRectsBin(size.width, size.height, 0, { smart: false, pot: false });
  const places: Place<Item>[] = [];
  for (const item of items.toSorted((a, b) => longestSide(b) - longestSide(a) || areaOf(b) - areaOf(a))) {
    const cell = padded(item, options);
    const at = bin.add(cell.width, cell.height, null);
    if (!at) return undefined;
    const [x, y] = [at.x + options.paddingPx, at.y + options.paddingPx];
    places.push({ item, x, y, width: item.width, height: item.height });
  }
  return { ...size, places };
}

/** Sides are powers of two, which WebGL 1 needs for mipmaps, or else the full page's. */
function packSmallest<Item extends Size>(items: Item[], options: PackOptions): Page<Item> | undefined {
  const sideFor = (neededPx: number): number => Math.min(options.pagePx, 2 ** Math.ceil(Math.log2(neededPx)));
  const size = { width: 1, height: 1 };
  for (const cell of items.map((item) => padded(item, options))) {
    size.width = Math.max(size.width, sideFor(cell.width));
    size.height = Math.max(size.height, sideFor(cell.height));
  }
  for (;;) {
    const page = packInto(items, size, options);
    const shorter = size.width <= size.height ? 'width' : 'height';
    if (page || size[shorter] === options.pagePx) return page;
    size[shorter] = sideFor(size[shorter] + 1);
  }
}

/** How many of the first groups fit one page together. */
function countFitting(groups: readonly (readonly Size[])[], options: PackOptions): number {
  const fullPage = { width: options.pagePx, height: options.pagePx };
  let [fitting, tooMany] = [0, groups.length + 1];
  while (tooMany - fitting > 1) {
    const count = (fitting + tooMany) >> 1;
    if (packInto(groups.slice(0, count).flat(), fullPage, options)) fitting = count;
    else tooMany = count;
  }
  return fitting;
}

/**
 * Fills pages with the groups in their order. A group stays on one page unless it needs more than one.
 * Each item must pass `fitsPage`.
 */
export function packPages<Item extends Size>(groups: readonly Item[][], options: PackOptions): Page<Item>[] {
  if (!groups.flat().every((item) => fitsPage(item, options))) throw new Error('An item exceeds a page.');
  const pages: Page<Item>[] = [];
  let waiting = groups.filter((group) => group.length > 0);
  while (waiting.length > 0) {
    const lastPage = packSmallest(waiting.flat(), options);
    if (lastPage) return [...pages, lastPage];
    const count = countFitting(waiting, options);
    if (count === 0) waiting = [...waiting[0]!.map((item) => [item]), ...waiting.slice(1)];
    else pages.push(packSmallest(waiting.splice(0, count).flat(), options)!);
  }
  return pages;
}
