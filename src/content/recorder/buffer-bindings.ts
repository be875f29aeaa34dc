/**
 * One context's buffers. A bind only keeps the page's object, which GL holds as long as we do. Whether GL took
 * it is settled when its size is about to change: for that the browser is asked, unless it has taken it before.
 */
import * as GL from './gl-enums.ts';
import { type Inventory, Pool } from './inventory.ts';
import type { PipelineShadow } from './pipeline-state.ts';

/** Each target's `getParameter` name. WebGL 1 has only the first two. */
const BINDINGS = new Map([
  [GL.ARRAY_BUFFER, 0x8894],
  [GL.ELEMENT_ARRAY_BUFFER, 0x8895],
  [0x8a11, 0x8a28],
  [0x8f36, 0x8f36],
  [0x8f37, 0x8f37],
  [0x88eb, 0x88ed],
  [GL.PIXEL_UNPACK_BUFFER, 0x88ef],
  [GL.TRANSFORM_FEEDBACK_BUFFER, 0x8c8f],
]);
const BUFFER_SIZE = 0x8764;
/** Stands for a binding that GL must be asked for. */
const IN_DOUBT = {};

export class BufferShadow {
  readonly #memory: Inventory['memory'];
  bytes = 0;
  /** The target that GL was last seen to have it at. */
  boundAs: number | undefined;
  isDeleted = false;

  constructor(inventory: Inventory, object: object) {
    this.#memory = inventory.memory;
    inventory.releaseWith(object, this);
  }

  /** Returns the bytes added. */
  resize(bytes: number): number {
    const addedBytes = this.isDeleted ? 0 : bytes - this.bytes;
    this.#memory[Pool.buffers] += addedBytes;
    this.bytes += addedBytes;
    return addedBytes;
  }

  release(): void {
    this.resize(0);
    this.isDeleted = true;
    this.boundAs = undefined;
  }
}

type Queries = Pick<WebGLRenderingContext, 'getParameter' | 'getBufferParameter'>;

export class BufferBindings {
  readonly #gl: Queries;
  readonly #inventory: Inventory;
  readonly #state: PipelineShadow;
  readonly #shadows = new WeakMap<object, BufferShadow>();
  #arrayBuffer: unknown = IN_DOUBT;
  /** By each of WebGL 2's own targets. */
  readonly #otherBuffers = new Map<number, unknown>();

  constructor(gl: Queries, isWebGl2: boolean, inventory: Inventory, state: PipelineShadow) {
    this.#gl = gl;
    this.#inventory = inventory;
    this.#state = state;
    if (isWebGl2)
      for (const target of [...BINDINGS.keys()].slice(2)) this.#otherBuffers.set(target, IN_DOUBT);
  }

  bind(target: number, object: unknown): void {
    if (target === GL.ARRAY_BUFFER) this.#arrayBuffer = object;
    else if (target === GL.ELEMENT_ARRAY_BUFFER) this.#state.vertexArray.elementBuffer = object;
    else this.#bindOther(target, object);
  }

  /** After a call that may or may not have bound something. */
  doubt(target: number): void {
    this.bind(target, IN_DOUBT);
  }

  known(object: unknown): BufferShadow | undefined {
    return this.#shadows.get(object as object);
  }

  bound(target: number): BufferShadow | undefined {
    const object =
      target === GL.ARRAY_BUFFER
        ? this.#arrayBuffer
        : target === GL.ELEMENT_ARRAY_BUFFER
          ? this.#state.vertexArray.elementBuffer
          : this.#otherBuffers.get(target);
    if (!object) return undefined;
    const shadow = this.#shadows.get(object);
    return shadow?.boundAs === target ? shadow : this.#ask(target);
  }

  /** After a `bufferData` whose arguments can't be read. Returns the bytes added. */
  rereadSizes(): number {
    let addedBytes = 0;
    for (const target of BINDINGS.keys())
      addedBytes += this.bound(target)?.resize(Number(this.#gl.getBufferParameter(target, BUFFER_SIZE))) ?? 0;
    return addedBytes;
  }

  #bindOther(target: number, object: unknown): void {
    if (this.#otherBuffers.has(target)) this.#otherBuffers.set(target, object);
    else if (target === GL.UNREADABLE) for (const each of BINDINGS.keys()) this.doubt(each);
  }

  #ask(target: number): BufferShadow | undefined {
    const object = this.#gl.getParameter(BINDINGS.get(target)!) as object | null;
    this.bind(target, object);
    if (!object) return undefined;
    const shadow = this.#shadows.get(object) ?? new BufferShadow(this.#inventory, object);
    this.#shadows.set(object, shadow);
    // A transform feedback object may bring a binding of its own, and refuses binds while it is active.
    if (!shadow.isDeleted && target !== GL.TRANSFORM_FEEDBACK_BUFFER) shadow.boundAs = target;
    return shadow;
  }
}
