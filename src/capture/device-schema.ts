/** The events about the device. device.ts has the model. */
import * as v from 'valibot';
import { id, number, text } from './fields.ts';

const api = v.picklist(['webgl', 'webgl2']);

export const deviceEvents = [
  /** Sent again when one changes. A signal is null where the browser lacks it. */
  v.object({
    type: v.literal('device'),
    atMs: number,
    signals: v.object({
      cores: v.nullable(number),
      memoryGb: v.nullable(number),
      pixelRatio: v.nullable(number),
      touchPoints: v.nullable(number),
      coarsePointer: v.nullable(v.boolean()),
      reducedMotion: v.nullable(v.boolean()),
      reducedData: v.nullable(v.boolean()),
      saveData: v.nullable(v.boolean()),
      /** Those whose interface exists. A context may still be refused. */
      apis: v.array(api),
      /** In CSS pixels, when these were sent. Missing in a worker. */
      windowSize: v.optional(v.object({ width: number, height: number })),
    }),
  }),
  v.object({ type: v.literal('signalRead'), signal: text, stackId: id }),
  v.object({ type: v.literal('contextRefused'), api }),
  /** A context's first has every field. Later ones add the limits of an extension that the page has enabled. */
  v.object({
    type: v.literal('capabilities'),
    contextId: id,
    limits: v.record(text, number),
    /** `bits` is a float's mantissa, and `range` the base-2 logarithm of the largest value. Both are 0 if it is missing. */
    precision: v.optional(v.array(v.object({ stage: text, format: text, bits: number, range: number }))),
    attributes: v.optional(v.record(text, v.union([v.boolean(), text]))),
    offeredExtensions: v.optional(v.array(text)),
  }),
] as const;
