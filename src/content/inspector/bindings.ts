import type { OwnGl } from './own-gl.ts';
import { numberOf } from './settings.ts';

/** Leaves room for a unit or an index beside a parameter's enum. */
const SLOT = 0x1_0000;

export interface IndexedBuffer {
  buffer: WebGLBuffer | null;
  offset: number;
  size: number;
}

/** Which objects a context has bound. As with `Settings`, GL is asked only for what has not been seen set. */
export class Bindings {
  readonly #gl: OwnGl;
  readonly #parametersByTarget = new Map<number, number>();
  readonly #bound = new Map<number, unknown>();
  readonly #blockBuffers = new Map<number, IndexedBuffer>();

  constructor(gl: OwnGl) {
    this.#gl = gl;
    const constants = gl as unknown as Record<string, number>;
    for (const [name, target] of Object.entries(constants)) {
      const parameter =
        constants[name.startsWith('TEXTURE_') ? name.replace('_', '_BINDING_') : `${name}_BINDING`];
      if (parameter !== undefined) this.#parametersByTarget.set(target, parameter);
    }
  }

  get program(): WebGLProgram | null {
    return this.#get(this.#gl.CURRENT_PROGRAM);
  }

  get unit(): number {
    return this.#get<number>(this.#gl.ACTIVE_TEXTURE) - this.#gl.TEXTURE0;
  }

  framebuffer(use: 'draw' | 'read'): WebGLFramebuffer | null {
    const gl = this.#gl;
    return this.#get((use === 'read' && gl.READ_FRAMEBUFFER_BINDING) || gl.FRAMEBUFFER_BINDING);
  }

  buffer(target: number): WebGLBuffer | null {
    const parameter = this.#parametersByTarget.get(target);
    // The index buffer belongs to the vertex array, and the browser answers this one itself.
    if (target === this.#gl.ELEMENT_ARRAY_BUFFER)
      return this.#gl.getParameter(parameter!) as WebGLBuffer | null;
    return parameter === undefined ? null : this.#get(parameter);
  }

  texture(unit: number, target: number): WebGLTexture | null {
    return this.#get(this.#parametersByTarget.get(target)!, unit);
  }

  sampler(unit: number): WebGLSampler | null {
    return this.#gl.SAMPLER_BINDING ? this.#get(this.#gl.SAMPLER_BINDING, unit) : null;
  }

  blockBuffer(index: number): IndexedBuffer {
    const gl = this.#gl;
    let bound = this.#blockBuffers.get(index);
    if (!bound) {
      const read = (parameter: number): unknown => gl.getIndexedParameter(parameter, index);
      bound = {
        buffer: read(gl.UNIFORM_BUFFER_BINDING) as WebGLBuffer | null,
        offset: Number(read(gl.UNIFORM_BUFFER_START)),
        size: Number(read(gl.UNIFORM_BUFFER_SIZE)),
      };
      this.#blockBuffers.set(index, bound);
    }
    return bound;
  }

  /** Takes `useProgram`, `activeTexture` or a bind. True if it changed nothing. */
  apply(method: string, args: readonly unknown[]): boolean {
    const gl = this.#gl;
    const target = numberOf(args[0]);
    if (method === 'useProgram') return this.#set(gl.CURRENT_PROGRAM, args[0]);
    if (method === 'activeTexture') return this.#set(gl.ACTIVE_TEXTURE, target);
    if (method === 'bindSampler') return this.#set(gl.SAMPLER_BINDING + SLOT * (target + 1), args[1]);
    if (method === 'bindBufferBase' || method === 'bindBufferRange') return this.#bindIndexed(target, args);
    const parameter = this.#parametersByTarget.get(target);
    if (parameter === undefined) return false;
    const wasSame = this.#set(parameter + (method === 'bindTexture' ? SLOT * (this.unit + 1) : 0), args[1]);
    const bindsBoth = target === gl.FRAMEBUFFER && gl.READ_FRAMEBUFFER_BINDING;
    return bindsBoth ? this.#set(gl.READ_FRAMEBUFFER_BINDING, args[1]) && wasSame : wasSame;
  }

  /** Deleting an object unbinds it. */
  forget(): void {
    this.#bound.clear();
    this.#blockBuffers.clear();
  }

  /** Each vertex array has its own. */
  forgetIndexBuffer(): void {
    this.#bound.delete(this.#gl.ELEMENT_ARRAY_BUFFER_BINDING);
  }

  #bindIndexed(target: number, [, index, buffer, offset = 0, size = 0]: readonly unknown[]): boolean {
    const wasSame = this.#set(this.#parametersByTarget.get(target) ?? 0, buffer);
    if (target !== this.#gl.UNIFORM_BUFFER) return false;
    const bound = {
      buffer: (buffer ?? null) as WebGLBuffer | null,
      offset: numberOf(offset),
      size: numberOf(size),
    };
    const before = this.#blockBuffers.get(numberOf(index));
    this.#blockBuffers.set(numberOf(index), bound);
    return (
      wasSame &&
      before?.buffer === bound.buffer &&
      before.offset === bound.offset &&
      before.size === bound.size
    );
  }

  #set(key: number, object: unknown): boolean {
    const wasSame = this.#bound.get(key) === (object ?? null);
    this.#bound.set(key, object ?? null);
    return wasSame;
  }

  #get<Value>(parameter: number, unit = -1): Value {
    const key = parameter + SLOT * (unit + 1);
    let value = this.#bound.get(key);
    if (value === undefined) {
      const gl = this.#gl;
      const pageUnit = unit < 0 ? unit : this.unit;
      if (unit !== pageUnit) gl.activeTexture(gl.TEXTURE0 + unit);
      this.#bound.set(key, (value = gl.getParameter(parameter)));
      if (unit !== pageUnit) gl.activeTexture(gl.TEXTURE0 + pageUnit);
    }
    return value as Value;
  }
}
