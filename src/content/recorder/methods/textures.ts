import type { CallKind } from '../../../capture/schema.ts';
import type { ContextRecorder } from '../context.ts';
import { origins } from '../bitmap-origins.ts';
import * as GL from '../gl-enums.ts';
import { integer } from '../gl-enums.ts';
import { imageBytes } from '../image-bytes.ts';
import { shortUrl } from '../journal.ts';
import type { Patcher } from '../patcher.ts';
import { bindingOf, faceCountOf, faceOf, storageKind } from '../resources.ts';
import type { ImageShape, TextureShadow } from '../texture-shadow.ts';
import type { CallDetails, CallTiming } from '../timed-calls.ts';
import { after, around, type MethodTable, timed, type Wrap } from '../wrappers.ts';

const SOURCE_NAMES: Record<string, string> = {
  '[object HTMLImageElement]': 'image',
  '[object HTMLVideoElement]': 'video',
  '[object VideoFrame]': 'video',
  '[object HTMLCanvasElement]': 'canvas',
  '[object OffscreenCanvas]': 'canvas',
  '[object ImageBitmap]': 'bitmap',
};

/** Nothing smaller comes near a limit: WebGL 2 guarantees 2048, and 256 for a 3D texture. */
const LARGE_SIDE = 1024;
const LARGE_VOLUME_SIDE = 128;
const SIZE_LIMITS: Record<number, number> = {
  [GL.TEXTURE_CUBE_MAP]: GL.MAX_CUBE_MAP_TEXTURE_SIZE,
  [GL.TEXTURE_3D]: GL.MAX_3D_TEXTURE_SIZE,
  [GL.RENDERBUFFER]: GL.MAX_RENDERBUFFER_SIZE,
};

type PixelSource = Partial<
  HTMLImageElement & Pick<HTMLVideoElement, 'videoWidth' | 'videoHeight'> & Omit<VideoFrame, 'close'>
>;

/** Where a call's arguments stand. A call with no size takes it from its source. */
interface Overload {
  format: number;
  type?: number;
  width?: number;
  depth?: number;
  pixels?: number;
}

function shapeOf(args: unknown[], at: Overload): ImageShape {
  const source = args[at.pixels ?? -1] as PixelSource;
  const hasSize = at.width !== undefined;
  return {
    format: integer(args[at.format]),
    type: integer(args[at.type ?? -1]),
    width: integer(
      hasSize
        ? args[at.width!]
        : source.videoWidth || source.naturalWidth || source.displayWidth || source.width,
    ),
    height: integer(
      hasSize
        ? args[at.width! + 1]
        : source.videoHeight || source.naturalHeight || source.displayHeight || source.height,
    ),
    depth: at.depth === undefined ? 1 : integer(args[at.depth]),
  };
}

function record(
  context: ContextRecorder,
  kind: CallKind,
  timing: CallTiming,
  texture: TextureShadow | undefined,
  details: CallDetails,
): void {
  context.counters[kind === 'resize' ? 'resizeMs' : 'uploadMs'] += timing.durationMs;
  context.timedCalls.record(kind, timing, { ...details, textureId: texture?.id }, texture?.tallies);
}

type Redefine = (
  texture: TextureShadow | undefined,
  shape: ImageShape | undefined,
  change: (texture: TextureShadow) => void,
) => CallKind;

/** The browser answers this without the GPU. */
function sizeLimit(patcher: Patcher, { gl }: ContextRecorder, target: number): number | undefined {
  const { getParameter } = patcher.unwrapped(gl, ['getParameter']);
  return (getParameter(SIZE_LIMITS[target] ?? GL.MAX_TEXTURE_SIZE) as number | null) ?? undefined;
}

/** A timed call whose hook can apply a change of storage, and hear whether it was a first allocation or a resize. */
function defining(
  hook: (context: ContextRecorder, args: unknown[], timing: CallTiming, redefine: Redefine) => void,
): Wrap {
  return (native, contexts, method) =>
    timed((context, args, timing) =>
      hook(context, args, timing, (texture, next, change) => {
        if (!texture || texture.isDeleted) return 'allocate';
        const { bytes, shape } = texture;
        const target = (texture.target ||= bindingOf(integer(args[0])));
        if (
          next &&
          Math.max(next.width, next.height) > (target === GL.TEXTURE_3D ? LARGE_VOLUME_SIDE : LARGE_SIDE)
        )
          texture.sizeLimit ??= sizeLimit(contexts.services.patcher, context, target);
        change(texture);
        context.counters.bytesAdded += texture.bytes - bytes || 0;
        context.state.refreshTarget();
        return target === GL.RENDERBUFFER
          ? storageKind(bytes || 0, texture.bytes || 0)
          : storageKind(shape.width * shape.height, texture.shape.width * texture.shape.height);
      }),
    )(native, contexts, method);
}

/** `overloads` maps the least number of arguments to their positions, longest first. */
function imageWrite(isDefinition: boolean, overloads: [number, Overload][]): Wrap {
  return defining((context, args, timing, redefine) => {
    const at = overloads.find(([argumentCount]) => args.length >= argumentCount)![1];
    const target = integer(args[0]);
    const shape = shapeOf(args, at);
    const texture = context.resources.boundTexture(target);
    const bytes = imageBytes(shape.format, shape.type, shape.width, shape.height) * shape.depth || 0;
    const kind = isDefinition
      ? redefine(texture, shape, (shadow) => shadow.setImage(faceOf(target), integer(args[1]), shape))
      : 'allocate';
    const pixels = args[at.pixels ?? -1];
    if (texture) texture.writes++;
    if (pixels === null || pixels === undefined) return record(context, kind, timing, texture, { bytes });

    const source = SOURCE_NAMES[Object.prototype.toString.call(pixels)] ?? 'data';
    const origin = source === 'bitmap' ? origins.get(pixels) : undefined;
    const url = source === 'data' ? '' : shortUrl(origin?.url ?? (pixels as PixelSource).currentSrc ?? '');
    if (texture && integer(args[1]) === 0) {
      const { isUnpackFlipped, isUnpackPremultiplied } = context.resources;
      // A bitmap that was made out of sight, as in a worker, most likely has the defaults.
      texture.isFlipped = source === 'bitmap' ? Boolean(origin?.isFlipped) : isUnpackFlipped;
      texture.isPremultiplied =
        source === 'bitmap' ? (origin?.isPremultiplied ?? true) : isUnpackPremultiplied;
      // An image that is one of many in a sheet doesn't name the sheet.
      const wholeUrl =
        shape.width === texture.shape.width && shape.height === texture.shape.height ? url : '';
      if (wholeUrl !== texture.url || source !== texture.source) texture.noteChange();
      texture.url = wholeUrl;
      texture.source = source;
    }
    context.countUpload(bytes);
    record(context, 'upload', timing, texture, {
      bytes,
      source,
      url,
      imageSize: [shape.width, shape.height],
    });
  });
}

function storage(at: Overload): Wrap {
  return defining((context, args, timing, redefine) => {
    const target = integer(args[0]);
    const texture = context.resources.boundTexture(target);
    const shape = shapeOf(args, at);
    const kind = redefine(texture, shape, (shadow) =>
      shadow.setStorage(faceCountOf(target), integer(args[1]), shape, target === GL.TEXTURE_3D),
    );
    record(context, kind, timing, texture, { bytes: texture?.bytes });
  });
}

function renderbufferStorage(at: Overload): Wrap {
  return defining((context, args, timing, redefine) => {
    const renderbuffer = context.resources.boundRenderbuffer;
    const shape = shapeOf(args, at);
    const kind = redefine(renderbuffer, shape, (shadow) => {
      shadow.samples = at.format > 1 ? Math.max(0, integer(args[1])) : 0;
      shadow.setImage(0, 0, shape);
    });
    record(context, kind, timing, undefined, { bytes: renderbuffer?.bytes });
  });
}

function creation(kind: 'texture' | 'renderbuffer'): Wrap {
  return around((context, _args, call) => {
    const object = call();
    context.counters.objectsCreated++;
    try {
      const shadow = context.resources[kind](object);
      if (shadow) shadow.stackId = context.journal.stackId();
    } catch {}
    return object;
  });
}

function deletion(kind: 'texture' | 'renderbuffer'): Wrap {
  return after(({ resources, counters }, object) => {
    const shadow = resources[kind](object);
    if (!shadow || shadow.isDeleted) return;
    counters.bytesAdded -= shadow.bytes || 0;
    resources.deleteTexture(shadow);
  });
}

export const textureMethods: MethodTable = {
  texImage2D: imageWrite(true, [
    [9, { format: 2, width: 3, type: 7, pixels: 8 }],
    [6, { format: 2, type: 4, pixels: 5 }],
  ]),
  texSubImage2D: imageWrite(false, [
    [9, { width: 4, format: 6, type: 7, pixels: 8 }],
    [7, { format: 4, type: 5, pixels: 6 }],
  ]),
  texImage3D: imageWrite(true, [[0, { format: 2, width: 3, depth: 5, type: 8, pixels: 9 }]]),
  texSubImage3D: imageWrite(false, [[0, { width: 5, depth: 7, format: 8, type: 9, pixels: 10 }]]),
  compressedTexImage2D: imageWrite(true, [[0, { format: 2, width: 3, pixels: 6 }]]),
  compressedTexSubImage2D: imageWrite(false, [[0, { width: 4, format: 6, pixels: 7 }]]),
  compressedTexImage3D: imageWrite(true, [[0, { format: 2, width: 3, depth: 5, pixels: 7 }]]),
  compressedTexSubImage3D: imageWrite(false, [[0, { width: 5, depth: 7, format: 8, pixels: 9 }]]),
  copyTexImage2D: imageWrite(true, [[0, { format: 2, width: 5 }]]),
  texStorage2D: storage({ format: 2, width: 3 }),
  texStorage3D: storage({ format: 2, width: 3, depth: 5 }),
  renderbufferStorage: renderbufferStorage({ format: 1, width: 2 }),
  renderbufferStorageMultisample: renderbufferStorage({ format: 2, width: 3 }),

  generateMipmap: defining((context, args, timing, redefine) => {
    const target = integer(args[0]);
    const texture = context.resources.boundTexture(target);
    const { width = 0, height = 0 } = texture?.shape ?? {};
    // WebGL 1 refuses sides that are not powers of two.
    if ('fenceSync' in context.gl || ((width & (width - 1)) | (height & (height - 1))) === 0)
      redefine(texture, undefined, (shadow) =>
        shadow.generateLevels(faceCountOf(target), target === GL.TEXTURE_3D),
      );
    record(context, 'allocate', timing, texture, {});
  }),

  'texParameteri texParameterf': after(({ resources }, target, name, value) =>
    resources.boundTexture(integer(target))?.setSampling(integer(name), integer(value)),
  ),

  pixelStorei: after(({ resources }, name, value) => {
    if (name === GL.UNPACK_FLIP_Y_WEBGL) resources.isUnpackFlipped = integer(value) !== 0;
    else if (name === GL.UNPACK_PREMULTIPLY_ALPHA_WEBGL)
      resources.isUnpackPremultiplied = integer(value) !== 0;
    else if (
      GL.PACK_PARAMETERS.includes(integer(name)) &&
      integer(value) !== GL.defaultPacking(integer(name))
    )
      resources.hasDefaultPacking = false;
  }),

  createTexture: creation('texture'),
  createRenderbuffer: creation('renderbuffer'),
  deleteTexture: deletion('texture'),
  deleteRenderbuffer: deletion('renderbuffer'),
};
