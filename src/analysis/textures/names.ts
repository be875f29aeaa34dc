import type { Context } from '../../capture/model.ts';
import { type Texture, TextureTarget } from '../../capture/texture.ts';
import { fileName } from '../call-site.ts';
import { rankGroups } from '../statistics.ts';
import { formatBytes } from '../wording.ts';

/** The app's name for it, or else its file's, or else its number. */
export function bareTextureName({ name, url, number, target, isRenderTarget, source }: Texture): string {
  if (name) return name;
  // Neither kind of URL says which image it is.
  if (url && !/^(?:blob|data):/.test(url)) return fileName(url);
  if (target === TextureTarget.renderbuffer) return `Renderbuffer ${number}`;
  return `${isRenderTarget && !source ? 'Render target' : 'Texture'} ${number}`;
}

/** More would be the whole path. */
const MAX_FOLDERS = 3;

/** Such as "ship/diffuse.jpg". */
function nameWithFolders(url: string, folders: number): string {
  return url
    .replace(/[?#].*/s, '')
    .split('/')
    .slice(-1 - folders)
    .join('/');
}

/** The fewest that tell these files apart as well as any number would. */
function foldersNeeded(textures: readonly Texture[]): number {
  const distinct = (folders: number): number =>
    new Set(textures.map(({ url }) => nameWithFolders(url, folders))).size;
  let folders = 0;
  while (distinct(folders) < distinct(MAX_FOLDERS)) folders++;
  return folders;
}

const folderCounts = new WeakMap<Context, { stamp: string; byName: Map<string, number> }>();

/** Textures get their URLs late, so it is found anew as the capture grows. */
function foldersByName(context: Context): Map<string, number> {
  const stamp = `${context.textures.length} ${context.document.frames.length}`;
  if (folderCounts.get(context)?.stamp !== stamp) {
    const files = context.textures.filter(({ url }) => url !== '');
    const groups = rankGroups(
      files,
      ({ url }) => fileName(url),
      () => 0,
    ).filter(({ items }) => items.length > 1);
    folderCounts.set(context, {
      stamp,
      byName: new Map(groups.map(({ key, items }) => [key, foldersNeeded(items)])),
    });
  }
  return folderCounts.get(context)!.byName;
}

/** With its folder, where every model has a `diffuse.jpg`. */
export function textureName(texture: Texture): string {
  const name = bareTextureName(texture);
  const folders = texture.name || !texture.url ? 0 : foldersByName(texture.context).get(name);
  return folders ? nameWithFolders(texture.url, folders) : name;
}

/** Such as "512 × 512", "64 × 64 × 8" or "6 × 128 × 128". */
export function textureSize({ width, height, layers, target }: Texture): string {
  return `${target === TextureTarget.cube ? '6 × ' : ''}${width} × ${height}${layers > 1 ? ` × ${layers}` : ''}`;
}

/** Such as "ship.png (512 × 512 texture, 1.0 MB)". The panel makes a link of the size. */
export function textureSummary(texture: Texture, bytes = texture.bytes): string {
  const { width, height } = texture;
  return `${textureName(texture)} (${width} × ${height} texture${bytes ? `, ${formatBytes(bytes)}` : ''})`;
}

export function formatShare(share: number): string {
  return share > 0 && share < 0.01 ? '<1%' : `${Math.round(share * 100)}%`;
}
