/**
 * Warms one context, a slice in each frame.
 *
 * Most of a pipeline's cost falls in the GPU process, where no clock of ours sees it. So a slice is filled
 * by the stored costs where the stamp allows, and otherwise by an estimate that shrinks while frames stay
 * short. New pipelines wait for the fence behind the last ones; WebGL 1 has none, and waits for the next frame.
 */
import type { WarmupNote } from '../../capture/warmup-protocol.ts';
import { driverOf, OVERRUN_MS } from '../facts.ts';
import type { ListedContext, WarmupList } from '../types.ts';
import * as GL from './enums.ts';
import { findHost } from './host.ts';
import { enableExtensions, type Gl } from './own-gl.ts';
import { Painter } from './painter.ts';
import {
  type Draw,
  DROPPED,
  isDraw,
  linkAnswers,
  LINKED,
  LINKING,
  planWork,
  type Slot,
  WAITING,
} from './plan.ts';

/** More would take the cores that the page needs for loading. */
const MAX_PARALLEL_LINKS = 4;
/** How many frames a stall can come after its draw. */
const STALL_DELAY_FRAMES = 2;
/** Also the least that a stored cost counts for: GPU timers miss most of it on some drivers. */
const MIN_ESTIMATE_MS = 1;
const ESTIMATE_DECAY = 0.8;
/** Fewer and longer frames end the warming sooner, and at this length the page still answers input. */
const HURRIED_BUDGET_MS = 150;
/** GL has fewer error flags than this, so draining them always ends. */
const MAX_ERRORS = 8;

/** What all contexts share. */
export interface Shared {
  list: WarmupList;
  budgetMs: number;
  now: () => number;
  isWanted: (zones: string[]) => boolean;
  totals: { failed: number; worstFrameMs: number; overran: Set<string> };
}

interface Slice {
  worked: (Slot | Draw)[];
  /** What its first draws are expected to cost. */
  plannedMs: number;
  fence?: WebGLSync | null;
  /** In frames. Without a fence, that is all there is to go by. */
  age: number;
}

export class Warmer {
  readonly slots: Slot[];
  hasGivenUp = false;
  /** For how many frames in a row only draws have been left, and the page's state has forbidden them. */
  blockedFrames = 0;
  readonly #draws: Draw[];
  readonly #gl: Gl;
  readonly #context: object;
  readonly #shared: Shared;
  readonly #pageErrors: Set<number>;
  readonly #painter: Painter;
  /** Those that the programs are known to be compiled with. */
  readonly #extensions: string[];
  readonly #isParallel: boolean;
  readonly #hasTimings: boolean;
  /** Those that the GPU is not through with. */
  #slices: Slice[] = [];
  #estimateMs: number;
  #isHurried = false;
  #count = { total: 0, left: [] as (Slot | Draw)[] };

  constructor(gl: Gl, context: object, contexts: ListedContext[], shared: Shared, pageErrors: Set<number>) {
    const { list } = shared;
    this.#gl = gl;
    this.#context = context;
    this.#shared = shared;
    this.#pageErrors = pageErrors;
    this.#estimateMs = shared.budgetMs;
    ({ slots: this.slots, draws: this.#draws } = planWork(list, contexts));
    this.#extensions = enableExtensions(gl, contexts);
    this.#painter = new Painter(gl, 'fenceSync' in gl);
    this.#isParallel = this.#extensions.includes('KHR_parallel_shader_compile');
    const canUnmask = this.#extensions.includes('WEBGL_debug_renderer_info');
    const gpu: unknown = gl.getParameter(canUnmask ? GL.UNMASKED_RENDERER_WEBGL : GL.RENDERER);
    this.#hasTimings = gpu === list.stamp.gpu && driverOf(navigator.userAgent) === list.stamp.driver;
    this.note({ step: 'started', text: this.#hasTimings ? '' : 'stamp' });
  }

  note(note: WarmupNote): void {
    findHost().note(note, this.#context);
  }

  /** Counts the links and pipelines that have been asked for, with those still to do. Giving up freezes it. */
  count(): { total: number; left: (Slot | Draw)[] } {
    if (this.hasGivenUp) return this.#count;
    const wanted = [...this.slots, ...this.#draws].filter(({ listed }) =>
      this.#shared.isWanted(listed.zones),
    );
    const inFlight = this.#inFlight();
    const isLeft = (work: Slot | Draw): boolean =>
      isDraw(work) ? work.timesLeft > 0 || inFlight.includes(work) : work.stage < LINKED;
    return (this.#count = { total: wanted.length, left: wanted.filter(isLeft) });
  }

  /** Gives up a slot. The page's own program is never ours to delete. */
  drop(slot: Slot): void {
    slot.stage = DROPPED;
    for (const draw of slot.draws) draw.timesLeft = 0;
    this.deleteOwnObjects(slot);
  }

  deleteOwnObjects(slot: Slot): void {
    linkAnswers.delete(slot.program!);
    if (slot.program && slot.program !== slot.owner) this.#gl.deleteProgram(slot.program);
  }

  /** A source can test for an extension, so what was compiled without it is not what the page would get. */
  dropSlotsNaming(extensionName: string): void {
    if (this.#extensions.includes(extensionName)) return;
    this.#extensions.push(extensionName);
    // The macro's vendor can differ: WEBGL_draw_buffers defines GL_EXT_draw_buffers.
    const macro = new RegExp(extensionName.replace(/[^_]+/, 'GL_[a-z]+'), 'i');
    const { sources } = this.#shared.list;
    for (const slot of this.slots) {
      if (!macro.test(sources[slot.listed.vertex]! + sources[slot.listed.fragment]!)) continue;
      slot.shaderLogs = undefined;
      if (!slot.owner) this.drop(slot);
    }
  }

  /** Ends the work for good. What has been adopted stays so. */
  giveUp(): void {
    if (this.hasGivenUp) return;
    this.hasGivenUp = true;
    for (const slot of this.slots) if (!slot.owner) this.drop(slot);
    for (const { fence } of this.#slices) if (fence) this.#gl.deleteSync(fence);
    this.#painter.standIns.deleteAll();
  }

  /** `isHurried` holds in the first frames of a page that draws without waiting. */
  endFrame(frameMs: number, isHurried: boolean): void {
    const { totals, budgetMs } = this.#shared;
    const hasOverrun = frameMs > OVERRUN_MS;
    this.#isHurried = isHurried;
    this.#estimateMs = hasOverrun ? budgetMs : Math.max(MIN_ESTIMATE_MS, this.#estimateMs * ESTIMATE_DECAY);
    totals.worstFrameMs = Math.max(totals.worstFrameMs, frameMs);
    const ids = this.#inFlight().map((work) => {
      if (hasOverrun) totals.overran.add((isDraw(work) ? work.slot : work).listed.name);
      // A link is put down to the program's first pipeline.
      return (isDraw(work) ? work : work.draws[0])?.listed.id;
    });
    this.note({ step: 'frame', durationMs: frameMs, text: ids.join(' ') });
  }

  runSlice(mayUseCanvas: boolean): void {
    if (this.hasGivenUp) return;
    const gl = this.#gl;
    const startMs = this.#shared.now();
    this.#slices = this.#slices.filter((slice) => {
      const { fence } = slice;
      if (!fence) return slice.age++ < STALL_DELAY_FRAMES;
      return gl.getSyncParameter(fence, GL.SYNC_STATUS) === GL.UNSIGNALED || gl.deleteSync(fence);
    });
    const { left } = this.count();
    const canDraw = this.#painter.canDraw();
    const isBlocked = !canDraw && left.length > 0 && left.every((work) => isDraw(work) && work.timesLeft > 0);
    this.blockedFrames = isBlocked ? this.blockedFrames + 1 : 0;
    // That can last, and asking for errors would stall every frame of it.
    if (isBlocked) return;
    const slice: Slice = { worked: [], plannedMs: 0, age: 0 };
    for (const error of this.#takeErrors()) this.#pageErrors.add(error);
    try {
      this.#work(slice, canDraw, mayUseCanvas);
    } finally {
      this.#painter.borrowed.giveBack();
      this.#takeErrors();
    }
    if (slice.worked.length > 0) {
      slice.fence = gl.fenceSync?.(GL.SYNC_GPU_COMMANDS_COMPLETE, 0);
      this.#slices.push(slice);
      gl.flush();
    }
    if (this.count().left.length === 0) this.#painter.standIns.deleteAll();
    this.note({ step: 'slice', durationMs: this.#shared.now() - startMs });
  }

  #inFlight(): (Slot | Draw)[] {
    return this.#slices.flatMap(({ worked }) => worked);
  }

  #work(slice: Slice, canDraw: boolean, mayUseCanvas: boolean): void {
    const { now } = this.#shared;
    // Not the slice's start: its first query waits for the page's own frame, which would use up the budget.
    const startMs = now();
    const { worked } = slice;
    const { left } = this.#count;
    // Repeats alone are no reason to hurry.
    const budgetMs =
      this.#isHurried && left.some((work) => !(work as Draw).isDrawn)
        ? HURRIED_BUDGET_MS
        : this.#shared.budgetMs;
    const isBuilding = this.#slices.some(({ fence, plannedMs }) => fence && plannedMs > 0);
    // One piece of work can't be split, so the first is done whatever it costs.
    const fits = (costMs: number): boolean =>
      worked.length === 0 || Math.max(slice.plannedMs, now() - startMs) + costMs < budgetMs;

    const linking = this.slots.filter((slot) => slot.stage === LINKING && !this.settleLink(slot));
    for (const draw of canDraw ? left : []) {
      if (!isDraw(draw)) continue;
      // The page has drawn it by now.
      if (this.#isHurried && draw.slot.owner && draw.listed.isDrawnAtOnce) draw.timesLeft = 0;
      if (draw.slot.stage !== LINKED || draw.timesLeft === 0 || (isBuilding && !draw.isDrawn)) continue;
      const storedMs = this.#hasTimings ? draw.listed.costMs : null;
      const costMs = draw.isDrawn ? 0 : Math.max(MIN_ESTIMATE_MS, storedMs ?? this.#estimateMs);
      // Repeats ride along with one first draw, or a list of slow pipelines would take three times as long.
      if (!fits(slice.plannedMs > 0 ? costMs : 0)) break;
      slice.plannedMs += costMs;
      worked.push(draw);
      this.#draw(draw, mayUseCanvas);
    }
    for (const slot of left) {
      if (isDraw(slot) || slot.stage !== WAITING) continue;
      if (linking.length >= MAX_PARALLEL_LINKS || !fits(0)) break;
      worked.push(slot);
      this.#link(slot);
      if (this.#isParallel || !this.settleLink(slot)) linking.push(slot);
    }
  }

  #link(slot: Slot): void {
    const gl = this.#gl;
    const { vertex, fragment, bindings, varyings, bufferMode } = slot.listed;
    const program = (slot.program = gl.createProgram());
    slot.stage = LINKING;
    slot.shaders = [vertex, fragment].map((source, stage) => {
      const shader = gl.createShader(stage ? GL.FRAGMENT_SHADER : GL.VERTEX_SHADER)!;
      gl.shaderSource(shader, this.#shared.list.sources[source]!);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      // It lives for as long as the program does.
      gl.deleteShader(shader);
      return shader;
    });
    for (const { name, location } of bindings) gl.bindAttribLocation(program, location, name);
    if (bufferMode) gl.transformFeedbackVaryings(program, varyings, bufferMode);
    gl.linkProgram(program);
  }

  /** False while a parallel link is still running. */
  settleLink(slot: Slot): boolean {
    const gl = this.#gl;
    const program = slot.program!;
    if (this.#isParallel && !gl.getProgramParameter(program, GL.COMPLETION_STATUS_KHR)) return false;
    if (gl.getProgramParameter(program, GL.LINK_STATUS)) {
      slot.stage = LINKED;
      const blockCount: unknown =
        'fenceSync' in gl ? gl.getProgramParameter(program, GL.ACTIVE_UNIFORM_BLOCKS) : null;
      linkAnswers.set(program, { log: gl.getProgramInfoLog(program), blockCount });
      slot.shaderLogs = slot.shaders?.map((shader) => gl.getShaderInfoLog(shader) ?? '');
    } else {
      for (const draw of slot.draws) this.#fail(draw);
      this.drop(slot);
    }
    return true;
  }

  #draw(draw: Draw, mayUseCanvas: boolean): void {
    const { slot, listed } = draw;
    // ANGLE optimises one pipeline at a time, so those built in a crowd need more draws until their turn comes.
    if (!this.#isHurried || !draw.isDrawn) draw.timesLeft--;
    this.#painter.draw(slot, listed.state, mayUseCanvas);
    if (this.#takeErrors().length > 0) return this.#fail(draw);
    if (!draw.isDrawn && slot.owner) this.note({ step: 'ready', key: listed.id, program: slot.owner });
    draw.isDrawn = true;
  }

  #fail(draw: Draw): void {
    draw.timesLeft = 0;
    this.#shared.totals.failed++;
    this.note({ step: 'failed', key: draw.listed.id });
  }

  #takeErrors(): number[] {
    const errors: number[] = [];
    for (let error; errors.length < MAX_ERRORS && (error = this.#gl.getError());) errors.push(error);
    // This one is the page's to hear, whoever comes across it.
    if (errors.includes(GL.CONTEXT_LOST_WEBGL)) this.#pageErrors.add(GL.CONTEXT_LOST_WEBGL);
    return errors;
  }
}
