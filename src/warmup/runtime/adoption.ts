/**
 * Lets the page's objects stand for warmed ones. The page keeps its own shaders and programs; their compile
 * and link are skipped, and calls that need the result are given the warmed object instead.
 */
import type { LinkSetupShadow } from '../../capture/warmup-protocol.ts';
import * as GL from './enums.ts';
import type { Gl } from './own-gl.ts';
import { DROPPED, LINKED, LINKING, linkKey, type Slot } from './plan.ts';
import type { Warmer } from './warmer.ts';

/** By the page's program: the warmed one. */
export const warmedPrograms = new WeakMap<object, WebGLProgram>();
/** The other way round. */
export const pagePrograms = new WeakMap<object, WebGLProgram>();
/** Only programs that were made after the hooks went in, as the setup of any other is unknown. */
export const linkSetups = new WeakMap<object, LinkSetupShadow>();
/** The page's shaders whose compile has been skipped, with the log that it would have left. */
export const skippedShaders = new WeakMap<object, string>();

/** 0 for a vertex shader, 1 for a fragment shader. Asking GL would wait for the GPU process. */
export const shaderStages = new WeakMap<object, number>();

export class Adoption {
  readonly #gl: Gl;
  readonly #warmer: Warmer;
  /** By the page's shader: which of the list's sources it was last compiled from. */
  readonly #compiledSources = new WeakMap<object, number | undefined>();
  readonly #slots = new WeakMap<object, Slot>();

  constructor(gl: Gl, warmer: Warmer) {
    this.#gl = gl;
    this.#warmer = warmer;
  }

  /** True if the page's compile can be skipped, since the same source has compiled here already. */
  skipCompile(shader: WebGLShader, source: number | undefined): boolean {
    this.#compiledSources.set(shader, source);
    const stage = shaderStages.get(shader);
    const twin = this.#warmer.slots.find(
      (slot) =>
        slot.shaderLogs &&
        source !== undefined &&
        [slot.listed.vertex, slot.listed.fragment][stage!] === source,
    );
    if (twin) skippedShaders.set(shader, twin.shaderLogs![stage!]!);
    return Boolean(twin);
  }

  /** Makes up for a skipped compile, before anything that needs the real one. */
  compileIfSkipped(shader: WebGLShader): void {
    if (skippedShaders.delete(shader)) this.#gl.compileShader(shader);
  }

  /** Does all that the page's `linkProgram` should. */
  link(program: WebGLProgram): void {
    const gl = this.#gl;
    const former = warmedPrograms.get(program) ?? program;
    const isCurrent = gl.getParameter(GL.CURRENT_PROGRAM) === former;
    // GL refuses this link, and must say so about the program that is really in use.
    if (isCurrent && 'fenceSync' in gl && gl.getParameter(GL.TRANSFORM_FEEDBACK_ACTIVE))
      return gl.linkProgram(former);

    const shaders = gl.getAttachedShaders(program) ?? [];
    const slot = this.#findSlot(program, shaders);
    const warmed = slot?.stage === LINKED ? slot.program : undefined;
    this.release(program);
    warmedPrograms.delete(program);
    if (warmed) {
      warmedPrograms.set(program, warmed);
      pagePrograms.set(warmed, program);
      this.#warmer.note({ step: 'adopted', program });
    } else {
      for (const shader of shaders) this.compileIfSkipped(shader);
      gl.linkProgram(program);
    }
    if (slot) this.#claim(slot, program);
    // A relink of the current program takes effect at once, and one that fails leaves nothing to draw with.
    if (isCurrent && (warmed || former !== program))
      gl.useProgram(warmed ?? (gl.getProgramParameter(program, GL.LINK_STATUS) ? program : null));
  }

  /** The page has deleted its program, or is linking it anew. */
  release(program: WebGLProgram): void {
    const slot = this.#slots.get(program);
    if (this.#slots.delete(program)) this.#warmer.drop(slot!);
  }

  #findSlot(program: WebGLProgram, shaders: WebGLShader[]): Slot | undefined {
    const setup = linkSetups.get(program)!;
    if (this.#gl.getProgramParameter(program, GL.DELETE_STATUS)) return undefined;
    const sources: (number | undefined)[] = [];
    for (const shader of shaders) sources[shaderStages.get(shader)!] = this.#compiledSources.get(shader);
    const key = linkKey(sources[0], sources[1], setup);
    const slot = this.#warmer.slots.find((each) => each.key === key && !each.owner && each.stage !== DROPPED);
    if (slot?.stage === LINKING) this.#warmer.settleLink(slot);
    return slot?.stage === DROPPED ? undefined : slot;
  }

  /** Where the warmed program wasn't ready, the slot's pipelines are drawn with the page's own. */
  #claim(slot: Slot, program: WebGLProgram): void {
    if (slot.stage !== LINKED) {
      this.#warmer.deleteOwnObjects(slot);
      slot.program = program;
      slot.shaders = undefined;
      slot.stage = LINKING;
    }
    slot.owner = program;
    this.#slots.set(program, slot);
    for (const { isDrawn, listed } of slot.draws)
      if (isDrawn) this.#warmer.note({ step: 'ready', key: listed.id, program });
  }
}
