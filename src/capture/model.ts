/** The capture as analysis reads it. Every time is on the capture's clock: the first document's. */
import type { Capabilities, DocumentDevice } from './device.ts';
import type { Inspection } from './inspection.ts';
import type { Note } from './note-schema.ts';
import type { NumberColumn } from './number-column.ts';
import type { DocumentOverride } from './override-reader.ts';
import type { PackedTimeline } from './packed-timeline.ts';
import type { CallKind, DocumentInfo, EventOf, PipelineState, StackFrame } from './schema.ts';
import type { Counters } from './tables.ts';
import type { MemorySample, Texture, TextureUses } from './texture.ts';

export type { Texture };

export interface RecordedDocument extends DocumentInfo {
  id: string;
  /** In `capture.documents`. */
  index: number;
  /** Batches that never arrived. */
  missingBatches: number;
  isBeingInspected: boolean;
  notes: Note[];
  /** Read it through `whyCutOff`. */
  cutOff?: { why: string; maxFrameCount: number };
  device: DocumentDevice;
  /** Only under a tier override. */
  override?: DocumentOverride;
  contexts: Context[];
  /** These lists are in order of time. */
  frames: Frame[];
  links: Link[];
  pipelines: Pipeline[];
  calls: PackedTimeline<TimedCall>;
  /** Those of `calls` that built a program or waited for one, in the order they arrived. */
  compileCalls: TimedCall[];
  resizes: Resize[];
  marks: PackedTimeline<Mark>;
  longScripts: LongScript[];
  warmupNotes: RecordedWarmupNote[];
  /** By frame number: the single calls of the frames around hitches, and of frames that were asked for. */
  callLogs: Map<number, CallLog>;
}

/** It and its work are views of packed columns: their fields can be read, but not spread or set. */
export interface Frame {
  readonly number: number;
  readonly startMs: number;
  /** Until the next frame began, or until the recorder stopped waiting for one. */
  readonly intervalMs: number;
  /** Frame callbacks, and other tasks from their first WebGL call on. */
  readonly scriptMs: number;
  /** The longest stretch in which the browser ran no frame callbacks. */
  readonly stallMs: number;
  readonly isAsked: boolean;
  readonly isRested: boolean;
  /** Hidden, paused or inspected, so its times say nothing of the page. */
  readonly isSuspended: boolean;
  readonly work: readonly Work[];
}

export interface Work extends Readonly<Counters> {
  readonly context: Context;
  readonly gpuMs: number | null;
}

export interface Context extends Omit<EventOf<'context'>, 'type'> {
  /** In `capture.contexts`. */
  index: number;
  document: RecordedDocument;
  /** `width` and `height` are the latest. */
  firstSize: { width: number; height: number };
  elementId: string;
  engineHints: string[];
  /** Those that the page enabled. */
  extensions: string[];
  /** Undefined for Canvas 2D. */
  capabilities?: Capabilities;
  isLost: boolean;
  totals: Counters;
  framesDrawn: number;
  lastDrawnAtMs: number | null;
  programs: Program[];
  /** Every program's, in the order they arrived. */
  links: Link[];
  lostAtMs: number[];
  /** When it came back after each loss. */
  restoredAtMs: number[];
  tallies: Tally[];
  /** Renderbuffers too. */
  textures: Texture[];
  /** These two are in order of time. Each sample holds until the next. */
  memory: MemorySample[];
  textureUses: TextureUses[];
  /** The rows of all `textureUses`: a texture's id, and how often it was bound. */
  textureBinds: Record<'ids' | 'counts', NumberColumn>;
  /** Oldest first. */
  inspections: Inspection[];
  /** Only for Canvas 2D. A canvas that was never in the document is one that the page paints textures in. */
  canvasDraws?: { images: number; paths: number; texts: number; wasInDocument: boolean };
}

export interface Stack {
  /** In `capture.stacks`. */
  index: number;
  id: number;
  document: RecordedDocument;
  /** What the browser gave: an error's stack, or the entry point of a long script. */
  raw: EventOf<'stack'> | EventOf<'entryPoint'>;
  mappedFrames?: StackFrame[];
}

export interface Program {
  /** In `capture.programs`. */
  index: number;
  /** Its place among its context's programs, from 1. */
  number: number;
  context: Context;
  isPreexisting: boolean;
  /** For a preexisting program, the first is when the recorder came across it. */
  links: Link[];
  pipelines: Pipeline[];
  /** The slow calls that built it or waited for it. */
  calls: TimedCall[];
  deletion?: { atMs: number; stack: Stack | undefined };
}

/** Only what the page itself asked for. */
export interface BuildLog {
  hasFailed: boolean;
  text: string;
}

export interface Link {
  program: Program;
  atMs: number;
  /** When the page, polling parallel compile, found it finished. */
  readyAtMs?: number;
  logs: Record<'vertex' | 'fragment' | 'link', BuildLog>;
  draws: number;
  vertexSource: string;
  fragmentSource: string;
  label: string;
  setup: EventOf<'link'>['setup'];
  stack: Stack | undefined;
}

export interface Pipeline {
  program: Program;
  /** Of its first draw. */
  atMs: number;
  state: PipelineState;
  switches: number[];
  stack: Stack | undefined;
  /** When the GPU was first seen to have finished that draw. */
  doneAtMs: number | null;
  gpuMs: number | null;
}

export interface CallSubject {
  context: Context;
  kind: CallKind;
  method: string;
  texture: Texture | undefined;
  source: string;
  url: string;
  stack: Stack | undefined;
}

/** A call that was slow or moved much data. */
export interface TimedCall extends CallSubject {
  atMs: number;
  durationMs: number;
  bytes: number;
  imageSize: [width: number, height: number] | undefined;
  /** The program that it built or waited for. */
  program: Program | undefined;
}

/** Every timed call of one subject, over the whole capture. */
export interface Tally extends CallSubject {
  calls: number;
  frames: number;
  durationMs: number;
  bytes: number;
  /** For a texture: the start and end of each batch that had such calls, and how many it had. */
  history: Record<'startMs' | 'endMs' | 'calls', NumberColumn>;
}

export interface Resize {
  context: Context;
  atMs: number;
  width: number;
  height: number;
  stack: Stack | undefined;
}

export interface Mark {
  atMs: number;
  name: string;
}

export interface RecordedWarmupNote extends Omit<EventOf<'warmup'>, 'type' | 'programId'> {
  program: Program | undefined;
}

export interface LongScript {
  atMs: number;
  durationMs: number;
  invoker: string;
  stack: Stack | undefined;
}

export type LoggedCall = { context: Context } & (
  | { op: 'draw'; pipeline: Pipeline | undefined; vertices: number; instances: number; subDraws: number }
  | { op: 'bindTexture'; texture: Texture | null; unit: number }
  | { op: 'useProgram'; program: Program | null }
);

export interface CallLog {
  /** Decodes the calls anew each time; most logs are never read. */
  read(): LoggedCall[];
  omittedCalls: number;
}
