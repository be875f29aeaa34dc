/**
 * Draws into, and reads from, targets of our own in the page's context. Whatever is changed through `state`
 * inside `borrow` is put back, no call can raise an error, and `getError` is never called.
 *
 * Limits: an occlusion query can't be paused and a deleted program can't be made current again, so `borrow`
 * refuses then. WebGL 1 has no way to read pixels without waiting for the GPU.
 */
import { BorrowedState } from '../../warmup/runtime/borrowed-state.ts';
import type { OwnGl } from './own-gl.ts';
import type { ProbeHost } from './probe.ts';
import type { Settings } from './settings.ts';

/** RGBA, eight bits each, and all zero at first. */
export interface ScratchTarget {
  framebuffer: WebGLFramebuffer;
  texture: WebGLTexture;
  depth: WebGLRenderbuffer | null;
  width: number;
  height: number;
}

export type Rectangle = readonly [x: number, y: number, width: number, height: number];
export interface Region {
  target: ScratchTarget;
  rectangle: Rectangle;
}

type Pauser = Pick<ProbeHost, 'pause' | 'timed'>;
type Setting = Parameters<Settings['get']>[0];

const POLL_MS = 15;
const MAX_POLLS = 1000;
/** Without a fence, this is the time that the GPU gets to finish before a read waits for it. */
const UNFENCED_WAIT_MS = 120;
const SWITCHES = [
  'BLEND',
  'CULL_FACE',
  'DEPTH_TEST',
  'STENCIL_TEST',
  'SCISSOR_TEST',
  'RASTERIZER_DISCARD',
] as const;

export class BorrowedGl {
  readonly gl: OwnGl;
  readonly state: BorrowedState;
  readonly isWebGl2: boolean;
  /** Spares queries that wait for the GPU process. Set it only while a follower keeps it up to date. */
  settings: Settings | undefined;
  readonly #deletions: (() => void)[] = [];

  constructor(gl: OwnGl, settings?: Settings) {
    this.gl = gl;
    this.state = new BorrowedState(gl);
    this.isWebGl2 = 'fenceSync' in gl;
    this.settings = settings;
  }

  /** False while drawing would leave a trace. */
  get canDraw(): boolean {
    const gl = this.gl;
    if (gl.isStale() || gl.hasIndexedState()) return false;
    const program = gl.getParameter(gl.CURRENT_PROGRAM) as WebGLProgram | null;
    if (program && gl.getProgramParameter(program, gl.DELETE_STATUS)) return false;
    return !(
      this.isWebGl2 &&
      (gl.getQuery(gl.ANY_SAMPLES_PASSED, gl.CURRENT_QUERY) ||
        gl.getQuery(gl.ANY_SAMPLES_PASSED_CONSERVATIVE, gl.CURRENT_QUERY) ||
        // The browser knows the binding itself, but must ask the GPU process for the rest.
        (gl.getIndexedParameter(gl.TRANSFORM_FEEDBACK_BUFFER_BINDING, 0) &&
          gl.getParameter(gl.TRANSFORM_FEEDBACK_ACTIVE) &&
          !gl.getParameter(gl.TRANSFORM_FEEDBACK_PAUSED)))
    );
  }

  /** Runs `work` and puts the state back. False, with nothing done, unless `canDraw`. Calls don't nest. */
  borrow(work: () => void): boolean {
    if (!this.canDraw) return false;
    this.#restoring(work);
    return true;
  }

  /** Within `borrow`. It lasts until `dispose`. */
  createTarget(width: number, height: number, hasDepth = false): ScratchTarget {
    const { gl, state } = this;
    const [framebuffer, texture] = [gl.createFramebuffer(), gl.createTexture()];
    const depth = hasDepth ? gl.createRenderbuffer() : null;
    this.onDispose(() => {
      gl.deleteFramebuffer(framebuffer);
      gl.deleteTexture(texture);
      gl.deleteRenderbuffer(depth);
    });
    // At once, since the page's draw may be repeated next, and would read it.
    const pageTexture = gl.getParameter(gl.TEXTURE_BINDING_2D) as WebGLTexture | null;
    gl.bindTexture(gl.TEXTURE_2D, texture);
    if (this.isWebGl2) gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, width, height);
    else gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, width, height, 0, gl.RGBA, gl.UNSIGNED_BYTE, null);
    gl.bindTexture(gl.TEXTURE_2D, pageTexture);
    const use = this.#bindFramebuffer('draw', framebuffer);
    gl.framebufferTexture2D(use, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
    if (depth) {
      state.set('bindRenderbuffer', [gl.RENDERBUFFER], [gl.RENDERBUFFER_BINDING], [depth]);
      gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_STENCIL, width, height);
      gl.framebufferRenderbuffer(use, gl.DEPTH_STENCIL_ATTACHMENT, gl.RENDERBUFFER, depth);
    }
    return { framebuffer, texture, depth, width, height };
  }

  /** Within `borrow`. Draws then go to the whole target, with no test, culling, blending or mask. */
  drawInto({ framebuffer, width, height }: ScratchTarget): void {
    const gl = this.gl;
    this.#bindFramebuffer('draw', framebuffer);
    this.set('viewport', ['VIEWPORT'], [0, 0, width, height]);
    this.set('colorMask', ['COLOR_WRITEMASK'], [1, 1, 1, 1]);
    for (const name of SWITCHES) if (gl[name] && gl.isEnabled(gl[name])) this.state.enable(gl[name], false);
  }

  /** Within `borrow`. Calls a setter of fixed-function state, whose arguments `settings` read back. */
  set(setter: keyof OwnGl, settings: Setting[], values: readonly number[]): void {
    const call = this.gl[setter] as (...values: readonly number[]) => void;
    this.state.keep(setter, () => {
      const saved = this.settings?.get(...settings) ?? settings.flatMap((name) => this.#query(name));
      return () => call(...saved);
    });
    call(...values);
  }

  /** Within `borrow`. */
  useProgram(program: WebGLProgram): void {
    this.state.set('useProgram', [], [this.gl.CURRENT_PROGRAM], [program]);
  }

  /** Starts to link, and doesn't wait. It lasts until `dispose`. */
  createProgram(vertex: string, fragment: string, locations: Iterable<[string, number]>): WebGLProgram {
    const gl = this.gl;
    const program = gl.createProgram();
    this.onDispose(() => gl.deleteProgram(program));
    for (const [type, source] of [
      [gl.VERTEX_SHADER, vertex],
      [gl.FRAGMENT_SHADER, fragment],
    ] as const) {
      const shader = gl.createShader(type)!;
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
      this.onDispose(() => gl.deleteShader(shader));
    }
    for (const [name, location] of locations) gl.bindAttribLocation(program, location, name);
    gl.linkProgram(program);
    return program;
  }

  /** Outside `borrow`. Rows run upwards. The pixels are taken after a pause, so don't draw meanwhile. */
  async read(
    host: Pauser,
    target: ScratchTarget,
    rectangle: Rectangle = [0, 0, target.width, target.height],
  ): Promise<Uint8Array> {
    return (await this.readAll(host, [{ target, rectangle }]))[0]!;
  }

  /** As `read`, for the price of one. */
  async readAll(host: Pauser, regions: Region[]): Promise<Uint8Array[]> {
    const gl = this.gl;
    const sizes = regions.map(({ rectangle }) => rectangle[2] * rectangle[3] * 4);
    const bytes = new Uint8Array(sizes.reduce((total, size) => total + size, 0));
    let offset = 0;
    const parts = sizes.map((size) => bytes.subarray(offset, (offset += size)));
    if (bytes.length === 0) return parts;
    const restoring = (work: () => void): void => host.timed(() => this.#restoring(work));
    const readParts = (): void => {
      for (const [index, { target, rectangle }] of regions.entries())
        this.#readPixels(target, rectangle, this.isWebGl2 ? parts[index]!.byteOffset : parts[index]!);
    };
    // Even with a pack buffer: the packing parameters can only be had from the GPU process.
    await this.#awaitGpu(host);
    if (!this.isWebGl2) return (restoring(readParts), parts);
    const buffer = gl.createBuffer();
    try {
      restoring(() => {
        this.#bindPackBuffer(buffer);
        gl.bufferData(gl.PIXEL_PACK_BUFFER, bytes.length, gl.STREAM_READ);
        readParts();
      });
      await this.#awaitGpu(host);
      restoring(() => (this.#bindPackBuffer(buffer), gl.getBufferSubData(gl.PIXEL_PACK_BUFFER, 0, bytes)));
      return parts;
    } finally {
      if (!gl.isStale()) gl.deleteBuffer(buffer);
    }
  }

  /** As `read`, but it waits for the GPU. */
  readNow(target: ScratchTarget): Uint8Array<ArrayBuffer> {
    const pixels = new Uint8Array(target.width * target.height * 4);
    this.#restoring(() => {
      if (this.isWebGl2) this.#bindPackBuffer(null);
      this.#readPixels(target, [0, 0, target.width, target.height], pixels);
    });
    return pixels;
  }

  onDispose(deletion: () => void): void {
    this.#deletions.push(deletion);
  }

  dispose(): void {
    for (const deletion of this.#deletions.splice(0)) if (!this.gl.isStale()) deletion();
  }

  async #awaitGpu(host: Pauser): Promise<void> {
    const gl = this.gl;
    const fence = this.isWebGl2 ? gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0) : null;
    gl.flush();
    if (!fence) return host.pause(UNFENCED_WAIT_MS);
    try {
      for (
        let poll = 0;
        poll < MAX_POLLS && gl.getSyncParameter(fence, gl.SYNC_STATUS) !== gl.SIGNALED;
        poll++
      )
        await host.pause(POLL_MS);
    } finally {
      if (!gl.isStale()) gl.deleteSync(fence);
    }
  }

  #restoring(work: () => void): void {
    try {
      work();
    } finally {
      this.state.giveBack();
    }
  }

  #query(name: Setting): number[] {
    const value: unknown = this.gl.getParameter(this.gl[name] as number);
    return Array.from(typeof value === 'object' ? (value as unknown[]) : [value], Number);
  }

  #bindFramebuffer(use: 'draw' | 'read', framebuffer: WebGLFramebuffer): number {
    const gl = this.gl;
    const [target, binding] =
      use === 'read' && this.isWebGl2
        ? [gl.READ_FRAMEBUFFER, gl.READ_FRAMEBUFFER_BINDING]
        : [this.isWebGl2 ? gl.DRAW_FRAMEBUFFER : gl.FRAMEBUFFER, gl.FRAMEBUFFER_BINDING];
    this.state.set('bindFramebuffer', [target], [binding], [framebuffer]);
    return target;
  }

  #bindPackBuffer(buffer: WebGLBuffer | null): void {
    const gl = this.gl;
    this.state.set('bindBuffer', [gl.PIXEL_PACK_BUFFER], [gl.PIXEL_PACK_BUFFER_BINDING], [buffer]);
  }

  #readPixels(target: ScratchTarget, rectangle: Rectangle, into: Uint8Array | number): void {
    const { gl, state } = this;
    this.#bindFramebuffer('read', target.framebuffer);
    // Rows of an even width suit any alignment.
    if (rectangle[2] % 2) state.set('pixelStorei', [gl.PACK_ALIGNMENT], [gl.PACK_ALIGNMENT], [4]);
    for (const name of this.isWebGl2 ? [gl.PACK_ROW_LENGTH, gl.PACK_SKIP_PIXELS, gl.PACK_SKIP_ROWS] : [])
      state.set('pixelStorei', [name], [name], [0]);
    gl.readPixels(...rectangle, gl.RGBA, gl.UNSIGNED_BYTE, into as Uint8Array);
  }
}
