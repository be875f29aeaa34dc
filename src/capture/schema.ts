/**
 * Everything a capture is made of. A capture is a list of records: the same ones travel from the page,
 * sit in IndexedDB and fill a `.hitchscope` file. Times are on the sending document's own
 * `performance.now()` clock, and ids count from 1 within that document; 0 means none.
 */
import * as v from 'valibot';
import { deviceEvents } from './device-schema.ts';
import { id, number, numbers, table, text } from './fields.ts';
import { inspectionEvents } from './inspection-schema.ts';
import { jsonExcess } from './json-limits.ts';
import { noteEvent, noteRecord } from './note-schema.ts';
import { overrideEvents } from './override-schema.ts';
import { FRAME_COLUMNS, INTEGERS_PER_CALL, WORK_COUNTERS, WORK_HEAD_COLUMNS } from './tables.ts';
import { textureEvents } from './texture-schema.ts';
import { WARMUP_STEPS } from './warmup-protocol.ts';

const callKind = v.picklist(['compile', 'upload', 'allocate', 'sync', 'resize']);

/** What a timed call was, and what it worked on. */
const callSubject = {
  contextId: id,
  kind: callKind,
  method: text,
  textureId: id,
  /** Where uploaded pixels came from: `data`, `canvas`, `video`, `image`, `bitmap`, or empty. */
  source: text,
  /** The URL of an image or video source, or empty. */
  url: text,
  stackId: id,
};

const pipelineState = v.object({
  mode: number,
  /** Each group holds the values of its GL setters, and is empty while it is switched off. */
  blend: numbers,
  depth: numbers,
  stencil: numbers,
  cull: numbers,
  colorMask: numbers,
  /** One row for each enabled attribute: index, size, type, normalized, stride, divisor. */
  layout: v.array(numbers),
  /** One row for each attachment: point, format, samples. Empty for the canvas. */
  target: v.array(numbers),
});

/** What `bindAttribLocation` and `transformFeedbackVaryings` had set at a link. */
const linkSetup = v.object({
  bindings: v.array(v.object({ name: text, location: id })),
  varyings: v.array(text),
  bufferMode: id,
});

/** The default lists every known type first. */
const unknownType = ({ received }: { received: string }): string => `Unknown type ${received}`;

const event = v.variant(
  'type',
  [
    v.object({
      type: v.literal('context'),
      id,
      atMs: number,
      api: v.picklist(['webgl', 'webgl2', '2d']),
      isOffscreen: v.boolean(),
      /** Made before the recorder arrived, so its earlier objects and calls are unknown. */
      isPreexisting: v.boolean(),
      /** Those of `alpha`, `antialias`, `depth` and `stencil` that are on. */
      attributes: v.optional(v.array(text), []),
      hasGpuTimer: v.boolean(),
      renderer: v.nullable(text),
      /** The browser offers `KHR_parallel_shader_compile`, whether or not the page enabled it. */
      hasParallelCompile: v.optional(v.boolean()),
      width: number,
      height: number,
    }),
    v.object({ type: v.literal('canvas'), contextId: id, elementId: text, engineHints: v.array(text) }),
    /** A Canvas 2D context's draws since its last such event, by kind. */
    v.object({
      type: v.literal('canvasDraws'),
      contextId: id,
      images: id,
      paths: id,
      texts: id,
      isInDocument: v.boolean(),
    }),
    /** The page has enabled it. */
    v.object({ type: v.literal('extension'), contextId: id, name: text }),
    v.object({ type: v.literal('contextLoss'), contextId: id, atMs: number, isLost: v.boolean() }),
    v.object({
      type: v.literal('resize'),
      contextId: id,
      atMs: number,
      width: number,
      height: number,
      stackId: id,
    }),
    v.object({ type: v.literal('stack'), id, text }),
    v.object({ type: v.literal('entryPoint'), id, url: text, functionName: text, charPosition: number }),
    v.object({ type: v.literal('source'), id, text }),
    v.object({
      type: v.literal('program'),
      id,
      contextId: id,
      /** Linked before the recorder arrived. */
      isPreexisting: v.boolean(),
    }),
    v.object({
      type: v.literal('link'),
      programId: id,
      atMs: number,
      vertexShaderId: id,
      fragmentShaderId: id,
      vertexSourceId: id,
      fragmentSourceId: id,
      /** The app's own name for the program, from `__SPECTOR_Metadata`, or empty. */
      label: text,
      setup: v.optional(linkSetup, { bindings: [], varyings: [], bufferMode: 0 }),
      stackId: id,
    }),
    /** The page's own poll of `COMPLETION_STATUS_KHR` found the latest link finished. */
    v.object({ type: v.literal('linkReady'), programId: id, atMs: number }),
    /** What the page's own query said of a shader or of the latest link: a failed status, or a log. */
    v.object({
      type: v.literal('buildLog'),
      programId: id,
      shaderId: id,
      sourceId: id,
      hasFailed: v.boolean(),
      text,
    }),
    v.object({ type: v.literal('programDeleted'), programId: id, atMs: number, stackId: id }),
    /** Rows of a program's id and its draws since the last such event. */
    v.object({ type: v.literal('programDraws'), cells: table(2) }),
    v.object({
      type: v.literal('firstDraw'),
      id,
      programId: id,
      atMs: number,
      state: pipelineState,
      /** Enabled capabilities that `state` leaves out. They are read at the first draw, and make no new pipeline. */
      switches: v.optional(numbers, []),
      stackId: id,
    }),
    v.object({
      type: v.literal('firstDrawDone'),
      pipelineId: id,
      /** When the GPU was first seen to have finished it. */
      atMs: number,
      gpuMs: v.nullable(number),
    }),
    v.object({
      type: v.literal('call'),
      ...callSubject,
      atMs: number,
      durationMs: number,
      bytes: number,
      /** Of the image written, for a texture upload: the texture itself may be given another later. */
      imageSize: v.optional(v.tuple([number, number])),
      programId: id,
      shaderId: id,
    }),
    /** All timed calls of one subject since its last tally, the ones too quick for a `call` included. */
    v.object({
      type: v.literal('tally'),
      ...callSubject,
      calls: number,
      frames: number,
      durationMs: number,
      bytes: number,
    }),
    /** From a warm-up script on the page. warmup-protocol.ts says what each step means. */
    v.object({
      type: v.literal('warmup'),
      step: v.picklist(WARMUP_STEPS),
      atMs: number,
      durationMs: number,
      key: text,
      text,
      programId: id,
    }),
    v.object({ type: v.literal('mark'), atMs: number, name: text }),
    v.object({ type: v.literal('longScript'), atMs: number, durationMs: number, invoker: text, stackId: id }),
    v.object({
      type: v.literal('callLog'),
      frameNumber: id,
      cells: table(INTEGERS_PER_CALL),
      omittedCalls: number,
    }),
    noteEvent,
    ...textureEvents,
    ...inspectionEvents,
    ...deviceEvents,
    ...overrideEvents,
  ],
  unknownType,
);

const documentInfo = v.object({
  url: text,
  realm: v.picklist(['page', 'frame', 'worker']),
  /** `performance.timeOrigin`. */
  timeOriginMs: number,
  /** The recorder arrived after the page's first script. */
  isAttachedLate: v.boolean(),
  /** It took the place of the page before it by a reload. */
  isReload: v.optional(v.boolean()),
  /** Loaded by "Reload cold". */
  isCold: v.optional(v.boolean()),
  userAgent: text,
});

export const batchSchema = v.object({
  type: v.literal('batch'),
  documentId: text,
  /** Counts from 0 in each document. A repeat is dropped, and a skip is a gap. */
  sequence: id,
  /** In a document's first batch. */
  document: v.optional(documentInfo),
  frames: table(FRAME_COLUMNS.length),
  work: table(WORK_HEAD_COLUMNS.length + WORK_COUNTERS.length),
  events: v.array(event),
});

/** Lines and columns count from 1. They are 0 where the browser gave none. */
const position = v.object({ url: text, line: id, column: id });

const stackFrame = v.object({
  functionName: text,
  /** In the script that ran. */
  generated: position,
  /** Through its source map, where it has one. */
  original: v.optional(position),
  /** The source map lists its file as someone else's code. */
  isIgnored: v.optional(v.boolean()),
});

/** Stacks after source maps, which are only within reach while the page is. */
export const mappedStacksSchema = v.object({
  type: v.literal('mappedStacks'),
  documentId: text,
  stacks: v.array(v.object({ id, frames: v.array(stackFrame) })),
});

export const COVER_JPEG_QUALITY = 60;

/** What the tab showed when the capture was saved. A later one replaces it. */
export const coverSchema = v.object({
  type: v.literal('cover'),
  title: text,
  /** Only ever a picture, so that a viewer can't be made to fetch anything. */
  screenshotUrl: v.optional(v.pipe(text, v.regex(/^data:image\/(jpeg|png);base64,[\w+/=]+$/))),
});

export const recordSchema = v.variant(
  'type',
  [batchSchema, mappedStacksSchema, noteRecord, coverSchema],
  unknownType,
);

export type CaptureRecord = v.InferOutput<typeof recordSchema>;
export type Batch = v.InferOutput<typeof batchSchema>;
export type MappedStacks = v.InferOutput<typeof mappedStacksSchema>;
export type Cover = v.InferOutput<typeof coverSchema>;
export type DocumentInfo = v.InferOutput<typeof documentInfo>;
export type CaptureEvent = v.InferOutput<typeof event>;
export type EventOf<Type extends CaptureEvent['type']> = Extract<CaptureEvent, { type: Type }>;
export type CallKind = v.InferOutput<typeof callKind>;
export type PipelineState = v.InferOutput<typeof pipelineState>;
export type StackFrame = v.InferOutput<typeof stackFrame>;
export type Position = v.InferOutput<typeof position>;

export class CaptureError extends Error {}

/** Throws a `CaptureError` that says where the text departs from the schema. */
export function parseJson<Schema extends v.GenericSchema>(
  schema: Schema,
  json: string,
): v.InferOutput<Schema> {
  const excess = jsonExcess(json);
  if (excess) throw new CaptureError(excess);
  const result = v.safeParse(v.pipe(v.string(), v.parseJson(), schema), json, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const path = v.getDotPath(issue);
  throw new CaptureError(`${path ? `${path}: ` : ''}${issue.message.slice(0, 200)}`);
}
