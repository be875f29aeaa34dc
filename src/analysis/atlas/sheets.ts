/** Packed pages as files: an image, and the JSON-hash sheet that PixiJS and Phaser load. */
import { bareText } from '../../capture/url-details.ts';
import type { Texture } from '../../capture/texture.ts';
import { bareTextureName } from '../textures/names.ts';
import type { Page, Place, Rect, Size } from './pack.ts';
import type { Repack } from './repack.ts';

/** A rectangle of a texture's picture, and what the sheet calls it. */
export interface Piece extends Rect {
  name: string;
  texture: Texture;
}

export interface Sheets {
  /** Of the files, without a page number or an extension. */
  name: string;
  pages: Page<Piece>[];
  /** The pieces are parts of one old sheet. */
  isRepack: boolean;
}

/** RGBA with straight alpha, top row first. */
export interface Pixels extends Size {
  data: Uint8Array<ArrayBuffer>;
}

function withPieces<Item>(pages: Page<Item>[], pieceOf: (item: Item) => Piece): Page<Piece>[] {
  return pages.map((page) => ({
    ...page,
    places: page.places.map((place) => ({ ...place, item: pieceOf(place.item) })),
  }));
}

/** Loaders keep frames in plain objects, and Phaser calls the whole image `__BASE`. */
function uniqueNamer(): (wanted: string) => string {
  const taken = new Set(['__BASE', ...Object.getOwnPropertyNames(Object.prototype)]);
  return (wanted) => {
    let name = wanted;
    for (let copy = 2; taken.has(name); copy++) name = `${wanted} (${copy})`;
    taken.add(name);
    return name;
  };
}

export function atlasSheets(pages: Page<Texture>[]): Sheets {
  // In order of creation, so that a name doesn't depend on the packing.
  const textures = pages
    .flatMap(({ places }) => places.map(({ item }) => item))
    .sort((a, b) => a.index - b.index);
  const unique = uniqueNamer();
  const names = new Map(textures.map((texture) => [texture, unique(bareText(bareTextureName(texture)))]));
  const pieceOf = (texture: Texture): Piece => {
    const { width, height } = texture;
    return { name: names.get(texture)!, texture, x: 0, y: 0, width, height };
  };
  return { name: 'atlas', pages: withPieces(pages, pieceOf), isRepack: false };
}

export function repackSheets({ texture, pages }: Repack): Sheets {
  const stem = bareTextureName(texture)
    .replace(/\.\w+$/, '')
    .replace(/[^\p{L}\p{N}]+/gu, '-')
    .slice(0, 60);
  const pieceOf = (old: Rect): Piece => ({ ...old, texture, name: `${stem}-${old.x}-${old.y}` });
  return { name: `${stem}-repacked`, pages: withPieces(pages, pieceOf), isRepack: true };
}

export function pageFileName({ name, pages }: Sheets, index: number, extension: 'png' | 'json'): string {
  return `${name}${pages.length > 1 ? `-${index + 1}` : ''}.${extension}`;
}

function frameOf({ x, y, width, height }: Rect): { x: number; y: number; w: number; h: number } {
  return { x, y, w: width, h: height };
}

export function sheetJson(sheets: Sheets, index: number): string {
  const { places, width, height } = sheets.pages[index]!;
  const frames = places.map((place) => [
    place.item.name,
    {
      frame: frameOf(place),
      rotated: false,
      trimmed: false,
      spriteSourceSize: frameOf({ ...place, x: 0, y: 0 }),
      sourceSize: { w: place.width, h: place.height },
    },
  ]);
  const otherPages = [...sheets.pages.keys()].filter((other) => other !== index);
  const meta = {
    app: 'Hitchscope',
    image: pageFileName(sheets, index, 'png'),
    format: 'RGBA8888',
    size: { w: width, h: height },
    scale: '1',
    // PixiJS loads these with the first.
    related_multi_packs:
      otherPages.length > 0 ? otherPages.map((other) => pageFileName(sheets, other, 'json')) : undefined,
  };
  return `${JSON.stringify({ frames: Object.fromEntries(frames), meta }, null, 2)}\n`;
}

/** Where each rectangle of a repacked sheet went. */
export function movesJson(sheets: Sheets): string {
  const moves = sheets.pages.flatMap(({ places }, index) =>
    places.map((place) => ({
      name: place.item.name,
      from: frameOf(place.item),
      image: pageFileName(sheets, index, 'png'),
      to: frameOf(place),
    })),
  );
  return `${JSON.stringify({ moves }, null, 2)}\n`;
}

/** Edge pixels are repeated into the padding, so that filtering at an edge gives what clamping gave. */
export function copyPiece(page: Pixels, place: Place<Rect>, source: Pixels, paddingPx: number): void {
  const [from, to] = [source, page].map(({ data }) => new Uint32Array(data.buffer)) as [
    Uint32Array,
    Uint32Array,
  ];
  const { item, width, height } = place;
  for (let row = -paddingPx; row < height + paddingPx; row++) {
    const fromAt = (item.y + Math.min(Math.max(row, 0), height - 1)) * source.width + item.x;
    const toAt = (place.y + row) * page.width + place.x;
    to.fill(from[fromAt]!, toAt - paddingPx, toAt);
    to.set(from.subarray(fromAt, fromAt + width), toAt);
    to.fill(from[fromAt + width - 1]!, toAt + width, toAt + width + paddingPx);
  }
}
