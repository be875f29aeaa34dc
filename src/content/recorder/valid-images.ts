/**
 * Which definitions of a texture or a renderbuffer GL takes, from the format tables of OpenGL ES 3.0 and the
 * extensions. It errs towards taking them. A size over the device's limit passes too, as the capture must show it.
 */
import { formatName, isCompressedFormat } from '../../capture/formats.ts';
import type { ContextRecorder } from './context.ts';
import * as GL from './gl-enums.ts';
import { imageBytes } from './image-bytes.ts';
import type { ImageShape } from './texture-shadow.ts';

const [BYTE, UBYTE, SHORT, USHORT, INT, UINT, FLOAT] = [
  0x1400, 0x1401, 0x1402, 0x1403, 0x1404, 0x1405, 0x1406,
];
const [HALF, HALF_OES] = [0x140b, 0x8d61];
const [PACKED_4444, PACKED_5551, PACKED_565, PACKED_2_10] = [0x8033, 0x8034, 0x8363, 0x8368];
const PACKED_24_8 = 0x84fa;
const [DEPTH_COMPONENT, DEPTH_STENCIL] = [0x1902, 0x84f9];
/** By channels, less one. */
const PLAIN_FORMATS = [0x1903, 0x8227, 0x1907, 0x1908];
const INTEGER_FORMATS = [0x8d94, 0x8228, 0x8d98, 0x8d99];

/** The types that a sized format can be given in, by the first pattern that its name matches. */
const SIZED_TYPES: [RegExp, number[]][] = [
  [/565/, [UBYTE, PACKED_565]],
  [/RGBA4/, [UBYTE, PACKED_4444]],
  [/RGB5_A1/, [UBYTE, PACKED_5551, PACKED_2_10]],
  [/RGB10/, [PACKED_2_10]],
  [/R11F/, [0x8c3b, HALF, FLOAT]],
  [/RGB9/, [0x8c3e, HALF, FLOAT]],
  [/24_STENCIL/, [PACKED_24_8]],
  [/32F_STENCIL/, [0x8dad]],
  [/COMPONENT16/, [USHORT, UINT]],
  [/(24|32UI)$/, [UINT]],
  [/32I$/, [INT]],
  [/32F$/, [FLOAT]],
  [/16F$/, [HALF, FLOAT]],
  [/16(UI)?$/, [USHORT]],
  [/16(I|_SNORM)$/, [SHORT]],
  [/8(UI)?$/, [UBYTE]],
  [/8(I|_SNORM)$/, [BYTE]],
];

/** The arrays that each type's texels may come in. A type that isn't listed takes a `Uint32Array`. */
const ARRAYS: [RegExp, number[]][] = [
  [/^Int8/, [BYTE]],
  [/^Uint8/, [UBYTE]],
  [/^Int16/, [SHORT]],
  [/^(Uint|Float)16/, [USHORT, HALF, HALF_OES, PACKED_4444, PACKED_5551, PACKED_565]],
  [/^Int32/, [INT]],
  [/^Float32/, [FLOAT]],
];

const NORM16 = /^RG?B?A?16(_SNORM)?$/;

const nameOf = (format: number): string => formatName({ format, texelType: 0 });
const isSized = (name: string): boolean => /^[A-Z].*\d/.test(name);
const isPowerOfTwo = (side: number): boolean => (side & (side - 1)) === 0;

function transferFormatOf(name: string): number {
  if (name.startsWith('DEPTH')) return name.includes('STENCIL') ? DEPTH_STENCIL : DEPTH_COMPONENT;
  const lastChannel = ['R', 'G', 'B', 'A'].findLastIndex((channel) => name.includes(channel));
  return (name.endsWith('I') ? INTEGER_FORMATS : PLAIN_FORMATS)[lastChannel]!;
}

function isUnsizedType(context: ContextRecorder, name: string, type: number): boolean {
  const offers = (extension: string): boolean => !context.isWebGl2 && context.mayUse(extension);
  if (name === 'DEPTH_STENCIL') return type === PACKED_24_8 && offers('WEBGL_depth_texture');
  if (name === 'DEPTH_COMPONENT') return (type === USHORT || type === UINT) && offers('WEBGL_depth_texture');
  if (name.startsWith('SRGB')) return type === UBYTE && offers('EXT_sRGB');
  if (type === FLOAT) return offers('OES_texture_float');
  if (type === HALF_OES) return offers('OES_texture_half_float');
  if (type === PACKED_4444 || type === PACKED_5551) return name === 'RGBA';
  return type === UBYTE || (type === PACKED_565 && name === 'RGB');
}

/** `transferFormat` is the one that the pixels come in. */
export function areFormatsMatched(
  context: ContextRecorder,
  { format, type }: ImageShape,
  transferFormat: number,
): boolean {
  const name = nameOf(format);
  if (!/^[A-Z]/.test(name) || isCompressedFormat(format)) return false;
  if (!isSized(name)) return transferFormat === format && isUnsizedType(context, name, type);
  const types = SIZED_TYPES.find(([pattern]) => pattern.test(name))?.[1] ?? [];
  if (NORM16.test(name) && !context.mayUse('EXT_texture_norm16')) return false;
  return context.isWebGl2 && transferFormat === transferFormatOf(name) && types.includes(type);
}

/** Is the array of the right kind, and long enough? Row lengths and skips only ask for more, and are left out. */
export function holdsImage(
  pixels: ArrayBufferView,
  shape: ImageShape,
  transferFormat: number,
  alignment: number,
): boolean {
  const { type, width, height, depth } = shape;
  const pattern = ARRAYS.find(([, types]) => types.includes(type))?.[0] ?? /^Uint32/;
  if (!pattern.test(Object.prototype.toString.call(pixels).slice('[object '.length))) return false;
  const rowBytes = imageBytes(transferFormat, type, width, 1);
  const rows = height * depth;
  const neededBytes = rows === 0 ? 0 : Math.ceil(rowBytes / alignment) * alignment * (rows - 1) + rowBytes;
  return !(pixels.byteLength < neededBytes);
}

/** `binding` is what the texture is bound as. */
export function isImageSize(
  context: ContextRecorder,
  binding: number,
  level: number,
  { width, height }: ImageShape,
): boolean {
  if (binding === GL.TEXTURE_CUBE_MAP && width !== height) return false;
  return level === 0 || context.isWebGl2 || (isPowerOfTwo(width) && isPowerOfTwo(height));
}

export function isDepthFormat(format: number): boolean {
  return nameOf(format).startsWith('DEPTH');
}

export function isStorage(
  binding: number,
  levelCount: number,
  { format, width, height, depth }: ImageShape,
): boolean {
  const longestSide = Math.max(width, height, binding === GL.TEXTURE_3D ? depth : 1);
  if (Math.min(levelCount, width, height, depth) < 1 || 2 ** (levelCount - 1) > longestSide) return false;
  return isSized(nameOf(format));
}

export function hasMipChain(context: ContextRecorder, shape: ImageShape): boolean {
  return (
    isImageSize(context, GL.TEXTURE_2D, 1, shape) &&
    !isCompressedFormat(shape.format) &&
    !isDepthFormat(shape.format)
  );
}

export function isRenderable(context: ContextRecorder, format: number): boolean {
  const name = nameOf(format);
  const offers = (...extensions: string[]): boolean => extensions.some((each) => context.mayUse(each));
  if (format === DEPTH_STENCIL || /^(RGBA4|RGB565|RGB5_A1|DEPTH_COMPONENT16|STENCIL_INDEX8)$/.test(name))
    return true;
  if (name === 'RGB9_E5') return offers('WEBGL_render_shared_exponent');
  // Of the other formats with three channels, few can be drawn to.
  if (/^S?RGB\d/.test(name) && !name.includes('_A') && name !== 'RGB8')
    return (
      name === 'RGB16F' &&
      !context.isWebGl2 &&
      offers('EXT_color_buffer_half_float', 'OES_texture_half_float')
    );
  if (!context.isWebGl2 && !/^(RGBA(16|32)F|SRGB8_ALPHA8)$/.test(name)) return false;
  if (NORM16.test(name) && !offers('EXT_texture_norm16')) return false;
  if (name.endsWith('SNORM')) return offers('EXT_render_snorm');
  // In WebGL 1, an extension for float textures enables the one for float targets.
  if (/^R.*16F$/.test(name))
    return offers('EXT_color_buffer_float', 'EXT_color_buffer_half_float', 'OES_texture_half_float');
  if (/^R.*F$/.test(name))
    return offers('EXT_color_buffer_float', 'WEBGL_color_buffer_float', 'OES_texture_float');
  if (!context.isWebGl2) return offers('EXT_sRGB');
  return isSized(name) && !isCompressedFormat(format);
}
