/** Textures and renderbuffers as analysis reads them. */
import type { Mask } from './fields.ts';
import type { Context, Stack, Tally } from './model.ts';

export const TextureTarget = {
  flat: 0x0de1,
  cube: 0x8513,
  array: 0x8c1a,
  volume: 0x806f,
  renderbuffer: 0x8d41,
} as const;

export interface Texture {
  /** In `capture.textures`, or for a renderbuffer in `capture.renderbuffers`. */
  index: number;
  /** From 1 in each document, so that a reload renames nothing. Renderbuffers are counted apart. */
  number: number;
  /** Within its document. */
  id: number;
  context: Context;
  /** One of `TextureTarget`, or 0 until it is first given storage. */
  target: number;
  /** Of level 0. */
  width: number;
  height: number;
  /** Layers or slices; 1 for a flat texture and for a cube map. */
  layers: number;
  levels: number;
  /** 0 unless it is multisampled. */
  samples: number;
  /** The internal format that the page gave. `formatName` in formats.ts names it. */
  format: number;
  /** The type that the page gave, which tells the size of an unsized format; 0 if it gave none. */
  texelType: number;
  isCompressed: boolean;
  /** Null where the format is not one that the recorder knows. */
  bytes: number | null;
  /** Magnifying filter, minifying filter, wrap across, wrap down. A sampler object may override them in a draw. */
  sampling: readonly number[];
  /** The app's own, from `__SPECTOR_Metadata`, or empty. */
  name: string;
  url: string;
  /** Where its latest pixels came from: `data`, `canvas`, `video`, `image`, `bitmap`, or empty if none were uploaded. */
  source: string;
  /** It has been attached to a framebuffer. */
  isRenderTarget: boolean;
  /** Made before the recorder arrived, so its size may be unknown. */
  isPreexisting: boolean;
  /** The longest side that the device allows it. Known only for large textures. */
  sizeLimit?: number;
  createdAtMs: number;
  /** Where it was made. */
  stack: Stack | undefined;
  /** Deleted, collected or lost with its context. */
  isDeleted: boolean;
  /** The page dropped it without deleting it, and the garbage collector freed it. */
  isCollected: boolean;
  deletedAtMs?: number;
  binds: number;
  /** The last of its context's draws, counted from 1, during which it was bound; 0 for none. */
  lastDraw: number;
  /** Its uploads, by method. */
  tallies: Tally[];
  /** The latest. Undefined before an inspection. */
  picture?: Picture;
  /** Why the latest attempt gave no picture, or none at full size. A sentence. */
  noPictureReason?: string;
}

/** Level 0 of a texture, read back from the GPU. */
export interface Picture {
  atMs: number;
  /** Base64, with straight alpha, and top row first as the source image was. */
  png: string;
  width: number;
  height: number;
  /** One pixel for each texel. Otherwise it is a thumbnail. */
  isFullSize: boolean;
  /** v = 0 is the picture's bottom row. */
  isFlipped: boolean;
  /** The texture holds its colours multiplied by alpha, which the picture has undone. */
  isPremultiplied: boolean;
  /** The share of the area with alpha above zero, over all faces and layers. */
  filled: number | null;
  filledMask?: Mask;
  /** The same for textures with the same texels. It starts with `~` where only a sample of them was read, and is
   * empty for one plain colour and for formats that a picture doesn't hold exactly. */
  fingerprint: string;
  /** How it differs from what the texture holds, such as "Layer 1 of 8"; or empty. */
  note: string;
}

export interface MemorySample {
  atMs: number;
  textureBytes: number;
  /** Renderbuffers, and textures that have been attached to a framebuffer. */
  targetBytes: number;
  bufferBytes: number;
}

/** What a context's textures did between the previous of these and `atMs`. */
export interface TextureUses {
  atMs: number;
  /** Where its rows end in the context's `textureBinds`. */
  endRow: number;
}
