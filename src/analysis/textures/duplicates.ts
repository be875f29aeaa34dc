import type { Context, Texture } from '../../capture/model.ts';
import { TextureTarget } from '../../capture/texture.ts';
import { rankGroups } from '../statistics.ts';
import { bytesOf, liveTextures } from './memory.ts';

/** The recorder cuts a URL at this length, after which two may differ. */
const CUT_URL_CHARS = 500;

export interface Duplicates {
  /** Oldest first. */
  textures: Texture[];
  /** `pixels`: every texel was compared. `sample`: thumbnails were. */
  by: 'pixels' | 'sample' | 'url';
  wastedBytes: number;
}

function identityOf(texture: Texture): string | undefined {
  const { picture, url, source, target, isRenderTarget, tallies } = texture;
  const isRewritten = tallies.some(({ frames }) => frames > 2);
  if (target !== TextureTarget.flat || isRenderTarget || source === 'video' || isRewritten) return undefined;
  if (picture?.fingerprint)
    return `${picture.fingerprint.startsWith('~') ? 'sample' : 'pixels'} ${picture.fingerprint}`;
  return url && !url.startsWith('data:') && url.length < CUT_URL_CHARS ? `url ${url}` : undefined;
}

/** Live textures of one size and format that hold the same image, the most wasteful first. */
export function duplicateTextures(context: Context): Duplicates[] {
  const keyOf = (texture: Texture): string | undefined => {
    const identity = identityOf(texture);
    return identity && [identity, texture.width, texture.height, texture.format, texture.texelType].join(' ');
  };
  return rankGroups(liveTextures(context), keyOf, () => 0)
    .filter(({ key, items }) => key !== undefined && items.length > 1)
    .map(({ key, items }) => ({
      textures: items,
      by: key!.split(' ', 1)[0] as Duplicates['by'],
      wastedBytes: bytesOf(items.slice(1)),
    }))
    .sort((a, b) => b.wastedBytes - a.wastedBytes);
}
