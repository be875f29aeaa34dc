/** Moves the used parts of a sparse sheet onto smaller pages. */
import type { Inspection } from '../../capture/inspection.ts';
import { type Texture, TextureTarget } from '../../capture/texture.ts';
import { sum } from '../statistics.ts';
import { changingTextures } from './candidates.ts';
import {
  areaOf,
  DEFAULT_PACK_OPTIONS,
  fitsPage,
  type PackOptions,
  packPages,
  type Page,
  type Rect,
} from './pack.ts';
import { regionsOf } from './regions.ts';

/** Pages halve, so a fuller sheet rarely fits a smaller one. */
const SPARSE_SHARE = 0.5;
/** 256 kB at four bytes a pixel. A smaller sheet isn't worth changing. */
const MIN_SHEET_AREA_PX = 256 * 256;
/** A sheet that is uploaded in more frames is one that the page fills as it goes, such as a glyph cache. */
const MAX_UPLOAD_FRAMES = 2;
/** Filtering reads just beyond a primitive's footprint. */
const SAMPLED_MARGIN_CELLS = 1;

/** `sampled` covers only the inspected frame, so it may drop what other frames draw. */
export type RepackSource = 'filled' | 'sampled';

export interface Repack {
  texture: Texture;
  source: RepackSource;
  /** Of the old sheet's area. */
  share: number;
  /** Each place's item is its rectangle in the old sheet's image, from the top left corner. */
  pages: Page<Rect>[];
  bytesSaved: number;
}

function repack(
  texture: Texture,
  source: RepackSource,
  inspection: Inspection,
  options: PackOptions,
): Repack | undefined {
  const { picture, bytes } = texture;
  const sampled = inspection.sampled.get(texture);
  const [share, mask] =
    source === 'filled'
      ? [picture?.filled, picture?.filledMask]
      : [sampled?.share, sampled?.share ? sampled.mask : undefined];
  if (!picture || !bytes || !mask || !share || share >= SPARSE_SHARE) return undefined;
  const regions = regionsOf(
    mask,
    texture,
    picture.isFlipped,
    source === 'sampled' ? SAMPLED_MARGIN_CELLS : 0,
  );
  // The device took the old sheet, so it takes a page of that size.
  const packing = { ...options, pagePx: Math.max(options.pagePx, texture.width, texture.height) };
  if (regions.length === 0 || !regions.every((region) => fitsPage(region, packing))) return undefined;
  const pages = packPages([regions], packing);
  const bytesSaved = Math.round(bytes * (1 - sum(pages, areaOf) / areaOf(texture)));
  return bytesSaved > 0 ? { texture, source, share, pages, bytesSaved } : undefined;
}

/** Those that would save memory, largest saving first. */
export function proposeRepacks(
  inspection: Inspection,
  source: RepackSource,
  options = DEFAULT_PACK_OPTIONS,
): Repack[] {
  const changing = changingTextures(inspection);
  const isSheet = (texture: Texture): boolean =>
    texture.target === TextureTarget.flat &&
    areaOf(texture) >= MIN_SHEET_AREA_PX &&
    !texture.isDeleted &&
    !texture.isRenderTarget &&
    !changing.has(texture) &&
    texture.tallies.every(({ frames }) => frames <= MAX_UPLOAD_FRAMES);
  return inspection.context.textures
    .filter(isSheet)
    .flatMap((texture) => repack(texture, source, inspection, options) ?? [])
    .sort((a, b) => b.bytesSaved - a.bytesSaved);
}
