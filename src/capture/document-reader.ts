import { CALL_PACKING, CallReader } from './call-reader.ts';
import { withPageSignals } from './device.ts';
import { FrameReader } from './frame-reader.ts';
import { InspectionReader } from './inspection-reader.ts';
import type { Context, Mark, Pipeline, Program, RecordedDocument, Stack } from './model.ts';
import type { Note, NoteRecord } from './note-schema.ts';
import { NumberColumn } from './number-column.ts';
import {
  addOverrideEvent,
  isOverrideEvent,
  type OverrideEvent,
  type OverrideScope,
} from './override-reader.ts';
import { PackedTimeline } from './packed-timeline.ts';
import { ProgramReader } from './program-reader.ts';
import type { Batch, CaptureEvent, DocumentInfo, EventOf, MappedStacks } from './schema.ts';
import { emptyCounters, FRAME_COLUMNS } from './tables.ts';
import { type TextureLists, TextureReader } from './texture-reader.ts';
import { clockAheadBy, insertInOrder, type ToCaptureClock } from './timeline.ts';

interface CaptureLists extends TextureLists {
  documents: RecordedDocument[];
  contexts: Context[];
  programs: Program[];
  stacks: Stack[];
}

/** Ten times as many as exist. */
const MAX_EXTENSIONS = 1000;

type ContextEvent = Extract<Exclude<CaptureEvent, OverrideEvent>, { contextId: number }>;

/**
 * Turns one document's records into the model: ids become references, and times move to the capture's
 * clock. Whatever refers to something that a gap swallowed is left out.
 */
export class DocumentReader {
  readonly #lists: CaptureLists;
  readonly #document: RecordedDocument;
  readonly #toCaptureClock: ToCaptureClock;
  readonly #contexts = new Map<number, Context>();
  readonly #programs = new Map<number, Program>();
  readonly #programReader = new ProgramReader(this.#programs);
  readonly #pipelines = new Map<number, Pipeline>();
  readonly #textures: TextureReader;
  readonly #stacks = new Map<number, Stack>();
  readonly #sources = new Map<number, string>();
  readonly #inspectionReader = new InspectionReader({
    program: (id) => this.#programs.get(id),
    stack: (id) => this.#stacks.get(id),
    texture: (id, context) => this.#textures.texture(id, context),
  });
  readonly #calls: CallReader;
  readonly #frames: FrameReader;
  readonly #scope: OverrideScope;

  constructor(lists: CaptureLists, id: string, info: DocumentInfo) {
    this.#lists = lists;
    this.#toCaptureClock = clockAheadBy(info.timeOriginMs - (lists.documents[0] ?? info).timeOriginMs);
    this.#textures = new TextureReader(lists, this.#toCaptureClock);
    this.#document = {
      ...info,
      id,
      index: lists.documents.length,
      missingBatches: 0,
      isBeingInspected: false,
      device: { pixelRatioChanges: [], reads: new Map(), refusedApis: new Set() },
      contexts: [],
      frames: [],
      links: [],
      pipelines: [],
      calls: new PackedTimeline(CALL_PACKING),
      compileCalls: [],
      resizes: [],
      notes: [],
      marks: new PackedTimeline<Mark>({ fields: ['atMs'], keyOf: ({ name }) => name }),
      longScripts: [],
      warmupNotes: [],
      callLogs: new Map(),
    };
    this.#calls = new CallReader(this.#document, {
      contexts: this.#contexts,
      programs: this.#programs,
      pipelines: this.#pipelines,
      textures: this.#textures,
    });
    const contexts = { all: lists.contexts, byId: this.#contexts };
    this.#frames = new FrameReader(this.#document, contexts, this.#toCaptureClock);
    this.#scope = {
      document: this.#document,
      toCaptureClock: this.#toCaptureClock,
      context: (contextId) => this.#contexts.get(contextId),
      stack: (stackId) => this.#stacks.get(stackId),
    };
    lists.documents.push(this.#document);
  }

  add(record: Batch | MappedStacks | NoteRecord, missingBatches: number): void {
    if (record.type === 'note')
      return this.#addNote(record, this.#document.frames.at(-1)?.startMs ?? 0, this.#document.frames.length);
    if (record.type === 'mappedStacks') {
      for (const { id, frames } of record.stacks) {
        const stack = this.#stacks.get(id);
        if (stack) stack.mappedFrames = frames;
      }
      return;
    }
    this.#document.missingBatches += missingBatches;
    const lastFrame = record.frames.slice(-FRAME_COLUMNS.length);
    if (lastFrame.length > 0)
      this.#calls.batchSpanMs = [record.frames[1]!, lastFrame[1]! + lastFrame[2]!].map(this.#toCaptureClock);
    // Textures' facts come last in a batch, but number them in the order they were made.
    for (const event of record.events) {
      if (event.type === 'context') this.#addContext(event, this.#toCaptureClock(event.atMs));
      const context = event.type === 'texture' && this.#contexts.get(event.contextId);
      if (context) this.#textures.announce(event, context);
    }
    for (const event of record.events) this.#addEvent(event);
    this.#frames.add(record);
  }

  /** A cut-off that was noted from outside holds only until more frames come. */
  #addNote({ type, kind, text }: Omit<Note, 'atMs'>, atMs: number, maxFrameCount: number): void {
    this.#document.notes.push({ type, kind, text, atMs });
    if (kind === 'cutOff') this.#document.cutOff = { why: text, maxFrameCount };
  }

  #addEvent(event: CaptureEvent): void {
    if (isOverrideEvent(event)) return addOverrideEvent(event, this.#scope);
    const atMs = 'atMs' in event ? this.#toCaptureClock(event.atMs) : 0;
    const stack = 'stackId' in event ? this.#stacks.get(event.stackId ?? 0) : undefined;
    if ('contextId' in event) {
      const context = this.#contexts.get(event.contextId);
      if (context) this.#addContextEvent(event, context, atMs, stack);
      return;
    }
    const document = this.#document;
    switch (event.type) {
      case 'context':
        return;
      case 'note':
        return this.#addNote(event, atMs, Infinity);
      case 'stack':
      case 'entryPoint': {
        const added: Stack = { index: this.#lists.stacks.length, id: event.id, document, raw: event };
        this.#stacks.set(event.id, added);
        this.#lists.stacks.push(added);
        return;
      }
      case 'source':
        this.#sources.set(event.id, event.text);
        return;
      case 'link':
        return this.#addLink(event, atMs, stack);
      case 'linkReady':
      case 'buildLog':
      case 'programDeleted':
      case 'programDraws':
        return this.#programReader.add(event, atMs, stack);
      case 'firstDraw': {
        const program = this.#programs.get(event.programId);
        if (!program) return;
        const { state, switches } = event;
        const pipeline: Pipeline = { program, atMs, state, switches, stack, doneAtMs: null, gpuMs: null };
        this.#pipelines.set(event.id, pipeline);
        program.pipelines.push(pipeline);
        return insertInOrder(document.pipelines, pipeline);
      }
      case 'firstDrawDone': {
        const pipeline = this.#pipelines.get(event.pipelineId);
        if (pipeline) Object.assign(pipeline, { doneAtMs: atMs, gpuMs: event.gpuMs });
        return;
      }
      case 'warmup':
        return insertInOrder(document.warmupNotes, {
          ...event,
          atMs,
          program: this.#programs.get(event.programId),
        });
      case 'resources':
        for (const report of event.contexts) {
          const context = this.#contexts.get(report.id);
          if (context) this.#textures.addResources(report, context);
        }
        return;
      case 'device': {
        const latest =
          document.realm === 'worker' ? withPageSignals(event.signals, this.#lists.documents) : event.signals;
        const { signals = latest, pixelRatioChanges } = document.device;
        if (signals.pixelRatio !== latest.pixelRatio) insertInOrder(pixelRatioChanges, { atMs });
        document.device.signals = latest;
        return;
      }
      case 'signalRead':
        document.device.reads.set(event.signal, stack);
        return;
      case 'contextRefused':
        document.device.refusedApis.add(event.api);
        return;
      case 'inspecting':
        document.isBeingInspected = event.isUnderWay;
        return;
      case 'mark':
        return document.marks.add({ atMs, name: event.name });
      case 'longScript':
        return insertInOrder(document.longScripts, {
          atMs,
          durationMs: event.durationMs,
          invoker: event.invoker,
          stack,
        });
      case 'callLog':
        document.callLogs.set(event.frameNumber, {
          read: () => this.#calls.readLog(event.cells),
          omittedCalls: event.omittedCalls,
        });
    }
  }

  #addContextEvent(event: ContextEvent, context: Context, atMs: number, stack: Stack | undefined): void {
    switch (event.type) {
      case 'canvas':
        context.elementId = event.elementId;
        context.engineHints = event.engineHints;
        return;
      case 'canvasDraws': {
        const draws = (context.canvasDraws ??= { images: 0, paths: 0, texts: 0, wasInDocument: false });
        for (const kind of ['images', 'paths', 'texts'] as const) draws[kind] += event[kind];
        // Canvases outside the document are in no frame.
        if (!event.isInDocument) context.totals.draws += event.images + event.paths + event.texts;
        draws.wasInDocument ||= event.isInDocument;
        return;
      }
      case 'inspectionPart':
      case 'drawBounds':
      case 'textureSampled':
      case 'inspection':
        return this.#inspectionReader.add(event, context, atMs);
      case 'extension':
        if (context.extensions.length < MAX_EXTENSIONS && !context.extensions.includes(event.name))
          context.extensions.push(event.name);
        return;
      case 'capabilities': {
        const known = context.capabilities;
        context.capabilities = {
          limits: { ...known?.limits, ...event.limits },
          precision: event.precision ?? known?.precision ?? [],
          attributes: event.attributes ?? known?.attributes ?? {},
          offeredExtensions: event.offeredExtensions ?? known?.offeredExtensions ?? [],
        };
        return;
      }
      case 'contextLoss':
        context.isLost = event.isLost;
        if (!event.isLost) context.restoredAtMs.push(atMs);
        else this.#textures.noteLoss(context, atMs);
        return;
      case 'resize': {
        const size = { width: event.width, height: event.height };
        Object.assign(context, size);
        return insertInOrder(this.#document.resizes, { context, atMs, stack, ...size });
      }
      case 'program': {
        const program: Program = {
          index: this.#lists.programs.length,
          number: context.programs.length + 1,
          context,
          isPreexisting: event.isPreexisting,
          links: [],
          pipelines: [],
          calls: [],
        };
        this.#programs.set(event.id, program);
        this.#lists.programs.push(program);
        context.programs.push(program);
        return;
      }
      case 'texture':
        return this.#textures.addFacts(event, context, stack);
      case 'texturePicture':
        return this.#textures.addPicture(event, context, atMs);
      case 'call':
        return this.#calls.addCall(event, context, stack, atMs);
      case 'tally':
        return this.#calls.addTally(event, context, stack);
    }
  }

  #addContext({ type: _type, ...facts }: EventOf<'context'>, atMs: number): void {
    const context: Context = {
      ...facts,
      atMs,
      index: this.#lists.contexts.length,
      document: this.#document,
      firstSize: { width: facts.width, height: facts.height },
      elementId: '',
      engineHints: [],
      extensions: [],
      isLost: false,
      totals: emptyCounters(),
      framesDrawn: 0,
      lastDrawnAtMs: null,
      programs: [],
      links: [],
      lostAtMs: [],
      restoredAtMs: [],
      textures: [],
      memory: [],
      textureUses: [],
      textureBinds: { ids: new NumberColumn(), counts: new NumberColumn() },
      tallies: [],
      inspections: [],
    };
    this.#contexts.set(context.id, context);
    this.#lists.contexts.push(context);
    this.#document.contexts.push(context);
  }

  #addLink(event: EventOf<'link'>, atMs: number, stack: Stack | undefined): void {
    const program = this.#programs.get(event.programId);
    if (!program) return;
    const link = {
      program,
      atMs,
      logs: this.#programReader.logsOf(event),
      draws: 0,
      vertexSource: this.#sources.get(event.vertexSourceId) ?? '',
      fragmentSource: this.#sources.get(event.fragmentSourceId) ?? '',
      label: event.label,
      setup: event.setup,
      stack,
    };
    if (!program.isPreexisting || program.links.length > 0) insertInOrder(this.#document.links, link);
    program.links.push(link);
    program.context.links.push(link);
    this.#calls.claimShaders(event, program);
  }
}
