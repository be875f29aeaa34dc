import * as v from 'valibot';
import { LIMIT_NAMES } from '../tiers/gl-limits.ts';
import { overrideSchema } from '../tiers/override.ts';
import { id, number, table, text } from './fields.ts';

/** A call that the forced device would refuse. */
const refusal = v.object({
  method: text,
  limit: v.picklist([...LIMIT_NAMES, 'highp']),
  used: number,
  allowed: number,
});

export type Refusal = v.InferOutput<typeof refusal>;

/** The events about a tier override. */
export const overrideEvents = [
  /** All that is forced from now on. */
  v.object({
    type: v.literal('override'),
    atMs: number,
    // A page can forge one, and that must not cost the batch.
    override: v.fallback(overrideSchema, {}),
    /** The override arrived after the page's first script. */
    isLate: v.boolean(),
    /** Only where it changes what the page is told. */
    newPixelRatio: v.optional(number),
  }),
  /** Once for each call site. */
  v.object({
    type: v.literal('refusal'),
    contextId: id,
    ...refusal.entries,
    hasFailed: v.boolean(),
    stackId: id,
  }),
  /** Rows of when a slowdown began to hold the page up, and for how long. */
  v.object({ type: v.literal('slowdownWaits'), cells: table(2) }),
] as const;
