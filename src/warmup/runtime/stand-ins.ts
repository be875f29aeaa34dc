/** Tiny objects that take the place of the page's targets, textures and buffers in a warming draw. */
import type { BorrowedState } from './borrowed-state.ts';
import * as GL from './enums.ts';
import type { Gl } from './own-gl.ts';

/** Three vertices at the largest stride, or with every varying captured, fit in this. */
const MIN_BUFFER_BYTES = 4096;
/** What browsers give an antialiased canvas, and the least that WebGL 2 must offer. */
const CANVAS_SAMPLES = 4;
/** A target has room for a scissor and, beside it, a viewport. */
const SIDE_PX = 2;
const UNSIZED_FORMATS = [GL.RGB, GL.RGBA, GL.DEPTH_COMPONENT, GL.DEPTH_STENCIL, GL.SRGB_ALPHA_EXT];

const FLAT = [GL.TEXTURE_2D, GL.TEXTURE_BINDING_2D] as const;
const VOLUME = [GL.TEXTURE_3D, GL.TEXTURE_BINDING_3D] as const;
const CUBE = [GL.TEXTURE_CUBE_MAP, GL.TEXTURE_BINDING_CUBE_MAP] as const;
const LAYERS = [GL.TEXTURE_2D_ARRAY, GL.TEXTURE_BINDING_2D_ARRAY] as const;

/** By the type of a sampler uniform: the texture's target, the query for that binding, and a format. */
export const SAMPLER_KINDS: Record<number, readonly [number, number, number]> = {
  0x8b5e: [...FLAT, GL.RGBA8],
  0x8b5f: [...VOLUME, GL.RGBA8],
  0x8b60: [...CUBE, GL.RGBA8],
  0x8dc1: [...LAYERS, GL.RGBA8],
  0x8b62: [...FLAT, GL.DEPTH_COMPONENT16],
  0x8dc4: [...LAYERS, GL.DEPTH_COMPONENT16],
  0x8dc5: [...CUBE, GL.DEPTH_COMPONENT16],
  0x8dca: [...FLAT, GL.RGBA8I],
  0x8dcb: [...VOLUME, GL.RGBA8I],
  0x8dcc: [...CUBE, GL.RGBA8I],
  0x8dcf: [...LAYERS, GL.RGBA8I],
  0x8dd2: [...FLAT, GL.RGBA8UI],
  0x8dd3: [...VOLUME, GL.RGBA8UI],
  0x8dd4: [...CUBE, GL.RGBA8UI],
  0x8dd7: [...LAYERS, GL.RGBA8UI],
};

export class StandIns {
  readonly #gl: Gl;
  readonly #state: BorrowedState;
  readonly #isWebGl2: boolean;
  readonly #objects = new Map<string, object>();
  readonly #deletions: (() => void)[] = [];

  constructor(gl: Gl, state: BorrowedState, isWebGl2: boolean) {
    this.#gl = gl;
    this.#state = state;
    this.#isWebGl2 = isWebGl2;
  }

  /** Makes the object the first time that `key` is asked for. `use` binds it, and fills it if it is new. */
  object(
    kind: 'Buffer' | 'Texture' | 'Renderbuffer' | 'Framebuffer' | 'VertexArray' | 'TransformFeedback',
    key: unknown[],
    use: (object: object, isNew: boolean) => void,
  ): object {
    const name = [kind, key].join();
    const known = this.#objects.get(name);
    const object = known ?? this.#gl[`create${kind}`]();
    if (!known) this.#deletions.push(() => this.#gl[`delete${kind}`](object));
    this.#objects.set(name, object);
    use(object, !known);
    return object;
  }

  /** Binds a buffer of zeros. */
  buffer(target: number, binding: number, bytes = 0, index = 0): WebGLBuffer {
    const size = Math.max(MIN_BUFFER_BYTES, bytes);
    return this.object('Buffer', [target, size, index], (buffer, isNew) => {
      this.#state.set('bindBuffer', [target], [binding], [buffer]);
      if (isNew) this.#gl.bufferData(target, size, GL.STATIC_DRAW);
    });
  }

  /** Binds a texture that a sampler of this type can read. */
  sampled(unit: number, samplerType: number): void {
    const gl = this.#gl;
    const [target, binding, format] = SAMPLER_KINDS[samplerType]!;
    this.object('Texture', [samplerType], (texture, isNew) => {
      this.#state.bindTexture(unit, target, binding, texture);
      if (this.#isWebGl2) this.#state.set('bindSampler', [unit], [GL.SAMPLER_BINDING], [null]);
      if (!isNew) return;
      gl.texParameteri(target, GL.TEXTURE_MIN_FILTER, GL.NEAREST);
      gl.texParameteri(target, GL.TEXTURE_MAG_FILTER, GL.NEAREST);
      if (format === GL.DEPTH_COMPONENT16)
        gl.texParameteri(target, GL.TEXTURE_COMPARE_MODE, GL.COMPARE_REF_TO_TEXTURE);
      if (target === GL.TEXTURE_3D || target === GL.TEXTURE_2D_ARRAY)
        gl.texStorage3D(target, 1, format, 1, 1, 1);
      else if (this.#isWebGl2) gl.texStorage2D(target, 1, format, 1, 1);
      else if (target === GL.TEXTURE_2D) this.#defineImage(target, GL.RGBA, GL.UNSIGNED_BYTE);
      else {
        for (let face = 0; face < 6; face++)
          this.#defineImage(GL.TEXTURE_CUBE_MAP_POSITIVE_X + face, GL.RGBA, GL.UNSIGNED_BYTE);
      }
    });
  }

  /** Null binds the canvas itself. */
  bindTarget(framebuffer: WebGLFramebuffer | null): void {
    const target = this.#isWebGl2 ? GL.DRAW_FRAMEBUFFER : GL.FRAMEBUFFER;
    this.#state.set('bindFramebuffer', [target], [GL.FRAMEBUFFER_BINDING], [framebuffer]);
  }

  /** Binds a tiny framebuffer with these attachments, or with the canvas's if there are none. */
  bindStandIn(listed: number[][]): void {
    const attachments = listed.length > 0 ? listed : this.#canvasAttachments();
    this.object('Framebuffer', attachments, (framebuffer, isNew) => {
      this.bindTarget(framebuffer);
      if (!isNew) return;
      const drawBuffers: number[] = [];
      for (const [point, format, samples] of attachments as [number, number, number][]) {
        this.#attach(point, format & 0xffff, format >>> 16, samples);
        if (point >= GL.COLOR_ATTACHMENT0 && point < GL.DEPTH_ATTACHMENT)
          drawBuffers[point - GL.COLOR_ATTACHMENT0] = point;
      }
      // A hole counts as NONE.
      if (drawBuffers.length > 1) this.#gl.drawBuffers(drawBuffers);
    });
  }

  /** None may be bound. */
  deleteAll(): void {
    for (const deletion of this.#deletions.splice(0)) deletion();
    this.#objects.clear();
  }

  #canvasAttachments(): number[][] {
    const { alpha, antialias, depth, stencil } = this.#gl.getContextAttributes()!;
    const samples = antialias && this.#isWebGl2 ? CANVAS_SAMPLES : 0;
    const unsized = (alpha ? GL.RGBA : GL.RGB) | (GL.UNSIGNED_BYTE << 16);
    const color = [GL.COLOR_ATTACHMENT0, samples ? (alpha ? GL.RGBA8 : GL.RGB8) : unsized, samples];
    // Browsers pack the two together even when only one was asked for.
    const packed = this.#isWebGl2 ? GL.DEPTH24_STENCIL8 : GL.DEPTH_STENCIL;
    return depth || stencil ? [color, [GL.DEPTH_STENCIL_ATTACHMENT, packed, samples]] : [color];
  }

  /** A sized format needs no texture, and only a texture can have an unsized one. */
  #attach(point: number, format: number, type: number, samples: number): void {
    const gl = this.#gl;
    const target = this.#isWebGl2 ? GL.DRAW_FRAMEBUFFER : GL.FRAMEBUFFER;
    // Depth and stencil attached one by one must still be one image.
    const key = [point < GL.DEPTH_ATTACHMENT ? point : 0, format, type, samples];
    if (type && UNSIZED_FORMATS.includes(format)) {
      this.object('Texture', key, (texture, isNew) => {
        this.#state.bindTexture(0, ...FLAT, texture);
        if (isNew) this.#defineImage(GL.TEXTURE_2D, format, type);
        gl.framebufferTexture2D(target, point, GL.TEXTURE_2D, texture, 0);
      });
      return;
    }
    this.object('Renderbuffer', key, (renderbuffer, isNew) => {
      this.#state.set('bindRenderbuffer', [GL.RENDERBUFFER], [GL.RENDERBUFFER_BINDING], [renderbuffer]);
      if (isNew && samples)
        gl.renderbufferStorageMultisample(GL.RENDERBUFFER, samples, format, SIDE_PX, SIDE_PX);
      else if (isNew) gl.renderbufferStorage(GL.RENDERBUFFER, format, SIDE_PX, SIDE_PX);
      gl.framebufferRenderbuffer(target, point, GL.RENDERBUFFER, renderbuffer);
    });
  }

  #defineImage(target: number, format: number, type: number): void {
    if (this.#isWebGl2)
      this.#state.set('bindBuffer', [GL.PIXEL_UNPACK_BUFFER], [GL.PIXEL_UNPACK_BUFFER_BINDING], [null]);
    this.#gl.texImage2D(target, 0, format, SIDE_PX, SIDE_PX, 0, format, type, null);
  }
}
