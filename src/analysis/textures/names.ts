import { type Texture, TextureTarget } from '../../capture/texture.ts';
import { fileName } from '../call-site.ts';
import { formatBytes } from '../wording.ts';

/** The app's name for it, or else its file's, or else its number. */
export function textureName({ name, url, number, target, isRenderTarget, source }: Texture): string {
  if (name) return name;
  // Neither kind of URL says which image it is.
  if (url && !/^(?:blob|data):/.test(url)) return fileName(url);
  if (target === TextureTarget.renderbuffer) return `Renderbuffer ${number}`;
  return `${isRenderTarget && !source ? 'Render target' : 'Texture'} ${number}`;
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
