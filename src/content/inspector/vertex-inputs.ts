import type { ContextRecorder } from '../recorder/context.ts';
import { isSameList } from './list-table.ts';
import type { OwnGl } from './own-gl.ts';
import { numberOf } from './settings.ts';

export interface AttributeSource {
  /** Location, size, type, normalized (2 for an integer attribute), stride, divisor. */
  format: number[];
  buffer: WebGLBuffer | null;
  offset: number;
}

interface VertexArray {
  /** By location. Null for one that is switched off. */
  sources: (AttributeSource | null | undefined)[];
  /** The latest arguments, by kind of call and location. */
  calls: Map<string, unknown[]>;
}

/** Where a context's attributes come from. Vertex arrays are set up long before an inspection, so GL is asked. */
export class VertexInputs {
  readonly #gl: OwnGl;
  readonly #context: ContextRecorder;
  /** By the recorder's shadow, which tells vertex arrays apart in either version of WebGL. */
  readonly #arrays = new WeakMap<object, VertexArray>();
  #boundArray: unknown;
  /** By location: the values for attributes that are switched off. */
  readonly constants = new Map<number, readonly number[]>();

  constructor(gl: OwnGl, context: ContextRecorder) {
    this.#gl = gl;
    this.#context = context;
  }

  /** True if it was bound already. */
  bindArray(array: unknown): boolean {
    // On a context from before recording, the first array seen was taken for the default one.
    if (this.#boundArray === undefined) this.#arrays.delete(this.#context.state.defaultVertexArray);
    const wasSame = this.#boundArray === (array ?? null);
    this.#boundArray = array ?? null;
    return wasSame;
  }

  /** Takes a call that points, switches or divides an attribute. True if it changed nothing. */
  apply(method: string, args: readonly unknown[], arrayBuffer: WebGLBuffer | null): boolean {
    const { sources, calls } = this.#current();
    const kind = /Pointer|Array|Divisor/.exec(method)![0];
    const call = [method, kind === 'Pointer' ? arrayBuffer : null, ...args];
    const key = `${kind}${numberOf(args[0])}`;
    if (isSameList(call, calls.get(key))) return true;
    calls.set(key, call);
    sources[numberOf(args[0])] = undefined;
    return false;
  }

  source(location: number): AttributeSource | null {
    const { sources } = this.#current();
    if (sources[location] === undefined) sources[location] = this.#read(location);
    return sources[location];
  }

  #current(): VertexArray {
    const shadow = this.#context.state.vertexArray;
    let array = this.#arrays.get(shadow);
    if (!array) this.#arrays.set(shadow, (array = { sources: [], calls: new Map() }));
    return array;
  }

  #read(location: number): AttributeSource | null {
    const gl = this.#gl;
    const read = (parameter: number | undefined): number =>
      parameter ? Number(gl.getVertexAttrib(location, parameter)) : 0;
    const isShadowed = !this.#context.isPreexisting;
    if (!isShadowed && !read(gl.VERTEX_ATTRIB_ARRAY_ENABLED)) return null;
    // The recorder has the format, some of which GL could tell only by waiting for the GPU process.
    const format = isShadowed
      ? this.#context.state.vertexArray.describeAttribute(location)
      : [
          location,
          read(gl.VERTEX_ATTRIB_ARRAY_SIZE),
          read(gl.VERTEX_ATTRIB_ARRAY_TYPE),
          2 * read(gl.VERTEX_ATTRIB_ARRAY_INTEGER) || read(gl.VERTEX_ATTRIB_ARRAY_NORMALIZED),
          read(gl.VERTEX_ATTRIB_ARRAY_STRIDE),
          read(gl.VERTEX_ATTRIB_ARRAY_DIVISOR),
        ];
    if (!format) return null;
    const buffer = gl.getVertexAttrib(location, gl.VERTEX_ATTRIB_ARRAY_BUFFER_BINDING) as WebGLBuffer | null;
    return { format, buffer, offset: gl.getVertexAttribOffset(location, gl.VERTEX_ATTRIB_ARRAY_POINTER) };
  }
}
