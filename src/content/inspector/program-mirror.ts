import { isSameList } from './list-table.ts';
import type { OwnGl } from './own-gl.ts';
import { numberOf } from './settings.ts';

export interface UniformWrite {
  /** Such as `uniform4f` or `uniformMatrix4fv`. */
  method: string;
  values: readonly number[];
  isTransposed: boolean;
}

export interface SamplerUniform {
  /** With its index, if it is in an array. */
  name: string;
  target: number;
  unit: number;
}

const COLUMNS_BY_MATRIX_TYPE = /^FLOAT_MAT(\d)/;
const TARGETS_BY_SAMPLER_KIND = [
  ['2D_ARRAY', 'TEXTURE_2D_ARRAY'],
  ['2D', 'TEXTURE_2D'],
  ['3D', 'TEXTURE_3D'],
  ['CUBE', 'TEXTURE_CUBE_MAP'],
] as const;

/** The names of GLSL's types, by their enums. */
export function typeNamesOf(gl: OwnGl): Map<unknown, string> {
  const types = Object.entries(gl).filter(([name]) => /SAMPLER_(2D|3D|CUBE)|^FLOAT_MAT/.test(name));
  return new Map(types.map(([name, glEnum]) => [glEnum, name]));
}

interface CallShape {
  isFloat: boolean;
  dataAt: number;
  /** 0 for a call that takes an array. */
  scalarCount: number;
}

const shapes = new Map<string, CallShape>();

function shapeOf(method: string): CallShape {
  let shape = shapes.get(method);
  if (!shape) {
    const scalarCount = method.endsWith('v') ? 0 : Number(/\d/.exec(method));
    shapes.set(
      method,
      (shape = {
        isFloat: !/iv?$/.test(method),
        dataAt: method.startsWith('uniformMatrix') ? 2 : 1,
        scalarCount,
      }),
    );
  }
  return shape;
}

/** What a `uniform…` or `vertexAttrib…` call writes. WebGL 2 can take it from a part of an array. */
export function writtenValues(method: string, args: readonly unknown[]): number[] {
  const { isFloat, dataAt, scalarCount } = shapeOf(method);
  const data = (scalarCount ? args : args[dataAt]) as ArrayLike<unknown>;
  const start = scalarCount ? 1 : numberOf(args[dataAt + 1] ?? 0);
  const count = scalarCount || numberOf(args[dataAt + 2] ?? 0);
  const values: number[] = [];
  for (let index = start, end = count ? start + count : data.length; index < end; index++) {
    const given = data[index];
    const value = typeof given === 'number' && given === given ? given : numberOf(given);
    values.push(isFloat ? Math.fround(value) : value);
  }
  return values;
}

function withoutIndex(name: string): string {
  return name.endsWith(']') ? name.slice(0, name.lastIndexOf('[')) : name;
}

/** One linked program: what it reads, and what the page has written to it since the inspection began. */
export class ProgramMirror {
  readonly object: WebGLProgram;
  /** The locations of its active attributes. A matrix takes several. */
  readonly attributeLocations: number[] = [];
  /** By uniform name. An array's first element goes by the array's name. Samplers are left out. */
  readonly writes = new Map<string, UniformWrite>();
  /** The names in `writes` that are new or changed since whoever logs them last emptied this. */
  readonly changedNames = new Set<string>();
  /** False once it has been deleted or linked anew. */
  isAlive = true;
  readonly #gl: OwnGl;
  readonly #samplersByName = new Map<string, SamplerUniform[]>();
  readonly #samplers: SamplerUniform[] = [];
  /** For each array, the name through which it was last written. */
  readonly #lastWriters = new Map<string, string>();
  #blocks: { name: string; binding: number }[] | undefined;

  constructor(gl: OwnGl, object: WebGLProgram, typeNames: ReadonlyMap<unknown, string>) {
    this.#gl = gl;
    this.object = object;
    for (const { name, type } of this.#active(gl.ACTIVE_ATTRIBUTES, gl.getActiveAttrib)) {
      const location = gl.getAttribLocation(object, name);
      const columns = Number(COLUMNS_BY_MATRIX_TYPE.exec(typeNames.get(type) ?? '')?.[1] ?? 1);
      for (let column = 0; location >= 0 && column < columns; column++)
        this.attributeLocations.push(location + column);
    }
    this.attributeLocations.sort((a, b) => a - b);
    for (const { name, type, size } of this.#active(gl.ACTIVE_UNIFORMS, gl.getActiveUniform)) {
      const kind = TARGETS_BY_SAMPLER_KIND.find(([part]) => typeNames.get(type)?.includes(`SAMPLER_${part}`));
      if (!kind) continue;
      const base = withoutIndex(name);
      const samplers = Array.from({ length: size }, (_, index) => ({
        name: base === name ? name : `${base}[${index}]`,
        target: gl[kind[1]],
        unit: -1,
      }));
      this.#samplers.push(...samplers);
      this.#samplersByName.set(base, samplers);
      for (const [index, sampler] of samplers.entries())
        this.#samplersByName.set(sampler.name, samplers.slice(index));
    }
  }

  get hasFlatSampler(): boolean {
    return this.#samplers.some(({ target }) => target === this.#gl.TEXTURE_2D);
  }

  get samplers(): readonly SamplerUniform[] {
    const gl = this.#gl;
    for (const sampler of this.#samplers)
      if (sampler.unit < 0)
        sampler.unit = Number(gl.getUniform(this.object, gl.getUniformLocation(this.object, sampler.name)!));
    return this.#samplers;
  }

  get blocks(): readonly { name: string; binding: number }[] {
    const [gl, program] = [this.#gl, this.object];
    const count =
      this.#blocks || !gl.ACTIVE_UNIFORM_BLOCKS
        ? 0
        : Number(gl.getProgramParameter(program, gl.ACTIVE_UNIFORM_BLOCKS));
    return (this.#blocks ??= Array.from({ length: count }, (_, index) => ({
      name: gl.getActiveUniformBlockName(program, index) ?? '',
      binding: Number(gl.getActiveUniformBlockParameter(program, index, gl.UNIFORM_BLOCK_BINDING)),
    })));
  }

  /** True if it changed nothing. */
  bindBlock(index: number, binding: number): boolean {
    const block = this.#blocks?.[index];
    const wasSame = block?.binding === binding;
    if (block) block.binding = binding;
    return wasSame;
  }

  /** True if it changed nothing. `isNamed` is false for a location from before recording began. */
  write(givenName: string, write: UniformWrite, isNamed = true): boolean {
    const samplers = this.#samplersByName.get(givenName);
    if (samplers) {
      const wasSame = write.values.every((unit, index) => (samplers[index]?.unit ?? unit) === unit);
      for (const [index, sampler] of samplers.entries()) sampler.unit = write.values[index] ?? sampler.unit;
      return wasSame;
    }
    const name = givenName.endsWith('[0]') ? withoutIndex(givenName) : givenName;
    // A write to a whole array overlaps those to its elements.
    const base = withoutIndex(name);
    const mayOverlap = this.#lastWriters.get(base) !== name && (name === base || this.writes.has(base));
    this.#lastWriters.set(base, name);
    if (isSameList(write.values, this.writes.get(name)?.values)) return !mayOverlap;
    this.writes.set(name, write);
    this.changedNames.add(name);
    if (!isNamed && write.method.startsWith('uniform1i'))
      for (const sampler of this.#samplers) sampler.unit = -1;
    return false;
  }

  #active(countParameter: number, infoAt: OwnGl['getActiveAttrib']): WebGLActiveInfo[] {
    const count = Number(this.#gl.getProgramParameter(this.object, countParameter));
    return Array.from({ length: count }, (_, index) => infoAt(this.object, index)).filter(
      (info) => info !== null,
    );
  }
}
