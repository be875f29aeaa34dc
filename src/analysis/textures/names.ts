import { type Texture, TextureTarget } from '../../capture/texture.ts';
import { fileName } from '../call-site.ts';

/** The app's name for it, or else its file's, or else its number. */
export function textureName({ name, url, index, target, isRenderTarget, source }: Texture): string {
  if (name) return name;
  // Neither kind of URL says which image it is.
  if (url && !/^(?:blob|data):/.test(url)) return fileName(url);
  if (target === TextureTarget.renderbuffer) return `Renderbuffer ${index + 1}`;
  return `${isRenderTarget && !source ? 'Render target' : 'Texture'} ${index + 1}`;
}
