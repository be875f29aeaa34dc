import type { CallKind } from '../../../capture/schema.ts';
import type { ContextRecorder } from '../context.ts';
import { integer, TEXTURE_3D } from '../gl-enums.ts';
import { imageBytes } from '../image-bytes.ts';
import { shortUrl } from '../journal.ts';
import { faceCountOf, faceOf, storageKind } from '../resources.ts';
import type { ImageShape, TextureShadow } from '../texture-shadow.ts';
import type { CallDetails, CallTiming } from '../timed-calls.ts';
import { after, type MethodTable, timed, type Wrap } from '../wrappers.ts';

const SOURCE_NAMES: Record<string, string> = {
  '[object HTMLImageElement]': 'image',
  '[object HTMLVideoElement]': 'video',
  '[object VideoFrame]': 'video',
  '[object HTMLCanvasElement]': 'canvas',
  '[object OffscreenCanvas]': 'canvas',
  '[object ImageBitmap]': 'bitmap',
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

/** Applies a change of storage, and says whether it was a first allocation or a resize. */
function redefine(
  context: ContextRecorder,
  texture: TextureShadow | undefined,
  change: (texture: TextureShadow) => void,
): CallKind {
  if (!texture) return 'allocate';
  const { bytes, shape } = texture;
  change(texture);
  if (texture.bytes !== bytes || texture.shape.width !== shape.width) {
    context.counters.bytesAdded += texture.bytes - bytes || 0;
    context.journal.noteChange(texture);
  }
  context.state.refreshTarget();
  return storageKind(shape.width * shape.height, texture.shape.width * texture.shape.height);
}

/** `overloads` maps the least number of arguments to their positions, longest first. */
function imageWrite(isDefinition: boolean, overloads: [number, Overload][]): Wrap {
  return timed((context, args, timing) => {
    const at = overloads.find(([argumentCount]) => args.length >= argumentCount)![1];
    const target = integer(args[0]);
    const shape = shapeOf(args, at);
    const texture = context.resources.boundTexture(target);
    const bytes = imageBytes(shape.format, shape.type, shape.width, shape.height) * shape.depth || 0;
    const kind = isDefinition
      ? redefine(context, texture, (shadow) => shadow.setImage(faceOf(target), integer(args[1]), shape))
      : 'allocate';
    const pixels = args[at.pixels ?? -1];
    if (pixels === null || pixels === undefined) return record(context, kind, timing, texture, { bytes });

    const source = SOURCE_NAMES[Object.prototype.toString.call(pixels)] ?? 'data';
    const url = source === 'data' ? '' : shortUrl((pixels as PixelSource).currentSrc ?? '');
    if (texture && url && url !== texture.url) {
      texture.url = url;
      context.journal.noteChange(texture);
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
  return timed((context, args, timing) => {
    const target = integer(args[0]);
    const texture = context.resources.boundTexture(target);
    const kind = redefine(context, texture, (shadow) =>
      shadow.setStorage(faceCountOf(target), integer(args[1]), shapeOf(args, at), target === TEXTURE_3D),
    );
    record(context, kind, timing, texture, { bytes: texture?.bytes });
  });
}

function renderbufferStorage(hasSamples: boolean): Wrap {
  return timed((context, args, timing) => {
    const [samples = 0, format = 0, width = 0, height = 0] = [
      ...(hasSamples ? [] : [0]),
      ...args.slice(1).map(integer),
    ];
    const previousBytes = context.resources.sizeRenderbuffer(samples, format, width, height);
    const bytes = context.resources.boundRenderbuffer?.bytes ?? 0;
    context.counters.bytesAdded += bytes - previousBytes;
    context.state.refreshTarget();
    record(context, storageKind(previousBytes, bytes), timing, undefined, { bytes });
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
  renderbufferStorage: renderbufferStorage(false),
  renderbufferStorageMultisample: renderbufferStorage(true),

  generateMipmap: timed((context, args, timing) => {
    const target = integer(args[0]);
    const texture = context.resources.boundTexture(target);
    redefine(context, texture, (shadow) => shadow.generateLevels(faceCountOf(target), target === TEXTURE_3D));
    record(context, 'allocate', timing, texture, {});
  }),

  'texParameteri texParameterf': after(({ resources }, target, name, value) =>
    resources.boundTexture(integer(target))?.setSampling(integer(name), integer(value)),
  ),

  deleteTexture: after((context, object) => {
    const texture = context.resources.texture(object);
    if (!texture || texture.isDeleted) return;
    texture.isDeleted = true;
    context.counters.bytesAdded -= texture.bytes || 0;
    context.journal.noteChange(texture);
  }),
  deleteRenderbuffer: after((context, object) => {
    const renderbuffer = context.resources.renderbuffer(object);
    if (!renderbuffer) return;
    context.counters.bytesAdded -= renderbuffer.bytes;
    renderbuffer.bytes = 0;
  }),
};
