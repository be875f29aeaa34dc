/** Which textures get a picture, how large, and where on a scratch sheet it is drawn. */
import { formatName, isCompressedFormat } from '../../../capture/formats.ts';
import * as GL from '../../recorder/gl-enums.ts';
import type { TextureShadow } from '../../recorder/texture-shadow.ts';

/** Textures up to this side are read exactly, since atlases are built from them. */
const SMALL_SIDE = 256;
/** 8 MB of them in one inspection. The rest get thumbnails, and can be asked for. */
const MAX_EXACT_TEXELS = 2 ** 21;
const THUMBNAIL_SIDE = 128;
/** Where there are more than `FEW_TEXTURES`, and for what is drawn anew in every frame. */
const SMALL_THUMBNAIL_SIDE = 64;
const FEW_TEXTURES = 64;
const SHOWN_LAYERS = 4;
const SHEET_SIDE = 1024;
const BYTE_FORMAT = /^(S?RGBA?8?(_ALPHA8?)?|R8|RG8|RGB565|RGBA4|RGB5_A1|LUMINANCE(_ALPHA)?|ALPHA)( \d+)?$/;

export interface Tile {
  shadow: TextureShadow;
  format: string;
  /** Of the picture. On the sheet, a thumbnail has a second pane of this size, which holds its coverage. */
  width: number;
  height: number;
  isExact: boolean;
  /** The faces or layers that it shows, across and down. */
  grid: [number, number];
  x: number;
  y: number;
}

export interface Sheet {
  tiles: Tile[];
  width: number;
  height: number;
}

/** A PNG holds its texels without loss. */
export function holdsBytes({ format, shadow }: Tile): boolean {
  return isCompressedFormat(shadow.shape.format)
    ? !/FLOAT|SIGNED|EAC/.test(format)
    : BYTE_FORMAT.test(format);
}

export function sheetWidthOf({ width, isExact }: Tile): number {
  return isExact ? width : width * 2;
}

function gridOf({ target, shape }: TextureShadow): Tile['grid'] {
  if (target === GL.TEXTURE_CUBE_MAP) return [3, 2];
  return shape.depth >= SHOWN_LAYERS ? [2, 2] : [shape.depth, 1];
}

/** No larger than `longestSide`. It is exact if a flat texture fits. */
export function tileOf(shadow: TextureShadow, longestSide: number): Tile {
  const { format, type, width, height } = shadow.shape;
  const grid = gridOf(shadow);
  const scale = Math.min(1, longestSide / Math.max(width * grid[0], height * grid[1]));
  return {
    shadow,
    format: formatName({ format, texelType: type }),
    width: Math.max(1, Math.floor(width * scale)) * grid[0],
    height: Math.max(1, Math.floor(height * scale)) * grid[1],
    isExact: scale === 1 && shadow.target === GL.TEXTURE_2D,
    grid,
    x: 0,
    y: 0,
  };
}

export function inspectionTiles(shadows: readonly TextureShadow[]): Tile[] {
  let exactTexels = 0;
  return shadows.map((shadow) => {
    const isUploaded = shadow.source !== '';
    const small = tileOf(shadow, SMALL_SIDE);
    if (small.isExact && isUploaded && holdsBytes(small)) {
      exactTexels += small.width * small.height;
      if (exactTexels <= MAX_EXACT_TEXELS) return small;
    }
    const isLarge = isUploaded && shadows.length <= FEW_TEXTURES;
    return tileOf(shadow, isLarge ? THUMBNAIL_SIDE : SMALL_THUMBNAIL_SIDE);
  });
}

/** In rows, tallest first. A tile that is larger than a sheet gets one of its own size. */
export function placeOnSheets(tiles: readonly Tile[]): Sheet[] {
  const sheets: Sheet[] = [];
  let [x, y] = [0, 0];
  for (const tile of tiles.toSorted((a, b) => b.height - a.height)) {
    let sheet = sheets.at(-1);
    const width = sheetWidthOf(tile);
    if (sheet && x + width > SHEET_SIDE) [x, y] = [0, sheet.height];
    if (!sheet || y + tile.height > SHEET_SIDE) {
      sheets.push((sheet = { tiles: [], width: 0, height: 0 }));
      [x, y] = [0, 0];
    }
    sheet.tiles.push(Object.assign(tile, { x, y }));
    x += width;
    sheet.width = Math.max(sheet.width, x);
    sheet.height = Math.max(sheet.height, y + tile.height);
  }
  return sheets;
}
