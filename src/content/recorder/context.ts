import type { CaptureEvent } from '../../capture/schema.ts';
import { CALL_OP_COUNT, CallOp, type Counters, emptyCounters } from '../../capture/tables.ts';
import { bufferAttributes, pipelineSwitches } from '../../capture/warmup-protocol.ts';
import { REAL_VALUE } from '../page-events.ts';
import { BufferBindings } from './buffer-bindings.ts';
import type { CallRing } from './call-ring.ts';
import { describeCanvas } from './canvas-facts.ts';
import { attempt, noteFault } from './faults.ts';
import { roundMs } from './frame-queue.ts';
import * as GL from './gl-enums.ts';
import { GpuTimer, type GpuSpan, type PendingTimers } from './gpu-timer.ts';
import { HiddenExtensions } from './hidden-extensions.ts';
import type { Journal } from './journal.ts';
import type { Patcher } from './patcher.ts';
import { FramebufferShadow, PipelineShadow, VertexArrayShadow } from './pipeline-state.ts';
import type { Platform } from './platform.ts';
import { PROGRAM_QUERIES, Programs, type ProgramShadow } from './programs.ts';
import { RealState } from './real-state.ts';
import { Resources } from './resources.ts';
import { type CallTiming, TimedCalls } from './timed-calls.ts';
import { isAttributeFormat, isFramebufferTarget } from './valid-state.ts';

export type Gl = WebGLRenderingContext | WebGL2RenderingContext;

/** What all of a document's contexts share. */
export interface Services {
  platform: Platform;
  patcher: Patcher;
  journal: Journal;
  ring: CallRing;
  timers: PendingTimers;
  /** Aborted when recording stops. */
  signal: AbortSignal;
}

/** Hears of a call once GL has taken it. `receiver` is the context or one of its extensions. */
export type CallTap = (method: string, args: readonly unknown[], receiver: unknown) => void;

const CURRENT_PROGRAM = 0x8b8d;
const VERTEX_ARRAY_BINDING = 0x85b5;
const [DRAW_FRAMEBUFFER_BINDING, READ_FRAMEBUFFER_BINDING] = [0x8ca6, 0x8caa];
const [MAX_COMBINED_TEXTURE_IMAGE_UNITS, MAX_VERTEX_ATTRIBS, MAX_COLOR_ATTACHMENTS] = [
  0x8b4d, 0x8869, 0x8cdf,
];
/** There are no enums for more. */
const MOST_COLOUR_ATTACHMENTS = 16;
const OWN_METHODS = [
  'getBufferParameter',
  'getContextAttributes',
  'getSupportedExtensions',
  'getParameter',
  'getExtension',
  'isContextLost',
  'isEnabled',
  ...PROGRAM_QUERIES,
] as const;

function primitiveCount(mode: number, vertices: number): number {
  if (mode === GL.TRIANGLES) return (vertices / 3) | 0;
  if (mode === GL.POINTS || mode === GL.LINE_LOOP) return vertices;
  if (mode === GL.LINES) return vertices >> 1;
  return Math.max(0, vertices - (mode === GL.LINE_STRIP ? 1 : 2));
}

/** Records one WebGL context. Only the page's context keeps it alive. */
export class ContextRecorder {
  readonly id: number;
  readonly journal: Journal;
  readonly programs: Programs;
  readonly timedCalls: TimedCalls;
  readonly #services: Services;
  readonly #ring: CallRing;
  readonly gl: Gl;
  readonly #own: Pick<Gl, (typeof OWN_METHODS)[number]>;
  readonly isPreexisting: boolean;
  readonly isWebGl2: boolean;
  readonly realState: RealState;
  readonly #callHead: number;

  counters: Counters = emptyCounters();
  /** Has had a call since its counters were last taken. */
  isWorking = false;
  /** Set during an inspection. */
  tap: CallTap | undefined;
  /** Those that the page has enabled, by name. */
  readonly extensions = new Map<string, object>();
  lossCount = 0;
  /** The first of the latest frames in a row that it had calls in. */
  busySinceFrame = 0;
  // A restored context starts these anew.
  state!: PipelineShadow;
  resources!: Resources;
  buffers!: BufferBindings;
  /** The device's own, whatever a tier override says. */
  limits!: { textureUnits: number; attributes: number; colourAttachments: number };
  /** Those that GL has been seen to bind, until they are deleted. */
  #vertexArrays!: WeakMap<object, VertexArrayShadow>;
  #framebuffers!: WeakMap<object, FramebufferShadow>;
  hiddenExtensions!: HiddenExtensions;
  gpuTimer!: GpuTimer;

  #program: ProgramShadow | undefined;
  #isProgramUnknown: boolean;
  #creditedDraws = 0;
  /** Since the context was made. */
  drawCount = 0;
  #drawnHash = 0;
  /** 0 until the current program's pipeline has been looked up. */
  #pipelineId = 0;
  #isLost = false;
  #width: number;
  #height: number;
  #stretchCount = 0;

  constructor(services: Services, gl: Gl, isPreexisting: boolean) {
    this.#services = services;
    this.journal = services.journal;
    this.#ring = services.ring;
    this.gl = gl;
    this.#own = services.patcher.unwrapped(gl, OWN_METHODS);
    this.isWebGl2 = 'fenceSync' in gl;
    this.realState = new RealState(this, services.patcher);
    this.isPreexisting = this.#isProgramUnknown = isPreexisting;
    this.id = this.journal.nextId();
    this.#callHead = this.id * CALL_OP_COUNT;
    this.programs = new Programs(this.journal, this.id, this.#own);
    this.timedCalls = new TimedCalls(this.journal, this.id);
    this.#width = gl.canvas.width;
    this.#height = gl.canvas.height;
    this.#isLost = this.#own.isContextLost();
    this.#startAnew();
    this.journal.write({
      type: 'context',
      id: this.id,
      atMs: this.#nowMs(),
      api: this.isWebGl2 ? 'webgl2' : 'webgl',
      isOffscreen: !('style' in gl.canvas),
      isPreexisting,
      attributes: bufferAttributes(this.#own.getContextAttributes()),
      hasGpuTimer: this.hiddenExtensions.timer !== null,
      renderer: this.hiddenExtensions.renderer,
      hasParallelCompile: this.#own.getSupportedExtensions()?.includes('KHR_parallel_shader_compile'),
      width: this.#width,
      height: this.#height,
    });
  }

  get program(): ProgramShadow | undefined {
    return this.#program;
  }

  /** `getParameter`, for what the browser answers without the GPU process. */
  ask(name: number): unknown {
    return this.#own.getParameter(name);
  }

  /** Has the page enabled this extension, as far as can be known? */
  mayUse(name: string): boolean {
    return this.isPreexisting || this.extensions.has(name);
  }

  /** `getExtension` takes a name in any case. */
  extensionName(name: string): string {
    const lowerName = name.toLowerCase();
    return this.#own.getSupportedExtensions()?.find((each) => each.toLowerCase() === lowerName) ?? name;
  }

  /** Called at the first call of each stretch of script. */
  beginWork(): void {
    this.isWorking = true;
    if (this.#isLost && !this.#own.isContextLost()) {
      this.#isLost = false;
      this.#startAnew();
      this.journal.write({ type: 'contextLoss', contextId: this.id, atMs: this.#nowMs(), isLost: false });
    }
    // Engines label their canvas after they have made its context, so look again now and then.
    const count = ++this.#stretchCount;
    if ((count & (count - 1)) === 0) this.journal.noteChange(this);
    // A query begun while lost would be polled after the restore, and raise errors for the page.
    if (!this.#isLost) this.gpuTimer.begin();
  }

  endWork(frameNumber: number): GpuSpan[] {
    if (frameNumber > this.timedCalls.frameNumber + 1) this.busySinceFrame = frameNumber;
    this.timedCalls.frameNumber = frameNumber;
    this.isWorking = false;
    return this.gpuTimer.finish();
  }

  takeCounters(): Counters {
    this.#creditDraws();
    const counters = this.counters;
    // Only multi-draws have counted theirs, as what they have beyond one.
    counters.subDraws += counters.draws;
    this.counters = emptyCounters();
    return counters;
  }

  summarize(): CaptureEvent {
    return { type: 'canvas', contextId: this.id, ...describeCanvas(this.gl.canvas) };
  }

  /** Building the list here keeps the hottest wrappers short enough to be inlined. */
  tell(method: string, ...args: unknown[]): void {
    this.tellOf(method, args, this.gl);
  }

  tellOf(method: string, args: readonly unknown[], receiver: unknown): void {
    try {
      this.tap?.(method, args, receiver);
    } catch (error) {
      noteFault(error);
    }
  }

  noteLost(): void {
    this.#isLost = true;
    this.lossCount++;
    this.gpuTimer.abandon();
    this.journal.write({ type: 'contextLoss', contextId: this.id, atMs: this.#nowMs(), isLost: true });
  }

  noteCanvasSetter(timing: CallTiming): void {
    this.counters.resizeMs += timing.durationMs;
    this.timedCalls.record('resize', timing, {});
    this.noteSize(timing);
  }

  noteLink(program: WebGLProgram, atMs: number): ProgramShadow | undefined {
    this.counters.links++;
    this.#creditDraws();
    const shadow =
      this.programs.knownProgram(program) ??
      (this.isPreexisting ? this.programs.addProgram(program, false) : undefined);
    if (!shadow) return undefined;
    shadow.isLinkPending = true;
    shadow.isUsable = false;
    this.#pipelineId = 0;
    this.programs.noteLink(program, shadow, atMs, this.journal.stackId());
    return shadow;
  }

  useProgram(program: unknown, shadow: ProgramShadow | undefined): void {
    this.counters.programChanges++;
    this.#ring.push(this.#callHead + CallOp.useProgram, shadow ? shadow.id : 0, 0, 0);
    this.#creditDraws();
    if (shadow !== this.#program) this.#pipelineId = 0;
    this.#program = shadow;
    this.#isProgramUnknown = this.isPreexisting && !shadow && Boolean(program);
  }

  /** After a `useProgram` that GL may have refused. */
  useUnprovenProgram(): void {
    const program = this.ask(CURRENT_PROGRAM);
    const shadow = this.programs.knownProgram(program);
    // One that was current already stays so through a failed link, and through its deletion.
    if (shadow && shadow !== this.#program) shadow.isUsable = true;
    this.useProgram(program, shadow);
  }

  bindTexture(target: number, texture: unknown): void {
    this.counters.textureBinds++;
    const textureId = this.resources.bindTexture(target, texture);
    this.#ring.push(this.#callHead + CallOp.bindTexture, textureId, this.resources.unit, target);
  }

  countUpload(bytes: number): void {
    this.counters.uploads++;
    if (bytes > 0) this.counters.uploadBytes += bytes;
  }

  setEnabled(capability: number, isEnabled: boolean): void {
    this.counters.stateChanges++;
    if (capability === GL.UNREADABLE) this.realState.rereadSwitches();
    else this.state.edit().setEnabled(capability, isEnabled);
  }

  bindBuffer(target: number, buffer: unknown): void {
    this.counters.stateChanges++;
    this.buffers.bind(target, buffer);
  }

  pointAttribute(
    index: number,
    size: number,
    type: number,
    kind: number,
    stride: number,
    offset: unknown,
  ): void {
    this.counters.stateChanges++;
    if (!this.state.vertexArray.hasFormat(index, size, type, kind, stride))
      this.#changeAttribute(index, size, type, kind, stride, GL.stateValue(offset));
  }

  bindVertexArray(object: unknown): void {
    this.counters.stateChanges++;
    this.state.vertexArray =
      (object ? this.#vertexArrays.get(object) : this.state.defaultVertexArray) ?? this.#askVertexArray();
  }

  deleteVertexArray(object: unknown): void {
    const { state } = this;
    if (this.#vertexArrays.get(object as object) === state.vertexArray)
      state.vertexArray = state.defaultVertexArray;
    this.#vertexArrays.delete(object as object);
  }

  /** Takes one that GL has bound. */
  framebuffer(object: unknown): FramebufferShadow | undefined {
    if (!object) return undefined;
    if (!this.#framebuffers.has(object)) this.#framebuffers.set(object, new FramebufferShadow());
    return this.#framebuffers.get(object);
  }

  bindFramebuffer(target: number, object: unknown): void {
    this.counters.stateChanges++;
    const shadow = this.#framebuffers.get(object as object);
    if (isFramebufferTarget(this, target) && (shadow || !object)) this.state.bindFramebuffer(target, shadow);
    else this.#askFramebuffers();
  }

  deleteFramebuffer(object: unknown): void {
    if (this.#framebuffers.delete(object as object)) this.#askFramebuffers();
  }

  /** Called before the draw. True if it is its pipeline's first, and `endFirstDraw` must follow. */
  draw(mode: number, vertices: number, instances: number): boolean {
    const primitives = primitiveCount(mode, vertices) * instances;
    const isFirst = this.#countDraw(mode, primitives);
    this.#ring.push(this.#callHead + CallOp.draw, this.#pipelineId, vertices, instances);
    return isFirst;
  }

  /** As `draw`. `rangeAt` gives each sub-draw's vertices and instances. */
  multiDraw(mode: number, subDraws: number, rangeAt: (index: number, part: 0 | 1) => number): boolean {
    let vertices = 0;
    let primitives = 0;
    for (let index = 0; index < subDraws; index++) {
      const count = rangeAt(index, 0);
      vertices += count;
      primitives += primitiveCount(mode, count) * rangeAt(index, 1);
    }
    this.counters.subDraws += subDraws - 1;
    const isFirst = this.#countDraw(mode, primitives);
    this.#ring.push(this.#callHead + CallOp.multiDraw, this.#pipelineId, vertices, subDraws);
    return isFirst;
  }

  endFirstDraw(): void {
    attempt(() => this.gpuTimer.endFirstDraw(this.#pipelineId));
  }

  #changeAttribute(
    index: number,
    size: number,
    type: number,
    kind: number,
    stride: number,
    offset: number,
  ): void {
    if (
      index >= 0 &&
      index < this.limits.attributes &&
      isAttributeFormat(this.isWebGl2, size, type, kind, stride, offset)
    ) {
      if (offset === 0 || this.buffers.bound(GL.ARRAY_BUFFER))
        this.state.vertexArray.setFormat(index, size, type, kind, stride);
    } else if ([index, size, type, stride, offset].includes(GL.UNREADABLE)) this.realState.rereadAttributes();
  }

  #askVertexArray(): VertexArrayShadow {
    // An extension from before a loss does nothing, and its enum would raise an error.
    if (!this.isWebGl2 && !this.mayUse('OES_vertex_array_object')) return this.state.vertexArray;
    const object = this.ask(VERTEX_ARRAY_BINDING);
    if (!object) return this.state.defaultVertexArray;
    if (!this.#vertexArrays.has(object)) this.#vertexArrays.set(object, new VertexArrayShadow());
    return this.#vertexArrays.get(object)!;
  }

  #askFramebuffers(): void {
    this.state.bindFramebuffer(GL.FRAMEBUFFER, this.framebuffer(this.ask(DRAW_FRAMEBUFFER_BINDING)));
    if (this.isWebGl2)
      this.state.bindFramebuffer(GL.READ_FRAMEBUFFER, this.framebuffer(this.ask(READ_FRAMEBUFFER_BINDING)));
  }

  /** Draws go to their program when it is left, which keeps that off the path of each draw. */
  #creditDraws(): void {
    const draws = this.drawCount - this.#creditedDraws;
    this.#creditedDraws += draws;
    if (draws > 0 && this.#program) this.programs.outcomes.countDraws(this.#program, draws);
  }

  #countDraw(mode: number, primitives: number): boolean {
    const counters = this.counters;
    counters.draws++;
    this.drawCount++;
    // A draw of nothing builds no pipeline, so it is not the first.
    if (primitives <= 0) return false;
    counters.primitives += primitives;
    const hash = this.state.hash(mode);
    return (hash !== this.#drawnHash || this.#pipelineId === 0) && this.#switchPipeline(mode, hash);
  }

  #switchPipeline(mode: number, hash: number): boolean {
    if (this.#isProgramUnknown) this.#adoptCurrentProgram();
    const program = this.#program;
    if (!program || mode < 0 || mode > GL.TRIANGLE_FAN) return false;
    this.#drawnHash = hash;
    this.#pipelineId = program.pipelineIds.get(hash) ?? 0;
    if (this.#pipelineId !== 0) return false;
    const id = (this.#pipelineId = this.journal.nextId());
    program.pipelineIds.set(hash, id);
    const atMs = this.#nowMs();
    const state = this.state.describe(mode);
    this.journal.write({
      type: 'firstDraw',
      id,
      programId: program.id,
      atMs,
      state,
      switches: pipelineSwitches(this.isWebGl2).filter(this.#own.isEnabled),
      stackId: this.journal.stackId(),
    });
    this.gpuTimer.begin(id);
    return true;
  }

  /** Asking GL for it, not trusting `useProgram`, means that the queries which follow can raise no error. */
  #adoptCurrentProgram(): void {
    this.#isProgramUnknown = false;
    const program = this.#own.getParameter(CURRENT_PROGRAM) as WebGLProgram | null;
    if (!program) return;
    this.#program = this.programs.knownProgram(program);
    if (this.#program) return;
    this.#program = this.programs.addProgram(program, true);
    this.programs.noteLink(program, this.#program, this.#nowMs(), 0);
  }

  noteSize(setter: CallTiming | undefined): void {
    const { width, height } = this.gl.canvas;
    if (width === this.#width && height === this.#height) return;
    this.#width = width;
    this.#height = height;
    const [atMs, stackId] = setter ? [roundMs(setter.startMs), this.journal.stackId()] : [this.#nowMs(), 0];
    this.journal.write({ type: 'resize', contextId: this.id, atMs, width, height, stackId });
  }

  #startAnew(): void {
    this.state = new PipelineShadow();
    const getParameter = this.#own.getParameter as (name: number, mark: string) => number | null;
    const limit = (name: number): number => getParameter(name, REAL_VALUE) ?? 0;
    this.limits = {
      textureUnits: limit(MAX_COMBINED_TEXTURE_IMAGE_UNITS),
      attributes: limit(MAX_VERTEX_ATTRIBS),
      colourAttachments: this.isWebGl2 ? limit(MAX_COLOR_ATTACHMENTS) : MOST_COLOUR_ATTACHMENTS,
    };
    this.resources = new Resources(this.journal, this);
    this.buffers = new BufferBindings(this.#own, this.isWebGl2, this.resources.inventory, this.state);
    this.#vertexArrays = new WeakMap();
    this.#framebuffers = new WeakMap();
    this.programs.forgetAll();
    this.extensions.clear();
    this.#program = undefined;
    this.#pipelineId = 0;
    this.hiddenExtensions = new HiddenExtensions(this.isPreexisting ? undefined : this.#own);
    this.gpuTimer = new GpuTimer(this.#services, this.gl, this.hiddenExtensions.timer, (pipelineId, gpuMs) =>
      this.journal.write({ type: 'firstDrawDone', pipelineId, atMs: this.#nowMs(), gpuMs }),
    );
  }

  #nowMs(): number {
    return roundMs(this.#services.platform.now());
  }
}
