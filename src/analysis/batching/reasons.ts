/** Why a draw didn't join the one before it. A draw's reasons are the bits of one number. */
import type { BufferUse, Draw, DrawState, InspectedFrame } from '../../capture/inspection.ts';
import type { Texture } from '../../capture/model.ts';
import type { TextureSlots } from './texture-slots.ts';

const BOUNDARY = 'A boundary, not an opportunity';
const SORT_OR_UNIFY = 'Sort by it, or use one setting for all';
const UNIFY = 'Give the meshes one format';

export const REASONS = {
  target: { label: 'Render target', advice: BOUNDARY },
  clear: { label: 'Clear', advice: BOUNDARY },
  viewport: { label: 'Viewport', advice: BOUNDARY },
  readback: { label: 'Readback, copy or query', advice: BOUNDARY },
  feedback: { label: 'Transform feedback', advice: BOUNDARY },
  upload: { label: 'Texture written', advice: 'Upload before the pass begins' },
  program: { label: 'Program', advice: 'Share materials, or sort by material where that is safe' },
  texture: { label: 'Texture', advice: 'Use an atlas, a texture array or more slots' },
  sampler: { label: 'Filter or wrap', advice: 'Sample the texture in one way' },
  blend: { label: 'Blending', advice: SORT_OR_UNIFY },
  depth: { label: 'Depth test', advice: SORT_OR_UNIFY },
  stencil: { label: 'Stencil', advice: SORT_OR_UNIFY },
  cull: { label: 'Face culling', advice: SORT_OR_UNIFY },
  scissor: { label: 'Scissor', advice: SORT_OR_UNIFY },
  colorMask: { label: 'Colour mask', advice: SORT_OR_UNIFY },
  raster: { label: 'Winding, offset or line width', advice: SORT_OR_UNIFY },
  layout: { label: 'Vertex layout', advice: UNIFY },
  mode: { label: 'Kind of primitive', advice: UNIFY },
  indexType: { label: 'Index type', advice: UNIFY },
  uniforms: { label: 'Uniform values', advice: 'Instance' },
  block: { label: 'Uniform block', advice: 'Instance' },
  buffers: { label: 'Buffers', advice: 'Merge, or multi-draw' },
  range: { label: 'Range drawn', advice: 'Merge, or multi-draw' },
  rewrite: { label: 'Buffer rewritten', advice: 'Stream into a larger buffer' },
  nothing: { label: 'Nothing', advice: 'Merge directly' },
} as const;

export type Reason = keyof typeof REASONS;

export const ALL_REASONS = Object.keys(REASONS) as Reason[];
export const BIT = Object.fromEntries(ALL_REASONS.map((id, at) => [id, 1 << at])) as Record<Reason, number>;

/** No draw is moved across these. */
export const BOUNDARY_BITS = BIT.target | BIT.clear | BIT.viewport | BIT.readback | BIT.feedback;
/** What may differ within a run, since instancing or merging overcomes it. */
export const WITHIN_RUN_BITS = BIT.uniforms | BIT.block | BIT.buffers | BIT.range | BIT.rewrite | BIT.nothing;

const STATE_PARTS = [
  'blend',
  'depth',
  'stencil',
  'cull',
  'scissor',
  'colorMask',
  'raster',
] as const satisfies (keyof DrawState)[];

export function reasonsIn(bits: number): Reason[] {
  return ALL_REASONS.filter((reason) => bits & BIT[reason]);
}

function bufferBits(before: BufferUse | undefined, now: BufferUse | undefined): number {
  if (before === now) return 0;
  if (before?.bufferId !== now?.bufferId) return BIT.buffers;
  return (
    (before!.offset === now!.offset ? 0 : BIT.range) | (before!.version === now!.version ? 0 : BIT.rewrite)
  );
}

function geometryBits(before: Draw, draw: Draw): number {
  let bits = before.mode === draw.mode ? 0 : BIT.mode;
  if (before.indexType !== draw.indexType) bits |= BIT.indexType;
  if (before.first !== draw.first || before.count !== draw.count || before.instances !== draw.instances)
    bits |= BIT.range;
  const [was, is] = [before.geometry, draw.geometry];
  if (was === is) return bits;
  if (was.layout !== is.layout) bits |= BIT.layout;
  for (let at = 0; at < Math.min(was.buffers.length, is.buffers.length); at++)
    bits |= bufferBits(was.buffers[at], is.buffers[at]);
  return bits | bufferBits(was.indexes, is.indexes);
}

function textureBits(before: Draw, draw: Draw, slots: TextureSlots): number {
  if (before.textures === draw.textures || slots.canShare(before, draw)) return 0;
  let bits = 0;
  for (let at = 0; at < Math.max(before.textures.length, draw.textures.length); at++) {
    const [was, is] = [before.textures[at], draw.textures[at]];
    if (was?.texture !== is?.texture) bits |= BIT.texture;
    else if (was && is && was.sampling !== is.sampling) bits |= BIT.sampler;
  }
  return bits;
}

/** Every difference between two draws. Two programs' uniforms can't be compared. */
export function differenceBits(before: Draw, draw: Draw, slots: TextureSlots): number {
  let bits = geometryBits(before, draw) | textureBits(before, draw, slots);
  if (before.target !== draw.target) bits |= BIT.target;
  if (before.viewport !== draw.viewport) bits |= BIT.viewport;
  if (before.isFeedback || draw.isFeedback) bits |= BIT.feedback;
  if (before.state !== draw.state)
    for (const part of STATE_PARTS) if (before.state[part] !== draw.state[part]) bits |= BIT[part];
  if (!draw.program) return bits | BIT.program;
  if (before.program !== draw.program)
    return slots.batcherOf(before.program) === slots.batcherOf(draw.program) ? bits : bits | BIT.program;
  if (before.blocks !== draw.blocks) bits |= BIT.block;
  if (before.values !== draw.values && draw.values.some((value, at) => value !== before.values[at]))
    bits |= BIT.uniforms;
  return bits;
}

/** Both are by `drawIndex`. */
export interface Breaks {
  /** 0 for the frame's first draw. */
  bits: Int32Array;
  /** The step that last wrote a texture which the draw samples or draws into, or -1. */
  writtenAt: Int32Array;
}

export function findBreaks({ steps, draws }: InspectedFrame, slots: TextureSlots): Breaks {
  const breaks = { bits: new Int32Array(draws.length), writtenAt: new Int32Array(draws.length) };
  const writes = new Map<Texture | undefined, number>();
  let between = 0;
  for (const step of steps) {
    if (step.kind === 'textureWrite') writes.set(step.texture, step.index);
    else if (step.kind !== 'draw') between |= step.kind === 'clear' ? BIT.clear : BIT.readback;
    if (step.kind !== 'draw') continue;
    let writtenAt = -1;
    if (writes.size > 0)
      for (const uses of [step.textures, step.target.attachments])
        for (const { texture } of uses) writtenAt = Math.max(writtenAt, writes.get(texture) ?? -1);
    breaks.writtenAt[step.drawIndex] = writtenAt;
    const before = draws[step.drawIndex - 1];
    if (before) {
      const bits =
        between | differenceBits(before, step, slots) | (writtenAt > before.index ? BIT.upload : 0);
      breaks.bits[step.drawIndex] = bits || BIT.nothing;
    }
    between = 0;
  }
  return breaks;
}

export interface ReasonCount {
  reason: Reason;
  /** How many have it among their reasons. */
  draws: number;
  /** How many have no other. */
  alone: number;
  firstDrawIndex: number;
}

/** Commonest first. */
export function countReasons(bitsByDraw: Int32Array): ReasonCount[] {
  const counts: ReasonCount[] = [];
  bitsByDraw.forEach((bits, firstDrawIndex) => {
    for (let rest = bits; rest !== 0; rest &= rest - 1) {
      const at = 31 - Math.clz32(rest & -rest);
      const count = (counts[at] ??= { reason: ALL_REASONS[at]!, draws: 0, alone: 0, firstDrawIndex });
      count.draws++;
      if (bits === 1 << at) count.alone++;
    }
  });
  return Object.values(counts).sort((a, b) => b.draws - a.draws);
}
