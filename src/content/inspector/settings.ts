import type { ContextRecorder } from '../recorder/context.ts';
import type { PipelineShadow } from '../recorder/pipeline-state.ts';
import { isSameList } from './list-table.ts';
import type { OwnGl } from './own-gl.ts';

type Parameter = keyof OwnGl & Uppercase<string>;

const STENCIL_FACES = ['STENCIL_', 'STENCIL_BACK_'];
const STENCIL_SETTERS: Record<string, string[]> = {
  stencilFunc: ['FUNC', 'REF', 'VALUE_MASK'],
  stencilMask: ['WRITEMASK'],
  stencilOp: ['FAIL', 'PASS_DEPTH_FAIL', 'PASS_DEPTH_PASS'],
};

/** For each argument, the parameters that it sets. */
const SCALAR_SETTERS: Record<string, Parameter[][]> = {
  blendFunc: [
    ['BLEND_SRC_RGB', 'BLEND_SRC_ALPHA'],
    ['BLEND_DST_RGB', 'BLEND_DST_ALPHA'],
  ],
  blendFuncSeparate: [['BLEND_SRC_RGB'], ['BLEND_DST_RGB'], ['BLEND_SRC_ALPHA'], ['BLEND_DST_ALPHA']],
  blendEquation: [['BLEND_EQUATION_RGB', 'BLEND_EQUATION_ALPHA']],
  blendEquationSeparate: [['BLEND_EQUATION_RGB'], ['BLEND_EQUATION_ALPHA']],
  depthFunc: [['DEPTH_FUNC']],
  depthMask: [['DEPTH_WRITEMASK']],
  cullFace: [['CULL_FACE_MODE']],
  frontFace: [['FRONT_FACE']],
  lineWidth: [['LINE_WIDTH']],
  polygonOffset: [['POLYGON_OFFSET_FACTOR'], ['POLYGON_OFFSET_UNITS']],
  clearDepth: [['DEPTH_CLEAR_VALUE']],
  clearStencil: [['STENCIL_CLEAR_VALUE']],
};

/** The parameter that all the arguments make up, and how many there are. */
const VECTOR_SETTERS: Record<string, [Parameter, number]> = {
  viewport: ['VIEWPORT', 4],
  scissor: ['SCISSOR_BOX', 4],
  blendColor: ['BLEND_COLOR', 4],
  colorMask: ['COLOR_WRITEMASK', 4],
  clearColor: ['COLOR_CLEAR_VALUE', 4],
  depthRange: ['DEPTH_RANGE', 2],
};

const DEFAULT_ARGUMENTS: Record<string, number[]> = {
  blendColor: [0, 0, 0, 0],
  polygonOffset: [0, 0],
  depthRange: [0, 1],
  lineWidth: [1],
  clearColor: [0, 0, 0, 0],
  clearDepth: [1],
  clearStencil: [0],
};

/** An argument as a number, without running a page's `valueOf`. NaN becomes infinity, which equals itself. */
export function numberOf(value: unknown): number {
  const number = typeof value === 'object' ? 0 : Number(value);
  return Number.isNaN(number) ? Infinity : number;
}

/**
 * A context's fixed-function state. It follows the page's calls, and asks GL only for what it needs and has
 * not seen set: many of those queries wait for the GPU process.
 */
export class Settings {
  readonly #gl: OwnGl;
  readonly #values = new Map<string, readonly number[]>();
  readonly #switches = new Map<number, boolean>();
  /** Goes up with every change. */
  revision = 0;

  static follows(method: string): boolean {
    return (
      method in SCALAR_SETTERS || method in VECTOR_SETTERS || /^(enable|disable|stencil\w+)$/.test(method)
    );
  }

  constructor(gl: OwnGl, context: ContextRecorder) {
    this.#gl = gl;
    if (!context.isPreexisting) this.#seed(context.state);
  }

  /** True if the call changed nothing. */
  apply(method: string, args: readonly unknown[]): boolean {
    const before = this.revision;
    const vector = VECTOR_SETTERS[method];
    if (this.#isRejected(method, args)) {
      for (const name of vector ? [vector[0]] : SCALAR_SETTERS[method]!.flat()) this.#values.delete(name);
      this.revision++;
      return false;
    }
    if (vector) this.#set(vector[0], args.slice(0, vector[1]));
    else if (method.startsWith('stencil')) this.#setStencil(method, args);
    else if (method in SCALAR_SETTERS) {
      for (const [index, names] of SCALAR_SETTERS[method]!.entries())
        for (const name of names) this.#set(name, [args[index]]);
    } else if (this.#switches.get(numberOf(args[0])) !== (method === 'enable')) {
      this.#switches.set(numberOf(args[0]), method === 'enable');
      this.revision++;
    }
    return this.revision === before;
  }

  isOn(capability: number | undefined): boolean {
    if (capability === undefined) return false;
    if (!this.#switches.has(capability)) this.#switches.set(capability, this.#gl.isEnabled(capability));
    return this.#switches.get(capability)!;
  }

  /** Takes what the recorder knows, having seen every call since the context was made. */
  #seed({ blend, depth, cull, colorMask, otherSettings }: PipelineShadow): void {
    for (const [method, defaults] of Object.entries(DEFAULT_ARGUMENTS))
      this.apply(method, otherSettings.get(method) ?? defaults);
    this.apply('blendFuncSeparate', blend.values);
    this.apply('blendEquationSeparate', blend.values.slice(4));
    this.apply('depthFunc', depth.values);
    this.apply('depthMask', depth.values.slice(1));
    this.apply('cullFace', cull.values);
    this.apply('frontFace', cull.values.slice(1));
    this.apply('colorMask', colorMask.values);
  }

  get(...names: Parameter[]): number[] {
    return names.flatMap((name) => {
      if (!this.#values.has(name)) {
        const value: unknown = this.#gl.getParameter(this.#gl[name] as number);
        this.#values.set(
          name,
          Array.from(typeof value === 'object' ? (value as unknown[]) : [value], numberOf),
        );
      }
      return this.#values.get(name)!;
    });
  }

  /** In the order of `DrawState`. */
  drawState(): number[][] {
    const gl = this.#gl;
    const when = (capability: number, ...names: Parameter[]): number[] =>
      this.isOn(capability) ? this.get(...names) : [];
    const stencilNames = STENCIL_FACES.flatMap((face) =>
      Object.values(STENCIL_SETTERS)
        .flat()
        .map((name) => `${face}${name}` as Parameter),
    );
    const offset = when(gl.POLYGON_OFFSET_FILL, 'POLYGON_OFFSET_FACTOR', 'POLYGON_OFFSET_UNITS');
    return [
      when(
        gl.BLEND,
        'BLEND_SRC_RGB',
        'BLEND_DST_RGB',
        'BLEND_SRC_ALPHA',
        'BLEND_DST_ALPHA',
        'BLEND_EQUATION_RGB',
        'BLEND_EQUATION_ALPHA',
        'BLEND_COLOR',
      ),
      when(gl.DEPTH_TEST, 'DEPTH_FUNC', 'DEPTH_WRITEMASK'),
      // Masks have eight bits that count, and GL reports the rest differently from how they were set.
      when(gl.STENCIL_TEST, ...stencilNames).map((value, index) =>
        stencilNames[index]!.endsWith('MASK') ? value & 0xff : value,
      ),
      when(gl.CULL_FACE, 'CULL_FACE_MODE'),
      when(gl.SCISSOR_TEST, 'SCISSOR_BOX'),
      this.get('COLOR_WRITEMASK'),
      [
        ...this.get('FRONT_FACE', 'DEPTH_RANGE'),
        offset[0] ?? 0,
        offset[1] ?? 0,
        Number(this.isOn(gl.SAMPLE_ALPHA_TO_COVERAGE)),
        ...this.get('LINE_WIDTH'),
      ],
    ];
  }

  /** Probes put these back, and a value that GL refused would raise the page's error a second time. */
  #isRejected(method: string, [a, b, c, d]: readonly unknown[]): boolean {
    if (method === 'depthFunc') return numberOf(a) < this.#gl.NEVER || numberOf(a) > this.#gl.ALWAYS;
    if (method === 'depthRange') return numberOf(a) > numberOf(b);
    return (method === 'viewport' || method === 'scissor') && (numberOf(c) < 0 || numberOf(d) < 0);
  }

  #setStencil(method: string, args: readonly unknown[]): void {
    const setter = method.replace('Separate', '');
    const [face, ...values] = setter === method ? [this.#gl.FRONT_AND_BACK, ...args] : args;
    const faces = STENCIL_FACES.filter((_, index) => face !== (index === 0 ? this.#gl.BACK : this.#gl.FRONT));
    for (const prefix of faces)
      for (const [index, name] of STENCIL_SETTERS[setter]!.entries())
        this.#set(prefix + name, [values[index]]);
  }

  #set(name: string, args: readonly unknown[]): void {
    const values = args.map((arg) => Math.fround(numberOf(arg)));
    if (name.includes('MASK')) args.forEach((arg, index) => (values[index] = numberOf(arg) & 0xff));
    if (isSameList(values, this.#values.get(name))) return;
    this.#values.set(name, values);
    this.revision++;
  }
}
