import { InspectionReader } from './inspection-reader.ts';
import type {
  CallSubject,
  Context,
  Frame,
  LoggedCall,
  Pipeline,
  Program,
  RecordedDocument,
  Stack,
  Tally,
  TimedCall,
} from './model.ts';
import {
  addOverrideEvent,
  isOverrideEvent,
  type OverrideEvent,
  type OverrideScope,
} from './override-reader.ts';
import { ProgramReader } from './program-reader.ts';
import type { Batch, CaptureEvent, CaptureRecord, DocumentInfo, EventOf } from './schema.ts';
import {
  addCounters,
  CALL_OP_COUNT,
  CallOp,
  emptyCounters,
  FRAME_COLUMNS,
  FrameFlag,
  INTEGERS_PER_CALL,
  WORK_COUNTERS,
  WORK_HEAD_COLUMNS,
} from './tables.ts';
import { type TextureLists, TextureReader } from './texture-reader.ts';
import { insertInOrder } from './timeline.ts';

interface CaptureLists extends TextureLists {
  documents: RecordedDocument[];
  contexts: Context[];
  programs: Program[];
  stacks: Stack[];
}

type ContextEvent = Extract<Exclude<CaptureEvent, OverrideEvent>, { contextId: number }>;

/**
 * Turns one document's records into the model: ids become references, and times move to the capture's
 * clock. Whatever refers to something that a gap swallowed is left out.
 */
export class DocumentReader {
  readonly #lists: CaptureLists;
  readonly #document: RecordedDocument;
  readonly #offsetMs: number;
  readonly #contexts = new Map<number, Context>();
  readonly #programs = new Map<number, Program>();
  readonly #programReader = new ProgramReader(this.#programs);
  readonly #pipelines = new Map<number, Pipeline>();
  readonly #textures: TextureReader;
  readonly #stacks = new Map<number, Stack>();
  readonly #sources = new Map<number, string>();
  readonly #tallies = new Map<string, Tally>();
  readonly #programsByShader = new Map<number, Program>();
  /** A shader is compiled, and often waited for, before any program owns it. */
  readonly #unclaimedShaderCalls = new Map<number, TimedCall[]>();
  readonly #inspectionReader = new InspectionReader({
    program: (id) => this.#programs.get(id),
    stack: (id) => this.#stacks.get(id),
    texture: (id, context) => this.#textures.texture(id, context),
  });
  readonly #scope: OverrideScope;
  #nextSequence = 0;
  /** The start and end of the batch's frames, which date what has no time of its own. */
  #batchSpanMs = [0, 1];

  constructor(lists: CaptureLists, id: string, info: DocumentInfo) {
    this.#lists = lists;
    this.#offsetMs = info.timeOriginMs - (lists.documents[0] ?? info).timeOriginMs;
    this.#textures = new TextureReader(lists, this.#offsetMs);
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
      calls: [],
      resizes: [],
      marks: [],
      longScripts: [],
      warmupNotes: [],
      callLogs: new Map(),
    };
    this.#scope = {
      document: this.#document,
      offsetMs: this.#offsetMs,
      context: (contextId) => this.#contexts.get(contextId),
      stack: (stackId) => this.#stacks.get(stackId),
    };
    lists.documents.push(this.#document);
  }

  add(record: CaptureRecord): boolean {
    if (record.type === 'mappedStacks') {
      for (const { id, frames } of record.stacks) {
        const stack = this.#stacks.get(id);
        if (stack) stack.mappedFrames = frames;
      }
      return true;
    }
    if (record.sequence < this.#nextSequence) return false;
    this.#document.missingBatches += record.sequence - this.#nextSequence;
    this.#nextSequence = record.sequence + 1;
    const lastFrame = record.frames.slice(-FRAME_COLUMNS.length);
    if (lastFrame.length > 0)
      this.#batchSpanMs = [record.frames[1]!, lastFrame[1]! + lastFrame[2]!].map((ms) => ms + this.#offsetMs);
    // Textures' facts come last in a batch, but number them in the order they were made.
    for (const event of record.events) {
      if (event.type === 'context') this.#addContext(event, event.atMs + this.#offsetMs);
      const context = event.type === 'texture' && this.#contexts.get(event.contextId);
      if (context) this.#textures.announce(event, context);
    }
    for (const event of record.events) this.#addEvent(event);
    this.#addFrames(record);
    return true;
  }

  #addFrames({ frames: frameCells, work: workCells }: Batch): void {
    const framesByNumber = new Map<number, Frame>();
    for (let row = 0; row < frameCells.length; row += FRAME_COLUMNS.length) {
      const flags = frameCells[row + 5]!;
      const frame: Frame = {
        number: frameCells[row]!,
        startMs: frameCells[row + 1]! + this.#offsetMs,
        intervalMs: frameCells[row + 2]!,
        scriptMs: frameCells[row + 3]!,
        stallMs: frameCells[row + 4]!,
        isAsked: (flags & FrameFlag.asked) !== 0,
        isRested: (flags & FrameFlag.rested) !== 0,
        isSuspended: (flags & (FrameFlag.suspended | FrameFlag.inspected)) !== 0,
        work: [],
      };
      framesByNumber.set(frame.number, frame);
      this.#document.frames.push(frame);
    }
    for (let row = 0; row < workCells.length; row += WORK_HEAD_COLUMNS.length + WORK_COUNTERS.length) {
      const frame = framesByNumber.get(workCells[row]!);
      const context = this.#contexts.get(workCells[row + 1]!);
      if (!frame || !context) continue;
      const gpuMs = workCells[row + 2]!;
      const work = Object.assign(emptyCounters(), { context, gpuMs: gpuMs < 0 ? null : gpuMs });
      let cell = row + WORK_HEAD_COLUMNS.length;
      for (const counter of WORK_COUNTERS) work[counter] = workCells[cell++]!;
      frame.work.push(work);
      addCounters(context.totals, work);
      if (work.draws > 0) {
        context.framesDrawn++;
        context.lastDrawnAtMs = frame.startMs;
      }
    }
  }

  #addEvent(event: CaptureEvent): void {
    if (isOverrideEvent(event)) return addOverrideEvent(event, this.#scope);
    const atMs = 'atMs' in event ? event.atMs + this.#offsetMs : 0;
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
        const { signals = event.signals, pixelRatioChanges } = document.device;
        if (signals.pixelRatio !== event.signals.pixelRatio) insertInOrder(pixelRatioChanges, { atMs });
        document.device.signals = event.signals;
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
        return insertInOrder(document.marks, { atMs, name: event.name });
      case 'longScript':
        return insertInOrder(document.longScripts, {
          atMs,
          durationMs: event.durationMs,
          invoker: event.invoker,
          stack,
        });
      case 'callLog':
        document.callLogs.set(event.frameNumber, {
          read: () => this.#readCalls(event.cells),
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
        if (!context.extensions.includes(event.name)) context.extensions.push(event.name);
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
        return this.#addCall(event, this.#subject(event, context, stack), atMs);
      case 'tally':
        return this.#addTally(event, this.#subject(event, context, stack));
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
    for (const shaderId of [event.vertexShaderId, event.fragmentShaderId]) {
      if (shaderId === 0) continue;
      this.#programsByShader.set(shaderId, program);
      for (const call of this.#unclaimedShaderCalls.get(shaderId) ?? []) {
        call.program = program;
        program.calls.push(call);
      }
      this.#unclaimedShaderCalls.delete(shaderId);
    }
  }

  #addCall(event: EventOf<'call'>, subject: CallSubject, atMs: number): void {
    const program = this.#programs.get(event.programId) ?? this.#programsByShader.get(event.shaderId);
    const call: TimedCall = {
      ...subject,
      atMs,
      durationMs: event.durationMs,
      bytes: event.bytes,
      imageSize: event.imageSize,
      program,
    };
    insertInOrder(this.#document.calls, call);
    program?.calls.push(call);
    if (program || event.shaderId === 0) return;
    const unclaimed = this.#unclaimedShaderCalls.get(event.shaderId);
    if (unclaimed) unclaimed.push(call);
    else this.#unclaimedShaderCalls.set(event.shaderId, [call]);
  }

  #addTally(event: EventOf<'tally'>, subject: CallSubject): void {
    const key = `${event.contextId} ${event.textureId} ${event.kind} ${event.method}`;
    let tally = this.#tallies.get(key);
    if (!tally) {
      tally = { ...subject, calls: 0, frames: 0, durationMs: 0, bytes: 0, history: [] };
      subject.texture?.tallies.push(tally);
      this.#tallies.set(key, tally);
      subject.context.tallies.push(tally);
    }
    Object.assign(tally, subject);
    tally.calls += event.calls;
    tally.frames += event.frames;
    tally.durationMs += event.durationMs;
    tally.bytes += event.bytes;
    if (subject.texture) tally.history.push(...this.#batchSpanMs, event.calls);
  }

  #subject(event: EventOf<'call' | 'tally'>, context: Context, stack: Stack | undefined): CallSubject {
    const { kind, method, source, url, textureId } = event;
    return {
      context,
      kind,
      method,
      source,
      url,
      stack,
      texture: textureId ? this.#textures.texture(textureId, context) : undefined,
    };
  }

  #readCalls(cells: readonly number[]): LoggedCall[] {
    const calls: LoggedCall[] = [];
    for (let row = 0; row < cells.length; row += INTEGERS_PER_CALL) {
      const [head = 0, id = 0, first = 0, second = 0] = cells.slice(row, row + INTEGERS_PER_CALL);
      const context = this.#contexts.get(Math.floor(head / CALL_OP_COUNT));
      const op = head % CALL_OP_COUNT;
      if (!context) continue;
      if (op === CallOp.bindTexture) {
        calls.push({ context, op: 'bindTexture', texture: this.#textures.known(id) ?? null, unit: first });
      } else if (op === CallOp.useProgram) {
        calls.push({ context, op: 'useProgram', program: this.#programs.get(id) ?? null });
      } else {
        const [instances, subDraws] = op === CallOp.draw ? [second, 1] : [1, second];
        calls.push({
          context,
          op: 'draw',
          pipeline: this.#pipelines.get(id),
          vertices: first,
          instances,
          subDraws,
        });
      }
    }
    return calls;
  }
}
