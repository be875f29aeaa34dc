import type { TimeRange } from '../../analysis/pacing.ts';
import { sampledArea } from '../../analysis/textures/inspected.ts';
import { formatShare, textureName, textureSize } from '../../analysis/textures/names.ts';
import { isAliveIn, isUndrawn, lastUseMs, type UseRates } from '../../analysis/textures/use.ts';
import { formatBytes, formatCount } from '../../analysis/wording.ts';
import { formatName } from '../../capture/formats.ts';
import type { Texture } from '../../capture/model.ts';
import { formatSeconds } from '../labels.ts';
import type { SortColumn } from '../widgets/sort-headings.tsx';

export interface Column extends SortColumn {
  /** What it sorts by. Null where there is none, which sorts as the least. */
  valueOf(texture: Texture, rates: UseRates): number | string | null;
  format?: (value: number, texture: Texture) => string;
}

export function formatRate(rate: number): string {
  if (rate > 0 && rate < 0.1) return '<0.1';
  return rate < 10 ? String(Number(rate.toFixed(1))) : formatCount(rate);
}

export const COLUMNS: readonly Column[] = [
  { id: 'name', title: 'Name', meaning: 'The name that the page gave it, or its file', valueOf: textureName },
  {
    id: 'size',
    title: 'Size',
    meaning: 'In pixels',
    valueOf: ({ width, height, layers }) => width * height * layers || null,
    format: (_area, texture) => textureSize(texture),
  },
  { id: 'format', title: 'Format', meaning: 'How the GPU stores each pixel', valueOf: formatName },
  {
    id: 'bytes',
    title: 'Memory',
    meaning: 'With its mipmaps, faces, layers and samples',
    valueOf: ({ bytes, width }) => (width > 0 ? bytes : null),
    format: formatBytes,
  },
  {
    id: 'binds',
    title: 'Binds',
    meaning: 'Binds a frame',
    valueOf: (texture, rates) => rates.bindsPerFrame(texture),
    format: formatRate,
  },
  {
    id: 'uploads',
    title: 'Uploads',
    meaning: 'Uploads a second',
    valueOf: (texture, rates) => rates.uploadsPerSecond(texture),
    format: formatRate,
  },
  {
    id: 'used',
    title: 'Last use',
    meaning: 'When it was last bound during a draw',
    valueOf: lastUseMs,
    format: (atMs) => formatSeconds(atMs),
  },
  {
    id: 'filled',
    title: 'Filled',
    meaning: 'The share of it that is not fully transparent, from an inspection',
    valueOf: ({ picture }) => picture?.filled ?? null,
    format: formatShare,
  },
  {
    id: 'sampled',
    title: 'Sampled',
    meaning: 'The share of it that the inspected frame draws from',
    valueOf: (texture) => sampledArea(texture).share,
    format: formatShare,
  },
];

export function cellText(column: Column, texture: Texture, rates: UseRates): string {
  const value = column.valueOf(texture, rates);
  return typeof value === 'number' ? column.format!(value, texture) : value || '–';
}

/** With a range, "live" is at any time in it. */
function isLive(texture: Texture, range: TimeRange | null): boolean {
  return range ? isAliveIn(texture, range) : !texture.isDeleted;
}

export const KINDS = {
  live: { title: 'All live', has: isLive },
  images: { title: 'Textures', has: (texture, range) => isLive(texture, range) && !texture.isRenderTarget },
  targets: {
    title: 'Render targets',
    has: (texture, range) => isLive(texture, range) && texture.isRenderTarget,
  },
  undrawn: { title: 'Never drawn', has: (texture, range) => isLive(texture, range) && isUndrawn(texture) },
  freed: {
    title: 'Freed',
    has: (texture, range) => texture.isDeleted && (!range || isAliveIn(texture, range)),
  },
} satisfies Record<string, { title: string; has: typeof isLive }>;

export type KindId = keyof typeof KINDS;

export function searchTextOf(texture: Texture): string {
  const { width, height, url, source } = texture;
  return [textureName(texture), url, formatName(texture), source, `${width}x${height}`]
    .join('\n')
    .toLowerCase();
}
