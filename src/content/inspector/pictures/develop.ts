/** Turns a tile's pixels, as they were read from the sheet, into a picture. */
import type { Mask } from '../../../capture/fields.ts';
import type { EventOf } from '../../../capture/schema.ts';
import * as GL from '../../recorder/gl-enums.ts';
import { mayBePremultiplied } from './painter.ts';
import { encodePng, type Step } from './png.ts';
import { SAMPLES_PER_PIXEL } from './shaders.ts';
import { holdsBytes, type Tile } from './tiles.ts';

const MASK_SIDE = 128;
/** About a millisecond of work. */
const STRIP_TEXELS = 32_768;

export type SentPicture = NonNullable<EventOf<'texturePicture'>['picture']>;

/** A row of the tile, from its left edge: one RGBA pixel each, red in the low byte. Row 0 is at v = 0. */
export type RowReader = (row: number) => Uint32Array;

export interface Survey {
  hash: string;
  isPlain: boolean;
  /** No colour is above its alpha. */
  fitsPremultiplied: boolean;
  filled: number;
  mask: Mask;
}

function stripsOf({ width, height }: Tile): [first: number, end: number][] {
  const rows = Math.ceil(STRIP_TEXELS / width);
  return Array.from({ length: Math.ceil(height / rows) }, (_, at) => [
    at * rows,
    Math.min(height, (at + 1) * rows),
  ]);
}

function maskOf(cells: Uint8Array, width: number): Mask {
  const runs = [0];
  for (let at = 0; at < cells.length; at++) {
    if (cells[at] === runs.length % 2) runs.push(1);
    else runs[runs.length - 1]!++;
  }
  return { width, height: cells.length / width, runs };
}

export async function survey(tile: Tile, rowAt: RowReader, step: Step): Promise<Survey> {
  const { width, height, isExact } = tile;
  const [maskWidth, maskHeight] = [Math.min(width, MASK_SIDE), Math.min(height, MASK_SIDE)];
  const cells = new Uint8Array(maskWidth * maskHeight);
  const firstPixel = rowAt(0)[0]!;
  const totals = { low: width, high: height, differences: 0, excess: 0, covered: 0 };
  function addRow(row: number): void {
    let { low, high, differences, excess, covered } = totals;
    const pixels = rowAt(row);
    const cellRow = Math.floor((row * maskHeight) / height) * maskWidth;
    for (let column = 0; column < width; column++) {
      const pixel = pixels[column]! | 0;
      const alpha = pixel >>> 24;
      low = Math.imul(low ^ pixel, 0x9e37_79b1) ^ (low >>> 15);
      high = (Math.imul(high + pixel, 0x85eb_ca77) ^ (high >>> 13)) | 0;
      differences |= pixel ^ firstPixel;
      excess |= (alpha - (pixel & 0xff)) | (alpha - ((pixel >> 8) & 0xff)) | (alpha - ((pixel >> 16) & 0xff));
      const count = isExact ? Math.min(alpha, 1) : pixels[width + column]! & 0xff;
      covered += count;
      if (count > 0) cells[cellRow + (((column * maskWidth) / width) | 0)] = 1;
    }
    Object.assign(totals, { low, high, differences, excess, covered });
  }
  for (const [first, end] of stripsOf(tile))
    await step(() => {
      for (let row = first; row < end; row++) addRow(row);
    });
  return {
    hash: [totals.low, totals.high].map((half) => (half >>> 0).toString(36)).join('.'),
    isPlain: totals.differences === 0,
    fitsPremultiplied: totals.excess >= 0,
    filled: totals.covered / (width * height * (isExact ? 1 : SAMPLES_PER_PIXEL)),
    mask: await step(() => maskOf(cells, maskWidth)),
  };
}

function unpremultiply(bytes: Uint8Array): void {
  for (let at = 0; at < bytes.length; at += 4) {
    const alpha = bytes[at + 3]!;
    if (alpha === 0 || alpha === 255) continue;
    for (let channel = at; channel < at + 3; channel++)
      bytes[channel] = (bytes[channel]! * 255) / alpha + 0.5;
  }
}

function noteOf({ shadow, format, grid }: Tile): string {
  const [shown, { depth }] = [grid[0] * grid[1], shadow.shape];
  const notes = [
    shadow.target === GL.TEXTURE_CUBE_MAP && 'The faces +X, −X, +Y, then −Y, +Z, −Z.',
    depth > 1 && (depth > shown ? `The first ${shown} of ${depth} layers.` : `All ${depth} layers.`),
    format.startsWith('DEPTH') && 'Depth, from black for near to white for far.',
    /^[RSLA].*(F|float|E5|SNORM|FLOAT)$/.test(format) && 'Values outside 0 to 1 are clipped.',
    format.endsWith('I') && 'Whole numbers, from black for 0 to white for 255 and more.',
  ];
  return notes.filter(Boolean).join(' ');
}

export async function develop(tile: Tile, rowAt: RowReader, found: Survey, step: Step): Promise<SentPicture> {
  const { shadow, width, height, isExact, grid } = tile;
  const isFlat = shadow.target === GL.TEXTURE_2D;
  const isFlipped = isFlat && shadow.isFlipped;
  // A thumbnail's shader has undone it already.
  const isPremultiplied = mayBePremultiplied(shadow) && (!isExact || found.fitsPremultiplied);
  const rowBytes = width * 4;
  const strips = stripsOf(tile).map(([first, end]) => () => {
    const lines = new Uint8Array((end - first) * (rowBytes + 1));
    for (let row = first; row < end; row++) {
      const { buffer, byteOffset } = rowAt(isFlipped ? height - 1 - row : row);
      const start = (row - first) * (rowBytes + 1) + 1;
      lines.set(new Uint8Array(buffer, byteOffset, rowBytes), start);
      if (isPremultiplied && isExact) unpremultiply(lines.subarray(start, start + rowBytes));
    }
    return lines;
  });
  const isComparable = isFlat && !found.isPlain && holdsBytes(tile);
  return {
    png: await encodePng(width, height, strips, step),
    width,
    height,
    isFullSize: isExact,
    isFlipped,
    isPremultiplied,
    filled: Number(found.filled.toFixed(5)),
    filledMask: shadow.shape.depth > grid[0] * grid[1] ? undefined : found.mask,
    fingerprint: isComparable ? `${isExact ? '' : '~'}${found.hash}` : '',
    note: noteOf(tile),
  };
}
