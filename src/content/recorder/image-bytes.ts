/** Sizes from the OpenGL ES 3.0 format tables and the WebGL compressed-texture extensions. */

/** Bytes a texel, then the sized internal formats that have them. Drivers may pad RGB to four channels. */
const SIZED_FORMATS: readonly (readonly number[])[] = [
  [1, 0x8229, 0x8f94, 0x8231, 0x8232, 0x8d48],
  [2, 0x822b, 0x8f95, 0x822d, 0x8233, 0x8234, 0x8237, 0x8238, 0x8d62, 0x8056, 0x8057, 0x81a5, 0x822a, 0x8f98],
  [3, 0x8051, 0x8c41, 0x8f96, 0x8d7d, 0x8d8f],
  [4, 0x8058, 0x8c43, 0x8f97, 0x8059, 0x906f, 0x8c3a, 0x8c3d, 0x822f, 0x822e, 0x8235, 0x8236, 0x8239, 0x823a],
  [4, 0x8d7c, 0x8d8e, 0x81a6, 0x8cac, 0x88f0, 0x84f9, 0x822c, 0x8f99],
  [6, 0x881b, 0x8d77, 0x8d89, 0x8054, 0x8f9a],
  [8, 0x881a, 0x8230, 0x823b, 0x823c, 0x8d76, 0x8d88, 0x8cad, 0x805b, 0x8f9b],
  [12, 0x8815, 0x8d71, 0x8d83],
  [16, 0x8814, 0x8d70, 0x8d82],
];

/** Channels, then the unsized formats that have them. */
const UNSIZED_FORMATS: readonly (readonly number[])[] = [
  [1, 0x1906, 0x1909, 0x1903, 0x8d94, 0x1902],
  [2, 0x190a, 0x8227, 0x8228],
  [3, 0x1907, 0x8d98, 0x8c40],
  [4, 0x1908, 0x8d99, 0x8c42],
];

/** Bytes a channel, then the types. */
const CHANNEL_TYPES: readonly (readonly number[])[] = [
  [1, 0x1400, 0x1401],
  [2, 0x1402, 0x1403, 0x140b, 0x8d61],
  [4, 0x1404, 0x1405, 0x1406],
];

/** Bytes a texel, then the types that pack every channel. */
const PACKED_TYPES: readonly (readonly number[])[] = [
  [2, 0x8033, 0x8034, 0x8363],
  [4, 0x8368, 0x8c3b, 0x8c3e, 0x84fa],
  [8, 0x8dad],
];

/** Bytes a 4 × 4 block, then the S3TC, RGTC, BPTC and ETC formats. */
const BLOCK_FORMATS: readonly (readonly number[])[] = [
  [8, 0x83f0, 0x83f1, 0x8c4c, 0x8c4d, 0x8dbb, 0x8dbc, 0x8d64, 0x9270, 0x9271, 0x9274, 0x9275, 0x9276, 0x9277],
  [
    16, 0x83f2, 0x83f3, 0x8c4e, 0x8c4f, 0x8dbd, 0x8dbe, 0x8e8c, 0x8e8d, 0x8e8e, 0x8e8f, 0x9272, 0x9273,
    0x9278, 0x9279,
  ],
];

/** Four formats, of 4 and 2 bits a texel in turn. An image takes at least 2 × 2 blocks of 8 bytes. */
const FIRST_PVRTC_FORMAT = 0x8c00;
const FIRST_ASTC_FORMATS = [0x93b0, 0x93d0];
const ASTC_BLOCK_WIDTHS = [4, 5, 5, 6, 6, 8, 8, 8, 10, 10, 10, 10, 12, 12];
const ASTC_BLOCK_HEIGHTS = [4, 4, 5, 5, 6, 5, 6, 8, 5, 6, 8, 10, 10, 12];
const ASTC_BLOCK_BYTES = 16;

function lookUp(table: readonly (readonly number[])[], glEnum: number): number | undefined {
  return table.find((row) => row.includes(glEnum, 1))?.[0];
}

/** Bytes in one two-dimensional image, or NaN for a format that isn't listed. `type` matters for unsized formats. */
export function imageBytes(format: number, type: number, width: number, height: number): number {
  const channels = lookUp(UNSIZED_FORMATS, format);
  const texelBytes = channels
    ? (lookUp(PACKED_TYPES, type) ?? channels * (lookUp(CHANNEL_TYPES, type) ?? 1))
    : lookUp(SIZED_FORMATS, format);
  if (texelBytes) return texelBytes * width * height;
  const blockBytes = lookUp(BLOCK_FORMATS, format);
  if (blockBytes) return blockBytes * Math.ceil(width / 4) * Math.ceil(height / 4);
  if (format >> 2 === FIRST_PVRTC_FORMAT >> 2)
    return (Math.max(width / (format & 1 ? 8 : 4), 2) * Math.max(height / 4, 2) * 8) | 0;
  const astcIndex = format - (FIRST_ASTC_FORMATS.findLast((first) => format >= first) ?? NaN);
  const blocksAcross = Math.ceil(width / (ASTC_BLOCK_WIDTHS[astcIndex] ?? NaN));
  return ASTC_BLOCK_BYTES * blocksAcross * Math.ceil(height / (ASTC_BLOCK_HEIGHTS[astcIndex] ?? NaN));
}
