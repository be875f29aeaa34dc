import type { CallKind } from '../../capture/schema.ts';
import * as GL from './gl-enums.ts';
import { imageBytes } from './image-bytes.ts';
import type { Journal } from './journal.ts';
import type { Attachable } from './pipeline-state.ts';
import { TextureShadow } from './texture-shadow.ts';

/** More than any implementation offers. */
const MAX_TEXTURE_UNITS = 256;
const TARGETS_PER_UNIT = 4;
const CUBE_FACES = 6;

interface BufferShadow {
  bytes: number;
}

export type RenderbufferShadow = Attachable & BufferShadow;

/** 0 for any target that is not a face of a cube map. */
export function faceOf(target: number): number {
  const face = target - GL.TEXTURE_CUBE_MAP_POSITIVE_X;
  return face > 0 && face < CUBE_FACES ? face : 0;
}

export function faceCountOf(target: number): number {
  return target === GL.TEXTURE_CUBE_MAP ? CUBE_FACES : 1;
}

/** Storage that replaces storage of another size is a resize; the first is an allocation. */
export function storageKind(previousBytes: number, bytes: number): CallKind {
  return previousBytes > 0 && previousBytes !== bytes ? 'resize' : 'allocate';
}

function targetSlot(target: number): number {
  if (target === GL.TEXTURE_2D) return 0;
  if (target === GL.TEXTURE_2D_ARRAY) return 1;
  return target === GL.TEXTURE_3D ? 2 : 3;
}

/** One context's textures, buffers and renderbuffers: what is bound, and how large each is. */
export class Resources {
  readonly #journal: Journal;
  readonly #contextId: number;
  readonly #textures = new WeakMap<object, TextureShadow>();
  readonly #buffers = new WeakMap<object, BufferShadow>();
  readonly #renderbuffers = new WeakMap<object, RenderbufferShadow>();
  readonly #boundTextures = Array.from<TextureShadow | undefined>({
    length: MAX_TEXTURE_UNITS * TARGETS_PER_UNIT,
  });
  /** The page's own objects, which GL holds as long as we do. They are looked up only at an allocation. */
  arrayBuffer: unknown = null;
  readonly otherBuffers = new Map<number, unknown>();
  boundRenderbuffer: RenderbufferShadow | undefined;
  unit = 0;

  constructor(journal: Journal, contextId: number, _context: { readonly drawCount: number }) {
    this.#journal = journal;
    this.#contextId = contextId;
  }

  /** Takes what the page passed, after GL has accepted its type: a texture or null. */
  texture(object: unknown): TextureShadow | undefined {
    if (!object) return undefined;
    let shadow = this.#textures.get(object);
    if (!shadow)
      this.#textures.set(object, (shadow = new TextureShadow(this.#journal.nextId(), this.#contextId)));
    return shadow;
  }

  buffer(object: unknown): BufferShadow | undefined {
    if (!object) return undefined;
    if (!this.#buffers.has(object)) this.#buffers.set(object, { bytes: 0 });
    return this.#buffers.get(object);
  }

  renderbuffer(object: unknown): RenderbufferShadow | undefined {
    if (!object) return undefined;
    if (!this.#renderbuffers.has(object))
      this.#renderbuffers.set(object, { bytes: 0, format: 0, samples: 0 });
    return this.#renderbuffers.get(object);
  }

  activateUnit(textureEnum: number): void {
    const unit = textureEnum - GL.TEXTURE0;
    if (unit >= 0 && unit < MAX_TEXTURE_UNITS) this.unit = unit;
  }

  /** Returns the texture's id, or 0 for null. */
  bindTexture(target: number, object: unknown): number {
    const shadow = this.texture(object);
    this.#boundTextures[this.unit * TARGETS_PER_UNIT + targetSlot(target)] = shadow;
    return shadow ? shadow.id : 0;
  }

  boundTexture(target: number): TextureShadow | undefined {
    const shadow = this.#boundTextures[this.unit * TARGETS_PER_UNIT + targetSlot(target)];
    return shadow?.isDeleted ? undefined : shadow;
  }

  /** Returns the bytes that it had before. */
  sizeRenderbuffer(samples: number, format: number, width: number, height: number): number {
    const shadow = this.boundRenderbuffer;
    if (!shadow) return 0;
    const previousBytes = shadow.bytes;
    Object.assign(shadow, {
      format,
      samples,
      bytes: imageBytes(format, 0, width, height) * Math.max(1, samples) || 0,
    });
    return previousBytes;
  }
}
