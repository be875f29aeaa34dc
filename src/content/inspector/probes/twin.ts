/**
 * A program of ours that stands in for one of the page's: it takes the same attributes, and is given the page's
 * uniforms, blocks and samplers, so that the page's draw can be repeated with it.
 */
import type { BorrowedGl } from '../borrowed-gl.ts';
import { isSameList } from '../list-table.ts';
import type { Mirror } from '../mirror.ts';
import type { OwnGl } from '../own-gl.ts';
import type { ProgramMirror, UniformWrite } from '../program-mirror.ts';
import { type UniformValues, Unmeasurable } from './uniform-values.ts';

/** Those that the probe sets: its own, and the members of what stands in for a sampler. */
const OWN_UNIFORM = /^hs_|\.hs_\w+$/;
/** Put before a name of the page's, to keep it apart from the same name in its other shader. */
export const RENAMED_PREFIX = 'hsPage';

export const UNREWRITABLE = 'It is drawn with a shader that could not be rewritten for measuring.';

export interface Attribute {
  name: string;
  /** As GLSL spells it. */
  type: string;
  location: number;
}

export interface TwinSources {
  vertex: string;
  fragment: string;
  locations: [name: string, location: number][];
}

interface Copy {
  name: string;
  size: number;
  components: number;
  upload(write: UniformWrite): void;
  current?: UniformWrite;
  uploaded?: UniformWrite;
}

const VALUE_TYPE = /^(FLOAT|INT|UNSIGNED_INT|BOOL)(?:_(VEC|MAT)(\d)(?:x(\d))?)?$/;
const KINDS: Record<string, { scalar: string; prefix: string; suffix: string }> = {
  FLOAT: { scalar: 'float', prefix: '', suffix: 'fv' },
  INT: { scalar: 'int', prefix: 'i', suffix: 'iv' },
  UNSIGNED_INT: { scalar: 'uint', prefix: 'u', suffix: 'uiv' },
  BOOL: { scalar: 'bool', prefix: 'b', suffix: 'fv' },
};

interface ValueType {
  glsl: string;
  setter: string;
  components: number;
}

let valueTypes: Map<number, ValueType> | undefined;

/** Undefined for a sampler. */
function valueTypeOf(glEnum: number): ValueType | undefined {
  if (valueTypes) return valueTypes.get(glEnum);
  valueTypes = new Map();
  const api = (globalThis.WebGL2RenderingContext ?? WebGLRenderingContext) as unknown as Record<
    string,
    number
  >;
  for (const name of Object.keys(api)) {
    const [, kind, shape, columns = '1', rows] = VALUE_TYPE.exec(name) ?? [];
    if (!kind) continue;
    const { scalar, prefix, suffix } = KINDS[kind]!;
    const sides = rows ? `${columns}x${rows}` : columns;
    valueTypes.set(api[name]!, {
      glsl: shape ? prefix + shape.toLowerCase() + sides : scalar,
      setter: `uniform${shape === 'MAT' ? 'Matrix' : ''}${sides}${suffix}`,
      components: Number(columns) * (shape === 'MAT' ? Number(rows ?? columns) : 1),
    });
  }
  return valueTypes.get(glEnum);
}

export function attributesOf(gl: OwnGl, { object }: ProgramMirror): Attribute[] {
  const count = Number(gl.getProgramParameter(object, gl.ACTIVE_ATTRIBUTES));
  return Array.from({ length: count }, (_, index) => gl.getActiveAttrib(object, index)!)
    .filter(({ name }) => !name.startsWith('gl_'))
    .map(({ name, type }) => ({
      name,
      type: valueTypeOf(type)!.glsl,
      location: gl.getAttribLocation(object, name),
    }));
}

export function sourcesOf({ context }: Mirror, page: ProgramMirror): { vertex: string; fragment: string } {
  const sources = context.programs.knownProgram(page.object)?.sources;
  if (sources) return sources;
  throw new Unmeasurable('Its shader was built before recording began. Reload the page and inspect again.');
}

/** For a twin that keeps the page's vertex shader, names and all. */
export function sameLocations(gl: OwnGl, page: ProgramMirror): TwinSources['locations'] {
  return attributesOf(gl, page).map(({ name, location }) => [name, location]);
}

const pageName = (name: string): string =>
  name.startsWith(RENAMED_PREFIX) ? name.slice(RENAMED_PREFIX.length) : name;

export class Twin {
  readonly page: ProgramMirror;
  /** The page's names of the uniform blocks that it reads, in its own order. Known after `refresh`. */
  readonly blockNames: string[] = [];
  readonly #borrowed: BorrowedGl;
  readonly #values: UniformValues;
  readonly #program: WebGLProgram;
  readonly #copies: Copy[] = [];
  readonly #samplerNames = new Set<string>();
  readonly #ownLocations = new Map<string, WebGLUniformLocation | null>();
  readonly #ownValues = new Map<string, readonly number[]>();
  #isLinked: boolean | undefined;

  /** Starts to link, and doesn't wait. */
  constructor(borrowed: BorrowedGl, values: UniformValues, page: ProgramMirror, sources: TwinSources) {
    this.page = page;
    this.#borrowed = borrowed;
    this.#values = values;
    this.#program = borrowed.createProgram(sources.vertex, sources.fragment, sources.locations);
  }

  /** Waits for the link, and takes the page's uniforms as they are now. Throws if it can't stand in. */
  refresh(): void {
    this.#isLinked ??= this.#open();
    if (!this.#isLinked) throw new Unmeasurable(UNREWRITABLE);
    for (const copy of this.#copies)
      copy.current = this.#values.get(this.page, copy.name, copy.size, copy.components);
  }

  /** Equal for equal uniforms, as of `refresh`. */
  describeUniforms(): string {
    return this.#copies
      .map(({ current }) => current!.values.join() + Number(current!.isTransposed))
      .join(';');
  }

  /** Within `borrow`, after `refresh`. */
  use(): void {
    const gl = this.#borrowed.gl;
    this.#borrowed.useProgram(this.#program);
    for (const copy of this.#copies) {
      if (copy.current !== copy.uploaded && copy.current!.values.length >= copy.components)
        copy.upload(copy.current!);
      copy.uploaded = copy.current;
    }
    for (const { name, unit } of this.#samplerNames.size > 0 ? this.page.samplers : [])
      if (this.#samplerNames.has(name.replace(/\[\d+]$/, ''))) gl.uniform1i(this.location(name), unit);
    for (const [index, name] of this.blockNames.entries()) {
      const block = this.page.blocks.find((each) => each.name === name);
      gl.uniformBlockBinding(this.#program, index, block!.binding);
    }
  }

  /** After `use`. Sets a `vec2` or `vec4` of our own, unless it has that value. */
  setOwn(name: string, values: readonly number[]): void {
    if (isSameList(values, this.#ownValues.get(name))) return;
    this.#ownValues.set(name, values);
    this.#borrowed.gl[values.length === 2 ? 'uniform2fv' : 'uniform4fv'](this.location(name), values);
  }

  location(name: string): WebGLUniformLocation | null {
    let location = this.#ownLocations.get(name);
    if (location === undefined)
      this.#ownLocations.set(name, (location = this.#borrowed.gl.getUniformLocation(this.#program, name)));
    return location;
  }

  #open(): boolean {
    const [{ gl, isWebGl2 }, program] = [this.#borrowed, this.#program];
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) return false;
    const uniformCount = Number(gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS));
    for (let index = 0; index < uniformCount; index++) {
      const { name: ownName, type: glEnum, size } = gl.getActiveUniform(program, index)!;
      const location = OWN_UNIFORM.test(ownName) ? null : gl.getUniformLocation(program, ownName);
      if (!location) continue;
      const [name, type] = [pageName(ownName).replace(/\[0]$/, ''), valueTypeOf(glEnum)];
      if (!type) this.#samplerNames.add(name);
      else {
        const set = gl[type.setter as keyof OwnGl] as (...args: unknown[]) => void;
        const upload = ({ values, isTransposed }: UniformWrite): void =>
          type.glsl.startsWith('mat') ? set(location, isTransposed, values) : set(location, values);
        this.#copies.push({ name, size, components: type.components, upload });
      }
    }
    const mayHaveBlocks = isWebGl2 && this.page.blocks.length > 0;
    const blockCount = mayHaveBlocks ? Number(gl.getProgramParameter(program, gl.ACTIVE_UNIFORM_BLOCKS)) : 0;
    for (let index = 0; index < blockCount; index++)
      this.blockNames.push(pageName(gl.getActiveUniformBlockName(program, index) ?? ''));
    // A block without a buffer would raise an error.
    return this.blockNames.every((name) => this.page.blocks.some((block) => block.name === name));
  }
}
