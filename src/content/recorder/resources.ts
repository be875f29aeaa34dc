import type { CallKind } from '../../capture/schema.ts';
import * as GL from './gl-enums.ts';
import { Inventory, Pool } from './inventory.ts';
import type { Journal } from './journal.ts';
import { TextureShadow } from './texture-shadow.ts';

/** More than any implementation offers. */
const MAX_TEXTURE_UNITS = 256;
const TARGETS_PER_UNIT = 4;
const CUBE_FACES = 6;

class BufferShadow {
  readonly #memory: Inventory['memory'];
  bytes = 0;

  constructor(inventory: Inventory, object: object) {
    this.#memory = inventory.memory;
    inventory.releaseWith(object, this);
  }

  resize(bytes: number): void {
    this.#memory[Pool.buffers] += bytes - this.bytes;
    this.bytes = bytes;
  }

  release(): void {
    this.resize(0);
  }
}

/** 0 for any target that is not a face of a cube map. */
export function faceOf(target: number): number {
  const face = target - GL.TEXTURE_CUBE_MAP_POSITIVE_X;
  return face > 0 && face < CUBE_FACES ? face : 0;
}

/** What a texture is bound as, given a target that may be one of its faces. */
export function bindingOf(target: number): number {
  return targetSlot(target) === 3 ? GL.TEXTURE_CUBE_MAP : target;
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
  readonly inventory: Inventory;
  readonly #context: { readonly drawCount: number };
  /** Renderbuffers too. */
  readonly #textures = new WeakMap<object, TextureShadow>();
  readonly #buffers = new WeakMap<object, BufferShadow>();
  /** For each of `#boundTextures`: the count of draws when it was bound. */
  readonly #boundAtDraw = new Float64Array(MAX_TEXTURE_UNITS * TARGETS_PER_UNIT);
  readonly #boundTextures = Array.from<TextureShadow | undefined>({
    length: MAX_TEXTURE_UNITS * TARGETS_PER_UNIT,
  });
  /** The page's own objects, which GL holds as long as we do. They are looked up only at an allocation. */
  arrayBuffer: unknown = null;
  readonly otherBuffers = new Map<number, unknown>();
  boundRenderbuffer: TextureShadow | undefined;
  unit = 0;
  /** Asking GL for the packing parameters waits for the GPU process, and few pages set them. */
  hasDefaultPacking = true;
  isUnpackFlipped = false;
  isUnpackPremultiplied = false;

  constructor(journal: Journal, contextId: number, context: { readonly drawCount: number }) {
    this.#context = context;
    this.inventory = new Inventory(journal, contextId, this);
  }

  /** Takes what the page passed, after GL has accepted its type: a texture or null. */
  texture(object: unknown): TextureShadow | undefined {
    return object ? (this.#textures.get(object) ?? this.#addTexture(object, 0)) : undefined;
  }

  renderbuffer(object: unknown): TextureShadow | undefined {
    return object ? (this.#textures.get(object) ?? this.#addTexture(object, GL.RENDERBUFFER)) : undefined;
  }

  buffer(object: unknown): BufferShadow | undefined {
    if (!object) return undefined;
    let shadow = this.#buffers.get(object);
    if (!shadow) this.#buffers.set(object, (shadow = new BufferShadow(this.inventory, object)));
    return shadow;
  }

  activateUnit(textureEnum: number): void {
    const unit = textureEnum - GL.TEXTURE0;
    if (unit >= 0 && unit < MAX_TEXTURE_UNITS) this.unit = unit;
  }

  /** Returns the texture's id, or 0 for null. */
  bindTexture(target: number, object: unknown): number {
    const shadow = this.texture(object);
    const slot = this.unit * TARGETS_PER_UNIT + targetSlot(target);
    this.#settle(slot, this.#context.drawCount);
    this.#boundTextures[slot] = shadow;
    if (!shadow) return 0;
    shadow.binds++;
    return shadow.id;
  }

  boundTexture(target: number): TextureShadow | undefined {
    const shadow = this.#boundTextures[this.unit * TARGETS_PER_UNIT + targetSlot(target)];
    return shadow?.isDeleted ? undefined : shadow;
  }

  /** Deleting a texture unbinds it. */
  deleteTexture(shadow: TextureShadow): void {
    for (let slot: number; (slot = this.#boundTextures.indexOf(shadow)) >= 0;) {
      this.#settle(slot, this.#context.drawCount);
      this.#boundTextures[slot] = undefined;
    }
    shadow.release(false);
  }

  settleDraws(): number {
    const draws = this.#context.drawCount;
    for (let slot = 0; slot < this.#boundTextures.length; slot++) this.#settle(slot, draws);
    return draws;
  }

  /** A texture is credited with its draws when it leaves its unit, which keeps that off the path of each draw. */
  #settle(slot: number, draws: number): void {
    const shadow = this.#boundTextures[slot];
    if (shadow && draws !== this.#boundAtDraw[slot]) shadow.lastDraw = draws;
    this.#boundAtDraw[slot] = draws;
  }

  #addTexture(object: object, target: number): TextureShadow {
    const shadow = new TextureShadow(this.inventory, object, target);
    this.#textures.set(object, shadow);
    return shadow;
  }
}
