import { globalOwner } from '../realm.ts';
import { attempt } from './faults.ts';
import { ownValue } from './labels.ts';
import type { Method, Patcher } from './patcher.ts';

interface Origin {
  url: string;
  isFlipped?: boolean;
  isPremultiplied?: boolean;
}

/** By blob and by bitmap. Neither can be asked where it came from, and GL's unpack flags don't apply to a bitmap. */
export const origins = new WeakMap<object, Origin>();

/** The page gets the derived promise, so a rejection is still the page's to handle, or not. */
function noting(originOf: (receiver: unknown, args: unknown[]) => Origin): (native: Method) => Method {
  return (native) =>
    ({
      wrapper(this: unknown, ...args: unknown[]): Promise<object> {
        return (native.apply(this, args) as Promise<object>).then((result) => {
          attempt(() => origins.set(result, originOf(this, args)));
          return result;
        });
      },
    }).wrapper;
}

export function watchBitmapOrigins(patcher: Patcher): void {
  patcher.patch(
    Response.prototype,
    'blob',
    noting((response) => ({ url: (response as Response).url })),
  );
  patcher.patch(
    globalOwner('createImageBitmap'),
    'createImageBitmap',
    noting((_window, args) => {
      const source = args[0] as Partial<HTMLImageElement>;
      const isCropped = args.length > 2;
      const options = args[isCropped ? 5 : 1];
      return {
        url: isCropped ? '' : (origins.get(source)?.url ?? source.currentSrc ?? ''),
        isFlipped: ownValue(options, 'imageOrientation') === 'flipY',
        isPremultiplied: ownValue(options, 'premultiplyAlpha') !== 'none',
      };
    }),
  );
}
