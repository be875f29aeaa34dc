import type { CallKind } from '../../../capture/schema.ts';
import { isCompressedFormat } from '../../../capture/formats.ts';
import type { ContextRecorder } from '../context.ts';
import { origins } from '../bitmap-origins.ts';
import * as GL from '../gl-enums.ts';
import { integer, isObject } from '../gl-enums.ts';
import { imageBytes } from '../image-bytes.ts';
import { shortUrl } from '../journal.ts';
import { bindingOfImage, faceCountOf, faceOf, storageKind } from '../resources.ts';
import type { ImageShape, TextureShadow } from '../texture-shadow.ts';
import type { CallDetails, CallTiming } from '../timed-calls.ts';
import * as valid from '../valid-images.ts';
import { after, around, type MethodTable, timed, type Wrap } from '../wrappers.ts';

const SOURCE_NAMES: Record<string, string> = {
  '[object HTMLImageElement]': 'image',
  '[object HTMLVideoElement]': 'video',
  '[object VideoFrame]': 'video',
  '[object HTMLCanvasElement]': 'canvas',
  '[object OffscreenCanvas]': 'canvas',
  '[object ImageBitmap]': 'bitmap',
  '[object ImageData]': 'data',
};

/** Nothing smaller comes near a limit: WebGL 2 guarantees 2048, and 256 for a 3D texture. */
const LARGE_SIDE = 1024;
const LARGE_VOLUME_SIDE = 128;
const ALIGNMENTS = [1, 2, 4, 8];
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
  border?: number;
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

/** What the texture that a call names must be bound as. Undefined for a target that the call doesn't take. */
function bindingOf(target: number, at: Overload): number | undefined {
  if (at.depth === undefined) return bindingOfImage(target);
  return target === GL.TEXTURE_3D || target === GL.TEXTURE_2D_ARRAY ? target : undefined;
}

/** Is there an object among the call's first `count` arguments, which are numbers? */
function isUnreadable(args: unknown[], count: number): boolean {
  return args.some((argument, index) => index < count && isObject(argument));
}

/** Where a call has a size, WebGL 2 converts an object that is no kind of pixels to an offset. */
function isUnreadableOffset(args: unknown[], at: Overload): boolean {
  const pixels = args[at.pixels ?? -1];
  if (at.width === undefined || !isObject(pixels) || ArrayBuffer.isView(pixels)) return false;
  return !(Object.prototype.toString.call(pixels) in SOURCE_NAMES);
}

function forgetSizes({ resources }: ContextRecorder, target: unknown): void {
  const textures = isObject(target) ? resources.boundTextures() : [resources.boundTexture(integer(target))];
  for (const texture of textures) texture?.forgetSize();
}

function isDefinable(context: ContextRecorder, args: unknown[], at: Overload, shape: ImageShape): boolean {
  const binding = bindingOf(integer(args[0]), at);
  if (binding === undefined || integer(args[at.border ?? -1]) !== 0) return false;
  if (!valid.isImageSize(context, binding, integer(args[1]), shape)) return false;
  // A copy takes its pixels from the framebuffer.
  if (at.pixels === undefined) return true;
  if (at.type === undefined) return isCompressedFormat(shape.format);
  const [transferFormat, pixels] = [integer(args[at.type - 1]), args[at.pixels]];
  if (!valid.areFormatsMatched(context, shape, transferFormat)) return false;
  // An offset needs an unpack buffer, and anything else needs there to be none.
  const isOffset = pixels !== null && pixels !== undefined && !isObject(pixels);
  if (isOffset !== Boolean(context.buffers.bound(GL.PIXEL_UNPACK_BUFFER))) return false;
  if (!ArrayBuffer.isView(pixels)) return true;
  const { unpackAlignment, isUnpackFlipped, isUnpackPremultiplied } = context.resources;
  if (at.depth !== undefined && (isUnpackFlipped || isUnpackPremultiplied)) return false;
  return valid.holdsImage(pixels, shape, transferFormat, context.isPreexisting ? 1 : unpackAlignment);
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

function sizeLimit(context: ContextRecorder, target: number): number | undefined {
  return (context.ask(SIZE_LIMITS[target] ?? GL.MAX_TEXTURE_SIZE) as number | null) ?? undefined;
}

/** A timed call whose hook can apply a change of storage, and hear whether it was a first allocation or a resize. */
function defining(
  hook: (context: ContextRecorder, args: unknown[], timing: CallTiming, redefine: Redefine) => void,
): Wrap {
  return timed((context, args, timing) =>
    hook(context, args, timing, (texture, next, change) => {
      if (!texture || texture.isDeleted) return 'allocate';
      const { bytes, shape } = texture;
      const target = (texture.target ||= texture.boundAs ?? 0);
      if (
        next &&
        Math.max(next.width, next.height) > (target === GL.TEXTURE_3D ? LARGE_VOLUME_SIDE : LARGE_SIDE)
      )
        texture.sizeLimit ??= sizeLimit(context, target);
      change(texture);
      context.counters.bytesAdded += texture.bytes - bytes || 0;
      context.state.refreshTarget();
      return target === GL.RENDERBUFFER
        ? storageKind(bytes || 0, texture.bytes || 0)
        : storageKind(shape.width * shape.height, texture.shape.width * texture.shape.height);
    }),
  );
}

/** `overloads` maps the least number of arguments to their positions, longest first. */
function imageWrite(isDefinition: boolean, overloads: [number, Overload][]): Wrap {
  return defining((context, args, timing, redefine) => {
    const at = overloads.find(([argumentCount]) => args.length >= argumentCount)![1];
    const target = integer(args[0]);
    const shape = shapeOf(args, at);
    const texture = context.resources.boundTexture(target);
    const bytes = imageBytes(shape.format, shape.type, shape.width, shape.height) * shape.depth || 0;
    const isKnown = !isUnreadable(args, at.pixels ?? at.border! + 1) && !isUnreadableOffset(args, at);
    if (isDefinition && !isKnown) forgetSizes(context, args[0]);
    const kind =
      isDefinition && isKnown && isDefinable(context, args, at, shape)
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
    const levelCount = integer(args[1]);
    const isTarget =
      at.depth === undefined
        ? target === GL.TEXTURE_2D || target === GL.TEXTURE_CUBE_MAP
        : bindingOf(target, at);
    const isKnown = !isUnreadable(args, (at.depth ?? at.width! + 1) + 1);
    if (!isKnown) forgetSizes(context, args[0]);
    const isTaken =
      isKnown &&
      isTarget &&
      valid.isImageSize(context, target, 0, shape) &&
      valid.isStorage(target, levelCount, shape);
    const kind = redefine(isTaken ? texture : undefined, shape, (shadow) =>
      shadow.setStorage(faceCountOf(target), levelCount, shape, target === GL.TEXTURE_3D),
    );
    record(context, kind, timing, texture, { bytes: texture?.bytes });
  });
}

function renderbufferStorage(at: Overload): Wrap {
  return defining((context, args, timing, redefine) => {
    const renderbuffer = context.resources.boundRenderbuffer;
    const shape = shapeOf(args, at);
    const isKnown = !isUnreadable(args, at.width! + 2);
    if (!isKnown) renderbuffer?.forgetSize();
    const isTaken =
      isKnown && integer(args[0]) === GL.RENDERBUFFER && valid.isRenderable(context, shape.format);
    const kind = redefine(isTaken ? renderbuffer : undefined, shape, (shadow) => {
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
    const shadow = context.resources[kind](object);
    if (shadow) shadow.stackId = context.journal.stackId();
    return object;
  });
}

const deletion = after(({ resources, counters, state }, object) => {
  const shadow = resources.knownImage(object);
  if (!shadow || shadow.isDeleted) return;
  counters.bytesAdded -= shadow.bytes || 0;
  resources.deleteTexture(shadow);
  state.detach(shadow);
});

export const textureMethods: MethodTable = {
  texImage2D: imageWrite(true, [
    [9, { format: 2, width: 3, border: 5, type: 7, pixels: 8 }],
    [6, { format: 2, type: 4, pixels: 5 }],
  ]),
  texSubImage2D: imageWrite(false, [
    [9, { width: 4, format: 6, type: 7, pixels: 8 }],
    [7, { format: 4, type: 5, pixels: 6 }],
  ]),
  texImage3D: imageWrite(true, [[0, { format: 2, width: 3, depth: 5, border: 6, type: 8, pixels: 9 }]]),
  texSubImage3D: imageWrite(false, [[0, { width: 5, depth: 7, format: 8, type: 9, pixels: 10 }]]),
  compressedTexImage2D: imageWrite(true, [[0, { format: 2, width: 3, border: 5, pixels: 6 }]]),
  compressedTexSubImage2D: imageWrite(false, [[0, { width: 4, format: 6, pixels: 7 }]]),
  compressedTexImage3D: imageWrite(true, [[0, { format: 2, width: 3, depth: 5, border: 6, pixels: 7 }]]),
  compressedTexSubImage3D: imageWrite(false, [[0, { width: 5, depth: 7, format: 8, pixels: 9 }]]),
  copyTexImage2D: imageWrite(true, [[0, { format: 2, width: 5, border: 7 }]]),
  texStorage2D: storage({ format: 2, width: 3 }),
  texStorage3D: storage({ format: 2, width: 3, depth: 5 }),
  renderbufferStorage: renderbufferStorage({ format: 1, width: 2 }),
  'renderbufferStorageMultisample renderbufferStorageMultisampleEXT': renderbufferStorage({
    format: 2,
    width: 3,
  }),

  generateMipmap: defining((context, args, timing, redefine) => {
    const target = integer(args[0]);
    const texture = context.resources.boundTexture(target);
    if (texture?.boundAs === target && valid.hasMipChain(context, texture.shape))
      redefine(texture, undefined, (shadow) =>
        shadow.generateLevels(faceCountOf(target), target === GL.TEXTURE_3D),
      );
    record(context, 'allocate', timing, texture, {});
  }),

  'texParameteri texParameterf': after(({ resources }, target, name, value) =>
    resources.boundTexture(integer(target))?.setSampling(integer(name), integer(value)),
  ),

  pixelStorei: after((context, nameArgument, valueArgument) => {
    const { resources } = context;
    const [name, value] = [integer(nameArgument), integer(valueArgument)];
    if (isObject(nameArgument) || isObject(valueArgument)) {
      resources.isUnpackFlipped = Boolean(context.ask(GL.UNPACK_FLIP_Y_WEBGL));
      resources.isUnpackPremultiplied = Boolean(context.ask(GL.UNPACK_PREMULTIPLY_ALPHA_WEBGL));
      resources.unpackAlignment = Number(context.ask(GL.UNPACK_ALIGNMENT)) || 1;
      resources.hasDefaultPacking = false;
    } else if (name === GL.UNPACK_FLIP_Y_WEBGL) resources.isUnpackFlipped = value !== 0;
    else if (name === GL.UNPACK_PREMULTIPLY_ALPHA_WEBGL) resources.isUnpackPremultiplied = value !== 0;
    else if (name === GL.UNPACK_ALIGNMENT && ALIGNMENTS.includes(value)) resources.unpackAlignment = value;
    else if (GL.PACK_PARAMETERS.includes(name) && value !== GL.defaultPacking(name))
      resources.hasDefaultPacking = false;
  }),

  createTexture: creation('texture'),
  createRenderbuffer: creation('renderbuffer'),
  'deleteTexture deleteRenderbuffer': deletion,
};
