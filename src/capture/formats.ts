/** Names of internal formats, from OpenGL ES 3.0 and the WebGL extension registry. */

/** The first enum of a run, then the names of it and of those that follow. */
type Run = readonly [first: number, names: string];

const ASTC_BLOCKS = '4x4 5x4 5x5 6x5 6x6 8x5 8x6 8x8 10x5 10x6 10x8 10x10 12x10 12x12';

const UNSIZED: readonly Run[] = [
  [0x1902, 'DEPTH_COMPONENT'],
  [0x1906, 'ALPHA RGB RGBA LUMINANCE LUMINANCE_ALPHA'],
  [0x84f9, 'DEPTH_STENCIL'],
  [0x8c40, 'SRGB'],
  [0x8c42, 'SRGB_ALPHA'],
];

const SIZED: readonly Run[] = [
  [0x8051, 'RGB8'],
  [0x8054, 'RGB16'],
  [0x8056, 'RGBA4 RGB5_A1 RGBA8 RGB10_A2'],
  [0x805b, 'RGBA16'],
  [0x81a5, 'DEPTH_COMPONENT16 DEPTH_COMPONENT24'],
  [0x8229, 'R8 R16 RG8 RG16 R16F R32F RG16F RG32F R8I R8UI R16I R16UI R32I R32UI'],
  [0x8237, 'RG8I RG8UI RG16I RG16UI RG32I RG32UI'],
  [0x8814, 'RGBA32F RGB32F'],
  [0x881a, 'RGBA16F RGB16F'],
  [0x88f0, 'DEPTH24_STENCIL8'],
  [0x8c3a, 'R11F_G11F_B10F'],
  [0x8c3d, 'RGB9_E5'],
  [0x8c41, 'SRGB8'],
  [0x8c43, 'SRGB8_ALPHA8'],
  [0x8cac, 'DEPTH_COMPONENT32F DEPTH32F_STENCIL8'],
  [0x8d48, 'STENCIL_INDEX8'],
  [0x8d62, 'RGB565'],
  [0x8d70, 'RGBA32UI RGB32UI'],
  [0x8d76, 'RGBA16UI RGB16UI'],
  [0x8d7c, 'RGBA8UI RGB8UI'],
  [0x8d82, 'RGBA32I RGB32I'],
  [0x8d88, 'RGBA16I RGB16I'],
  [0x8d8e, 'RGBA8I RGB8I'],
  [0x8f94, 'R8_SNORM RG8_SNORM RGB8_SNORM RGBA8_SNORM R16_SNORM RG16_SNORM RGB16_SNORM RGBA16_SNORM'],
  [0x906f, 'RGB10_A2UI'],
];

const COMPRESSED: readonly Run[] = [
  [0x83f0, 'RGB_DXT1 RGBA_DXT1 RGBA_DXT3 RGBA_DXT5'],
  [0x8c00, 'RGB_PVRTC_4BPP RGB_PVRTC_2BPP RGBA_PVRTC_4BPP RGBA_PVRTC_2BPP'],
  [0x8c4c, 'SRGB_DXT1 SRGB_ALPHA_DXT1 SRGB_ALPHA_DXT3 SRGB_ALPHA_DXT5'],
  [0x8d64, 'RGB_ETC1'],
  [0x8dbb, 'RED_RGTC1 SIGNED_RED_RGTC1 RG_RGTC2 SIGNED_RG_RGTC2'],
  [0x8e8c, 'RGBA_BPTC SRGB_ALPHA_BPTC RGB_BPTC_SIGNED_FLOAT RGB_BPTC_UNSIGNED_FLOAT'],
  [0x9270, 'R11_EAC SIGNED_R11_EAC RG11_EAC SIGNED_RG11_EAC RGB8_ETC2 SRGB8_ETC2'],
  [0x9276, 'RGB8_A1_ETC2 SRGB8_A1_ETC2 RGBA8_ETC2 SRGB8_ALPHA8_ETC2'],
  [0x93b0, ASTC_BLOCKS.replace(/\S+/g, 'RGBA_ASTC_$&')],
  [0x93d0, ASTC_BLOCKS.replace(/\S+/g, 'SRGB8_ALPHA8_ASTC_$&')],
];

/** What each type adds to the name of an unsized format. Plain bytes add nothing. */
const TYPE_NAMES: Record<number, string> = {
  0x1403: '16-bit',
  0x1405: '32-bit',
  0x1406: 'float',
  0x140b: 'half float',
  0x8d61: 'half float',
  0x8033: '4444',
  0x8034: '5551',
  0x8363: '565',
};

function byEnum(runs: readonly Run[]): Map<number, string> {
  return new Map(
    runs.flatMap(([first, names]) => names.split(' ').map((name, step) => [first + step, name])),
  );
}

const unsizedNames = byEnum(UNSIZED);
const sizedNames = byEnum(SIZED);
const compressedNames = byEnum(COMPRESSED);

export function isCompressedFormat(format: number): boolean {
  return compressedNames.has(format);
}

/** Such as `RGBA8`, `RGBA half float` or `RGBA_DXT5`. Empty before it has one. */
export function formatName({ format, texelType }: { format: number; texelType: number }): string {
  const unsized = unsizedNames.get(format);
  if (unsized) return TYPE_NAMES[texelType] ? `${unsized} ${TYPE_NAMES[texelType]}` : unsized;
  return sizedNames.get(format) ?? compressedNames.get(format) ?? (format ? `0x${format.toString(16)}` : '');
}
