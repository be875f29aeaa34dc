/**
 * An inspection as analysis reads it. Within one inspection, equal values are the same object, so `===`
 * compares lists, bindings and states, across its frames too.
 */
import type { Mask } from './fields.ts';
import type { Context, Program, Stack, Texture } from './model.ts';

type Numbers = readonly number[];

export interface Inspection {
  context: Context;
  atMs: number;
  /** Main-thread time that it took from the page. */
  blockedMs: number;
  /** Consecutive frames that drew. There is only one if the page drew only one. */
  readonly frames: InspectedFrame[];
  /** The one of `frames` to show and to judge: bounds and texture use are measured in it. */
  readonly frame: InspectedFrame;
  /** Textures that `frame`'s draws had bound. */
  sampled: Map<Texture, SampledArea>;
}

/** `isTiled` means that it is set to repeat, and that a primitive reads it past an edge. */
export type SampledArea =
  | { share: number; mask: Mask; isTiled?: boolean }
  | { share: null; reason: string; isData?: boolean };

export interface InspectedFrame {
  number: number;
  steps: Step[];
  /** The draws among `steps`. */
  draws: Draw[];
  /** By method, most called first. A redundant call sets what was set already. */
  calls: { method: string; count: number; redundant: number }[];
  /** Draws and other steps past the limit of one inspection. */
  omittedSteps: number;
}

export interface Attachment {
  /** Such as `COLOR_ATTACHMENT0`. */
  point: number;
  /** Undefined for a renderbuffer. */
  texture: Texture | undefined;
  /** The same for the same texture or renderbuffer. */
  imageId: number;
}

/** A framebuffer with what is attached to it. Another face, level or layer makes another target. */
export interface Target {
  isCanvas: boolean;
  hasDepth: boolean;
  hasStencil: boolean;
  /** Empty for the canvas, and where they were attached before recording began. */
  attachments: Attachment[];
}

/** Each is empty while it is switched off. */
export interface DrawState {
  /** Source and destination for RGB and for alpha, the two equations, the four channels of the constant. */
  blend: Numbers;
  /** Function, mask. */
  depth: Numbers;
  /** Function, reference, read mask, write mask and three operations for the front, then for the back. */
  stencil: Numbers;
  /** Face. */
  cull: Numbers;
  /** x, y, width, height. */
  scissor: Numbers;
  colorMask: Numbers;
  /** Winding, depth range (2), polygon offset (2), alpha to coverage, line width. */
  raster: Numbers;
}

export interface TextureBinding {
  /** The sampler uniform, with its index if it is in an array. */
  name: string;
  /** Undefined where nothing is bound. */
  texture: Texture | undefined;
  /** `TEXTURE_2D`, `TEXTURE_CUBE_MAP`, `TEXTURE_3D` or `TEXTURE_2D_ARRAY`. */
  target: number;
  /** Magnifying filter, minifying filter, wrap across, wrap down: a sampler object's, if one is bound. */
  sampling: Numbers;
}

export interface BufferUse {
  /** 0 for none. */
  bufferId: number;
  /** In bytes. */
  offset: number;
  /** Changes with the buffer's contents, and is the same again after the same writes. */
  version: number;
}

export interface Block extends BufferUse {
  name: string;
}

export interface Geometry {
  /** For each attribute that the program reads from a buffer: location, size, type, normalized, stride, divisor. */
  layout: readonly Numbers[];
  /** In the same order. */
  buffers: readonly BufferUse[];
  /** Undefined for a draw without indexes. */
  indexes: BufferUse | undefined;
}

/** Of the draw's vertices, in the viewport's normalized coordinates, rounded outwards. */
export type Bounds = readonly [minX: number, minY: number, maxX: number, maxY: number];

interface StepBase {
  /** In its frame's `steps`. */
  index: number;
  /**
   * GPU time from this step until the next that has one. Each change of target starts a stretch, so a pass's
   * time is the sum over its steps. Undefined within a stretch; null where the stretch was not timed, as in
   * a frame whose bounds and texture use were measured.
   */
  gpuMs?: number | null;
}

export interface Draw extends StepBase {
  kind: 'draw';
  /** In its frame's `draws`. */
  drawIndex: number;
  method: string;
  program: Program | undefined;
  target: Target;
  viewport: Numbers;
  state: DrawState;
  textures: readonly TextureBinding[];
  /**
   * The program's uniforms that were written during the inspection, and its constant attributes. `values` has
   * the same order, and is undefined for one that has not been written yet. Values are rounded for display,
   * but were compared exactly. Samplers are in `textures` instead.
   */
  uniformNames: readonly string[];
  values: readonly (Numbers | undefined)[];
  blocks: readonly Block[];
  geometry: Geometry;
  mode: number;
  /** 0 for a draw without indexes. */
  indexType: number;
  /** The first vertex, or the first index's byte offset. For a multi-draw, a number that stands for all its ranges. */
  first: number;
  count: number;
  instances: number;
  subDraws: number;
  /** It writes to transform feedback buffers, or has the rasterizer switched off. */
  isFeedback: boolean;
  /** Taken where the program or target changes, and kept for the draws that follow. */
  stack: Stack | undefined;
  /** Undefined where it was not measured. */
  bounds?: Bounds;
}

export interface Clear extends StepBase {
  kind: 'clear';
  target: Target;
  /** `COLOR_BUFFER_BIT` and the like. */
  buffers: number;
  /** The values that it clears to, its masks and its scissor box. */
  settings: Numbers;
  isScissored: boolean;
}

/** `readPixels`, a blit, a copy into a texture, a read of the canvas itself, or either end of an occlusion query. */
export interface Read extends StepBase {
  kind: 'read';
  method: string;
  source: Target;
  /** For a blit. */
  target: Target | undefined;
}

/** An upload, a copy, or new mipmaps. */
export interface TextureWrite extends StepBase {
  kind: 'textureWrite';
  method: string;
  texture: Texture;
}

export type Step = Draw | Clear | Read | TextureWrite;
