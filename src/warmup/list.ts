/** The list's JSON format. docs/warmup.md describes it for other readers. */
import * as v from 'valibot';
import { CaptureError, parseJson } from '../capture/schema.ts';
import { LIST_FORMAT, LIST_VERSION } from './facts.ts';
import { listJsonPieces } from './list-text.ts';
import type { WarmupList } from './types.ts';

/** A page that links one source over and over has a fault that warming should not paper over. */
export const MAX_COPIES = 4;

/** Its message is a sentence's worth on what is wrong with a list, or with what it was to be made from. */
export class WarmupListError extends Error {}

const index = v.pipe(v.number(), v.integer(), v.minValue(0));
const text = v.string();
const texts = v.array(text);
const integers = v.array(v.pipe(v.number(), v.integer()));

function group(length: number): v.GenericSchema<number[]> {
  return v.pipe(
    integers,
    v.check((values) => [0, length].includes(values.length), `Expected ${length} numbers or none`),
  );
}

function row(length: number): v.GenericSchema<number[]> {
  return v.pipe(integers, v.length(length));
}

const headerSchema = v.object({ format: v.literal(LIST_FORMAT), version: v.pipe(index, v.minValue(1)) });

const listSchema: v.GenericSchema<WarmupList> = v.object({
  ...headerSchema.entries,
  stamp: v.object({ gpu: v.nullable(text), driver: v.nullable(text), appVersion: v.nullable(text) }),
  heldZones: texts,
  contexts: v.array(
    v.object({
      api: v.picklist(['webgl', 'webgl2']),
      attributes: texts,
      elementId: text,
      extensions: texts,
      hasProbe: v.boolean(),
    }),
  ),
  sources: texts,
  programs: v.array(
    v.object({
      id: text,
      name: text,
      context: index,
      vertex: index,
      fragment: index,
      bindings: v.array(v.object({ name: text, location: index })),
      varyings: texts,
      bufferMode: index,
      copies: v.pipe(index, v.minValue(1), v.maxValue(MAX_COPIES)),
      zones: texts,
    }),
  ),
  pipelines: v.array(
    v.object({
      id: text,
      program: index,
      state: v.object({
        mode: v.pipe(v.number(), v.integer()),
        blend: group(6),
        depth: group(2),
        stencil: group(8),
        cull: group(2),
        colorMask: row(4),
        layout: v.array(row(6)),
        target: v.array(row(3)),
        switches: integers,
      }),
      zones: texts,
      costMs: v.nullable(v.pipe(v.number(), v.minValue(0))),
      isDrawnAtOnce: v.optional(v.boolean()),
    }),
  ),
});

function checkIndexes({ contexts, sources, programs, pipelines }: WarmupList): void {
  const check = (path: string, value: number, items: readonly unknown[]): void => {
    if (value >= items.length)
      throw new WarmupListError(`it is damaged (${path}: there is no item ${value})`);
  };
  programs.forEach(({ context, vertex, fragment }, at) => {
    check(`programs.${at}.context`, context, contexts);
    check(`programs.${at}.vertex`, vertex, sources);
    check(`programs.${at}.fragment`, fragment, sources);
  });
  pipelines.forEach(({ program }, at) => check(`pipelines.${at}.program`, program, programs));
}

function parseAs<Output>(schema: v.GenericSchema<Output>, json: string, problem: string): Output {
  try {
    return parseJson(schema, json);
  } catch (error) {
    throw error instanceof CaptureError ? new WarmupListError(`${problem} (${error.message})`) : error;
  }
}

/** Throws a `WarmupListError` whose message completes "The file can't be read: …". */
export function parseWarmupList(json: string): WarmupList {
  const { version } = parseAs(headerSchema, json, 'it is not a Hitchscope warm-up list');
  if (version > LIST_VERSION) {
    throw new WarmupListError(
      `it has format version ${version}, and this Hitchscope reads up to ${LIST_VERSION}; update Hitchscope`,
    );
  }
  const list = parseAs(listSchema, json, 'it is damaged');
  checkIndexes(list);
  return list;
}

export function warmupListAsJson(list: WarmupList): string {
  return [...listJsonPieces(list)].join('');
}
