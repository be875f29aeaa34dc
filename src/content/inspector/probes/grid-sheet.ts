/**
 * Lays out the one scratch target that holds every texture's grid of sampled cells. Its first rows are the
 * cells that check passes draw in.
 */
import type { Mask } from '../../../capture/fields.ts';
import type { Rectangle } from '../borrowed-gl.ts';

export const SHEET_SIDE_PX = 2048;
export const CHECK_CELL_PX = 32;
/** Textures past this many share a cell with an earlier one. */
export const CHECK_CELLS = 256;
const CHECK_ROWS_PX = (CHECK_CELLS * CHECK_CELL_PX ** 2) / SHEET_SIDE_PX;

/** `unknown` is for a texture that was set up before recording began. */
export const Wrap = { clamp: 0, unknown: 1, repeat: 2, mirror: 3 } as const;
/** What a check pass can find. Each outranks those before it. */
export const Flaw = { farTiles: 1, mixedTextures: 2, perPixel: 3, manyLookups: 4 } as const;

/** A large texture's grid has a prime side, which no sheet's rows of frames can fall in step with. */
const FINE = { fewestCells: 64, mostCells: 256, largeCells: 251 };
/** Once the sheet is half full. */
const COARSE = { fewestCells: 32, mostCells: 128, largeCells: 127 };

/** Green is set where a primitive covers a cell, and red also where only a vertex lies in it. */
const COVERED_BITS = 0xff00;
const MARKED_BITS = 0xff;
/** Blue is set by a vertex that reads another tile of a repeating texture. */
const TILED_BITS = 0xff0000;

export interface Grid {
  /** From 1. */
  number: number;
  place: Rectangle;
}

export class GridSheet {
  #count = 0;
  #x = 0;
  #y = CHECK_ROWS_PX;
  #rowHeight = 0;
  #width = 0;

  /** Where the check passes have drawn. */
  get checkArea(): Rectangle {
    const widthPx = Math.min(this.#count + 1, CHECK_CELLS) * CHECK_CELL_PX;
    return [0, 0, Math.min(widthPx, SHEET_SIDE_PX), Math.ceil(widthPx / SHEET_SIDE_PX) * CHECK_CELL_PX];
  }

  get gridArea(): Rectangle {
    return [0, CHECK_ROWS_PX, this.#width, this.#y + this.#rowHeight - CHECK_ROWS_PX];
  }

  /** Undefined once the sheet is full. A size of 0 is unknown. */
  add(textureWidth: number, textureHeight: number): Grid | undefined {
    const { fewestCells, mostCells, largeCells } = this.#y < SHEET_SIDE_PX / 2 ? FINE : COARSE;
    // A whole number of cells for each texel makes a small texture's figure exact.
    const cellsFor = (texels: number): number =>
      texels > 0 && texels <= mostCells ? texels * Math.ceil(fewestCells / texels) : largeCells;
    const [width, height] = [cellsFor(textureWidth), cellsFor(textureHeight)];
    if (this.#x + width > SHEET_SIDE_PX)
      [this.#x, this.#y, this.#rowHeight] = [0, this.#y + this.#rowHeight, 0];
    if (this.#y + height > SHEET_SIDE_PX) return undefined;
    const place = [this.#x, this.#y, width, height] as const;
    this.#x += width;
    this.#width = Math.max(this.#width, this.#x);
    this.#rowHeight = Math.max(this.#rowHeight, height);
    return { number: ++this.#count, place };
  }

  /** Takes the pixels of `gridArea`, if anything was drawn. */
  areaOf(grid: Grid, pixels: Uint32Array | undefined): { share: number; mask: Mask; isTiled: boolean } {
    const covered = this.#cellsWith(COVERED_BITS, grid, pixels);
    return {
      ...(covered.share > 0 ? covered : this.#cellsWith(MARKED_BITS, grid, pixels)),
      isTiled: this.#cellsWith(TILED_BITS, grid, pixels).share > 0,
    };
  }

  #cellsWith(
    bits: number,
    { place: [x, y, width, height] }: Grid,
    pixels: Uint32Array | undefined,
  ): { share: number; mask: Mask } {
    if (!pixels) return { share: 0, mask: { width, height, runs: [width * height] } };
    const runs: number[] = [];
    let [length, setCount] = [0, 0];
    for (let row = 0, isSet = false; row < height; row++) {
      const start = (y - CHECK_ROWS_PX + row) * this.#width + x;
      for (let at = start; at < start + width; at++, length++) {
        if (((pixels[at]! & bits) !== 0) === isSet) continue;
        runs.push(length);
        [length, isSet] = [0, !isSet];
      }
    }
    runs.push(length);
    for (let index = 1; index < runs.length; index += 2) setCount += runs[index]!;
    return { share: setCount / (width * height), mask: { width, height, runs } };
  }
}

/** Takes the pixels of `checkArea`, and returns the worst flaw by grid number. */
export function flawsIn(pixels: Uint8Array): Map<number, number> {
  const flaws = new Map<number, number>();
  for (let at = 0; at < pixels.length; at += 4) {
    if (pixels[at + 2] === 0) continue;
    const number = pixels[at]! * 256 + pixels[at + 1]!;
    flaws.set(number, Math.max(flaws.get(number) ?? 0, pixels[at + 2]!));
  }
  return flaws;
}
