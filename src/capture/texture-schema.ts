/** The events about textures, renderbuffers and the memory that they take. */
import * as v from 'valibot';
import { id, mask, number, numbers, table, text } from './fields.ts';

const flag = v.optional(v.boolean());

const picture = v.object({
  png: v.pipe(text, v.regex(/^[\d+/=A-Za-z]*$/, 'Expected base64')),
  width: id,
  height: id,
  isFullSize: v.boolean(),
  isFlipped: v.boolean(),
  isPremultiplied: v.boolean(),
  filled: v.nullable(number),
  filledMask: v.optional(mask),
  fingerprint: text,
  note: text,
});

export const textureEvents = [
  /** A texture or renderbuffer as it now is. texture.ts explains the fields, and one that is left out is its default. */
  v.object({
    type: v.literal('texture'),
    id,
    contextId: id,
    width: number,
    height: number,
    bytes: v.nullable(number),
    url: text,
    isDeleted: v.boolean(),
    target: v.optional(id),
    format: v.optional(number),
    texelType: v.optional(number),
    levels: v.optional(id),
    layers: v.optional(number),
    samples: v.optional(number),
    sampling: v.optional(numbers),
    name: v.optional(text),
    source: v.optional(text),
    sizeLimit: v.optional(number),
    isRenderTarget: flag,
    isCollected: flag,
    isPreexisting: flag,
    createdAtMs: v.optional(number),
    deletedAtMs: v.optional(number),
    stackId: v.optional(id),
  }),
  /** The contexts that have something new to say. */
  v.object({
    type: v.literal('resources'),
    contexts: v.array(
      v.object({
        id,
        atMs: number,
        /** Bytes in textures, in render targets and in buffers. */
        memory: v.optional(v.tuple([number, number, number])),
        /** The context's draws so far. */
        draws: id,
        /**
         * Rows of a texture's id, its binds since the last such table, and how many draws ago it was last
         * bound during one, or -1 if it was not since that table.
         */
        uses: v.optional(table(3)),
      }),
    ),
  }),
  /** Either `picture` or the `reason` why there is none. */
  v.object({
    type: v.literal('texturePicture'),
    contextId: id,
    textureId: id,
    atMs: number,
    picture: v.optional(picture),
    reason: text,
  }),
] as const;
