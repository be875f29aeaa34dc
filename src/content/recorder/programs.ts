import { LinkSetupShadow } from '../../capture/warmup-protocol.ts';
import { roundMs } from './frame-queue.ts';
import { VERTEX_SHADER } from './gl-enums.ts';
import type { Journal } from './journal.ts';
import { labelOf } from './labels.ts';
import { ProgramOutcomes } from './program-outcomes.ts';

export const PROGRAM_QUERIES = ['getAttachedShaders', 'getShaderSource', 'getShaderParameter'] as const;
type ProgramQueries = Pick<WebGLRenderingContext, (typeof PROGRAM_QUERIES)[number]>;

const SHADER_TYPE = 0x8b4f;

export interface ShaderShadow {
  id: number;
  type: number;
  sourceId: number;
  source: string;
}

export class ProgramShadow {
  readonly id: number;
  /** Pipeline ids by the hash of their state. A link empties it. */
  readonly pipelineIds = new Map<number, number>();
  readonly setup = new LinkSetupShadow();
  /** As last linked. Engines delete and detach their shaders, so GL can't be asked for these later. */
  sources: { vertex: string; fragment: string } | undefined;
  /** Linked, and no call has waited for the result yet. */
  isLinkPending = false;
  /** GL has taken it in `useProgram` since its last link, so that link succeeded. */
  isUsable = false;
  /** Since the last batch. */
  draws = 0;

  constructor(id: number) {
    this.id = id;
  }

  /** Until it has been drawn, a query on it is part of building it. */
  get isBeingBuilt(): boolean {
    return this.isLinkPending || this.pipelineIds.size === 0;
  }
}

/** One context's shaders and programs. Its queries are ones that the browser answers without the GPU. */
export class Programs {
  readonly outcomes: ProgramOutcomes;
  /** By location. GL can't be asked for these later. */
  readonly uniformNames = new WeakMap<WebGLUniformLocation, string>();
  readonly #journal: Journal;
  readonly #contextId: number;
  readonly #gl: ProgramQueries;
  #shaders = new WeakMap<WebGLShader, ShaderShadow>();
  #programs = new WeakMap<WebGLProgram, ProgramShadow>();

  constructor(journal: Journal, contextId: number, gl: ProgramQueries) {
    this.#journal = journal;
    this.#contextId = contextId;
    this.#gl = gl;
    this.outcomes = new ProgramOutcomes(journal);
  }

  /** A lost context's objects are of no use once it is restored. */
  forgetAll(): void {
    this.#shaders = new WeakMap();
    this.#programs = new WeakMap();
  }

  /** Without `type`, GL is asked for it. */
  addShader(
    shader: WebGLShader,
    type = Number(this.#gl.getShaderParameter(shader, SHADER_TYPE)),
  ): ShaderShadow {
    const shadow = { id: this.#journal.nextId(), type, sourceId: 0, source: '' };
    this.#shaders.set(shader, shadow);
    return shadow;
  }

  knownShader(shader: unknown): ShaderShadow | undefined {
    return this.#shaders.get(shader as WebGLShader);
  }

  knownProgram(program: unknown): ProgramShadow | undefined {
    return this.#programs.get(program as WebGLProgram);
  }

  addProgram(program: WebGLProgram, isPreexisting: boolean): ProgramShadow {
    const shadow = new ProgramShadow(this.#journal.nextId());
    this.#programs.set(program, shadow);
    this.#journal.write({ type: 'program', id: shadow.id, contextId: this.#contextId, isPreexisting });
    return shadow;
  }

  noteSource(shadow: ShaderShadow, source: string): void {
    shadow.source = source;
    shadow.sourceId = this.#journal.textId('source', source);
    this.outcomes.startAnew(shadow);
  }

  /** `stackId` is 0 for a link that happened before the recorder arrived. */
  noteLink(program: WebGLProgram, shadow: ProgramShadow, atMs: number, stackId: number): void {
    const shaders = (this.#gl.getAttachedShaders(program) ?? []).map((shader) => this.#shaderOf(shader));
    const vertex = shaders.find(({ type }) => type === VERTEX_SHADER);
    const fragment = shaders.find(({ type }) => type !== VERTEX_SHADER);
    shadow.sources = vertex && fragment && { vertex: vertex.source, fragment: fragment.source };
    shadow.pipelineIds.clear();
    this.outcomes.startAnew(shadow);
    this.#journal.write({
      type: 'link',
      programId: shadow.id,
      atMs: roundMs(atMs),
      vertexShaderId: vertex?.id ?? 0,
      fragmentShaderId: fragment?.id ?? 0,
      vertexSourceId: vertex?.sourceId ?? 0,
      fragmentSourceId: fragment?.sourceId ?? 0,
      label: labelOf(program),
      setup: shadow.setup.describe(),
      stackId,
    });
  }

  #shaderOf(shader: WebGLShader): ShaderShadow {
    const shadow = this.knownShader(shader) ?? this.addShader(shader);
    if (shadow.sourceId === 0) this.noteSource(shadow, this.#gl.getShaderSource(shader) ?? '');
    return shadow;
  }
}
