/**
 * An inspection's events. It travels in parts, which add to two tables: names, and lists of numbers. Each
 * distinct list is stored once, and a field that is marked ↗ is an index into `lists`; list 0 is empty.
 *
 * A step is a list that starts with its kind:
 * - draw: method (name), program id, target ↗, viewport ↗, state ↗, textures ↗, blocks ↗, geometry ↗,
 *   range ↗, uniforms ↗, stack id
 * - clear: target ↗, buffer bits, settings ↗, scissored
 * - read: method (name), source ↗, target ↗ or 0
 * - textureWrite: method (name), texture id
 *
 * And the lists that those name:
 * - target: framebuffer id (0 for the canvas), has depth, has stencil, faces and levels ↗, then point,
 *   texture id and image id for each attachment
 * - state: blend, depth, stencil, cull, scissor, colorMask and raster, each ↗
 * - textures: ↗ for each sampler, to its name, texture id, target and sampling ↗
 * - blocks: ↗ for each uniform block, to its name and buffer use ↗
 * - buffer use: buffer id, offset, version
 * - geometry: layout ↗, buffers ↗, the indexes' buffer use ↗ or 0. The first two have ↗ for each attribute
 * - range: mode, index type, first, count, instances, sub-draws, is feedback
 * - uniforms: name and value ↗ for each that has changed since the program's previous draw
 */
import * as v from 'valibot';
import { id, mask, number, numberLists, table, text } from './fields.ts';

/** The inspector keeps a few frames, of up to 120,000 steps. A step takes two bytes here, and hundreds once decoded. */
const MAX_FRAMES = 100;
const MAX_FRAME_STEPS = 150_000;
const MAX_STEPS = 1_000_000;

const subject = { contextId: id, inspectionId: id };

export const inspectionEvents = [
  /** An inspection has seen its first frame, or is through with all of the document's contexts. */
  v.object({ type: v.literal('inspecting'), isUnderWay: v.boolean() }),
  v.object({ type: v.literal('inspectionPart'), ...subject, names: v.array(text), lists: numberLists }),
  /** Rows of a step's index in the measured frame, and its bounds. */
  v.object({ type: v.literal('drawBounds'), ...subject, cells: table(5) }),
  /** Either `area` or the `reason` why it is unknown. */
  v.object({
    type: v.literal('textureSampled'),
    ...subject,
    textureId: id,
    area: v.nullable(v.object({ share: number, mask, isTiled: v.optional(v.boolean()) })),
    reason: text,
    /** It is read as numbers and not as a picture. */
    isData: v.optional(v.boolean()),
  }),
  /** Comes last. */
  v.object({
    type: v.literal('inspection'),
    ...subject,
    atMs: number,
    blockedMs: number,
    listCount: id,
    frames: v.pipe(
      v.array(
        v.object({
          number: id,
          isMeasured: v.boolean(),
          /** ↗ for each step. */
          steps: v.pipe(table(1), v.maxLength(MAX_FRAME_STEPS)),
          /** Rows of a step's index and the GPU time from there on. */
          gpuTimes: table(2),
          /** Rows of a method (name), its calls and its redundant calls. */
          calls: table(3),
          omittedSteps: id,
        }),
      ),
      v.minLength(1),
      v.maxLength(MAX_FRAMES),
      v.check(
        (frames) => frames.reduce((sum, { steps }) => sum + steps.length, 0) <= MAX_STEPS,
        `Expected at most ${MAX_STEPS} steps`,
      ),
    ),
  }),
] as const;
