/**
 * Follows one context's whole state from its calls, during an inspection. Limit: a call that GL rejects is
 * taken to have worked, since asking for the error would take it from the page.
 */
import type { ContextRecorder } from '../recorder/context.ts';
import { SAMPLING_PARAMETERS } from '../recorder/gl-enums.ts';
import { Bindings } from './bindings.ts';
import { BufferVersions } from './buffer-versions.ts';
import { isSameList } from './list-table.ts';
import type { OwnGl } from './own-gl.ts';
import { ProgramMirror, type SamplerUniform, typeNamesOf, writtenValues } from './program-mirror.ts';
import { numberOf, Settings } from './settings.ts';
import { VertexInputs } from './vertex-inputs.ts';

/** Returns true if the call changed nothing. */
type Follower = (args: readonly unknown[]) => boolean | void;

const DRAW_BUFFERS_PART = -1;

export interface BoundTexture extends SamplerUniform {
  texture: WebGLTexture | null;
  /** The recorder's. 0 for none. */
  textureId: number;
  /** In the order of `SAMPLING_PARAMETERS`. */
  sampling: readonly number[];
}

export class Mirror {
  readonly gl: OwnGl;
  readonly context: ContextRecorder;
  readonly settings: Settings;
  readonly bindings: Bindings;
  readonly vertexInputs: VertexInputs;
  readonly bufferVersions = new BufferVersions();
  /** The latest face, level or layer at each attachment point, and which of the points are drawn to. */
  readonly attachedParts = new WeakMap<WebGLFramebuffer, Map<number, number[]>>();
  readonly programs = new Map<WebGLProgram, ProgramMirror>();
  readonly #typeNames: ReadonlyMap<unknown, string>;
  readonly #followers = new Map<string, Follower | null>();
  readonly #sampling = new WeakMap<object, number[]>();
  readonly #ids = new WeakMap<object, number>();
  #lastId = 0;
  #isCapturingFeedback = false;

  constructor(gl: OwnGl, context: ContextRecorder) {
    this.gl = gl;
    this.context = context;
    this.settings = new Settings(gl, context);
    this.bindings = new Bindings(gl);
    this.vertexInputs = new VertexInputs(gl, context);
    this.#typeNames = typeNamesOf(gl);
  }

  get program(): ProgramMirror | undefined {
    const object = this.bindings.program;
    if (!object) return undefined;
    let program = this.programs.get(object);
    if (!program) this.programs.set(object, (program = new ProgramMirror(this.gl, object, this.#typeNames)));
    return program;
  }

  /** Draws now would write buffers, or no pixels. */
  get isFeedback(): boolean {
    return this.#isCapturingFeedback || this.settings.isOn(this.gl.RASTERIZER_DISCARD);
  }

  /** For objects that the recorder gives no id. 0 for none. */
  idOf(object: object | null | undefined): number {
    if (!object) return 0;
    if (!this.#ids.has(object)) this.#ids.set(object, ++this.#lastId);
    return this.#ids.get(object)!;
  }

  /** What the current program's samplers read. */
  textures(): BoundTexture[] {
    return (this.program?.samplers ?? []).map(({ name, unit, target }) => {
      const texture = this.bindings.texture(unit, target);
      const shadow = this.context.resources.texture(texture);
      const sampler = this.bindings.sampler(unit);
      const sampling = sampler
        ? this.#samplingOf(sampler, (parameter) => this.gl.getSamplerParameter(sampler, parameter))
        : (shadow?.sampling.slice() ?? []);
      return { name, unit, target, texture, textureId: shadow?.id ?? 0, sampling };
    });
  }

  /** Asks now what the frames to come would otherwise ask one by one. */
  readAhead(): void {
    for (const program of this.programs.values())
      if (program.isAlive) void [program.samplers, program.blocks];
  }

  /** Takes any call. True if it set what was set already. */
  apply(method: string, args: readonly unknown[]): boolean {
    let follower = this.#followers.get(method);
    if (follower === undefined) this.#followers.set(method, (follower = this.#followerOf(method)));
    return follower?.(args) === true;
  }

  #followerOf(method: string): Follower | null {
    const { gl, bindings, bufferVersions, vertexInputs } = this;
    const buffer = (target: unknown): WebGLBuffer | null => bindings.buffer(numberOf(target));
    if (Settings.follows(method)) return (args) => this.settings.apply(method, args);
    if (method.startsWith('bindVertexArray'))
      return ([array]) => (bindings.forgetIndexBuffer(), vertexInputs.bindArray(array));
    if (/^(bind(?!Attrib)|useProgram|activeTexture)/.test(method))
      return (args) => bindings.apply(method, args);
    if (/^uniform(Matrix)?\d/.test(method)) return (args) => this.#writeUniform(method, args);
    if (/^vertexAttrib(I4|\d)/.test(method)) return (args) => this.#writeConstant(method, args);
    if (/^(vertexAttrib|(en|dis)ableVertexAttrib)/.test(method))
      return (args) => vertexInputs.apply(method, args, buffer(gl.ARRAY_BUFFER));
    if (method.startsWith('framebufferTexture')) return (args) => this.#attach(method, args);
    if (method.startsWith('drawBuffers'))
      return ([points]) =>
        this.#setPart('draw', DRAW_BUFFERS_PART, Array.prototype.map.call(points, numberOf) as number[]);
    if (method.startsWith('samplerParameter'))
      return ([sampler]) => void this.#sampling.delete(sampler as object);
    if (method === 'linkProgram' || method === 'deleteProgram')
      return ([program]) => this.#retire(program as WebGLProgram);
    if (method.startsWith('delete')) return () => bindings.forget();
    const followers: Record<string, Follower> = {
      bufferData: ([target, data, , offset, length]) =>
        bufferVersions.write(buffer(target), undefined, data, offset, length),
      bufferSubData: ([target, atByte, data, offset, length]) =>
        bufferVersions.write(buffer(target), numberOf(atByte), data, offset, length),
      copyBufferSubData: ([, target]) => bufferVersions.writeUnknown(buffer(target)),
      readPixels: () => bufferVersions.writeUnknown(buffer(gl.PIXEL_PACK_BUFFER)),
      uniformBlockBinding: ([program, index, binding]) =>
        this.programs.get(program as WebGLProgram)?.bindBlock(numberOf(index), numberOf(binding)),
      beginTransformFeedback: () => void (this.#isCapturingFeedback = true),
      endTransformFeedback: () => this.#endFeedback(),
    };
    return followers[method] ?? null;
  }

  #retire(object: WebGLProgram): void {
    const program = this.programs.get(object);
    if (program) program.isAlive = false;
    this.programs.delete(object);
  }

  #writeUniform(method: string, args: readonly unknown[]): boolean {
    const location = args[0] as WebGLUniformLocation | null;
    if (!location) return true;
    const name = this.context.programs.uniformNames.get(location);
    const write = {
      method,
      values: writtenValues(method, args),
      isTransposed: method.includes('Matrix') && Boolean(args[1]),
    };
    return this.program?.write(name ?? `uniform ${this.idOf(location)}`, write, name !== undefined) ?? false;
  }

  #writeConstant(method: string, args: readonly unknown[]): boolean {
    const [location, values] = [numberOf(args[0]), writtenValues(method, args)];
    const wasSame = isSameList(values, this.vertexInputs.constants.get(location));
    this.vertexInputs.constants.set(location, values);
    return wasSame;
  }

  #attach(method: string, [target, point, ...rest]: readonly unknown[]): void {
    const [faceOrLayer, level] = method.endsWith('Layer') ? [rest[2], rest[1]] : [rest[0], rest[2]];
    this.#setPart(target === this.gl.READ_FRAMEBUFFER ? 'read' : 'draw', numberOf(point), [
      numberOf(faceOrLayer),
      numberOf(level),
    ]);
  }

  #setPart(use: 'read' | 'draw', key: number, values: number[]): void {
    const framebuffer = this.bindings.framebuffer(use);
    if (framebuffer)
      this.attachedParts.set(
        framebuffer,
        (this.attachedParts.get(framebuffer) ?? new Map<number, number[]>()).set(key, values),
      );
  }

  #endFeedback(): void {
    const gl = this.gl;
    this.#isCapturingFeedback = false;
    const bufferCount = this.settings.get('MAX_TRANSFORM_FEEDBACK_SEPARATE_ATTRIBS')[0]!;
    for (let index = 0; index < bufferCount; index++)
      this.bufferVersions.writeUnknown(
        gl.getIndexedParameter(gl.TRANSFORM_FEEDBACK_BUFFER_BINDING, index) as WebGLBuffer | null,
      );
  }

  #samplingOf(sampler: WebGLSampler, read: (parameter: number) => unknown): number[] {
    if (!this.#sampling.has(sampler)) this.#sampling.set(sampler, SAMPLING_PARAMETERS.map(read).map(Number));
    return this.#sampling.get(sampler)!;
  }
}
