import type { CallKind } from '../../capture/schema.ts';
import * as GL from './gl-enums.ts';
import { Inventory } from './inventory.ts';
import type { Journal } from './journal.ts';
import { TextureShadow } from './texture-shadow.ts';

/** More than any implementation offers. */
const MAX_TEXTURE_UNITS = 256;
const TARGETS_PER_UNIT = 4;
const CUBE_FACES = 6;

/** Each target and its `getParameter` name, in the order of a unit's slots. WebGL 1 has only the first two. */
const TEXTURE_BINDINGS = [
  [GL.TEXTURE_2D, 0x8069],
  [GL.TEXTURE_CUBE_MAP, 0x8514],
  [GL.TEXTURE_2D_ARRAY, 0x8c1d],
  [GL.TEXTURE_3D, 0x806a],
] as const;
const ACTIVE_TEXTURE = 0x84e0;
const RENDERBUFFER_BINDING = 0x8ca7;

/** What `Resources` needs of its context. */
interface Owner {
  readonly id: number;
  readonly drawCount: number;
  readonly isWebGl2: boolean;
  readonly limits: { textureUnits: number };
  /** `getParameter`, for what the browser answers without the GPU process. */
  ask(name: number): unknown;
}

/** 0 for any target that is not a face of a cube map. */
export function faceOf(target: number): number {
  const face = target - GL.TEXTURE_CUBE_MAP_POSITIVE_X;
  return face > 0 && face < CUBE_FACES ? face : 0;
}

/** What a texture is bound as, given the target of a flat image. Undefined for any other target. */
export function bindingOfImage(target: number): number | undefined {
  if (target === GL.TEXTURE_CUBE_MAP_POSITIVE_X || faceOf(target) > 0) return GL.TEXTURE_CUBE_MAP;
  return target === GL.TEXTURE_2D ? target : undefined;
}

export function faceCountOf(target: number): number {
  return target === GL.TEXTURE_CUBE_MAP ? CUBE_FACES : 1;
}

/** Storage that replaces storage of another size is a resize; the first is an allocation. */
export function storageKind(previousBytes: number, bytes: number): CallKind {
  return previousBytes > 0 && previousBytes !== bytes ? 'resize' : 'allocate';
}

/** -1 for what is no target. */
function targetSlot(target: number): number {
  if (target === GL.TEXTURE_2D) return 0;
  if (target === GL.TEXTURE_CUBE_MAP) return 1;
  if (target === GL.TEXTURE_2D_ARRAY) return 2;
  return target === GL.TEXTURE_3D ? 3 : -1;
}

/**
 * One context's textures and renderbuffers: what is bound, and how large each is. GL refuses an object that is
 * deleted, another context's, or of another kind, so it is asked until it has been seen to take that bind once.
 */
export class Resources {
  readonly inventory: Inventory;
  readonly #context: Owner;
  readonly #unitCount: number;
  /** Renderbuffers too. */
  readonly #textures = new WeakMap<object, TextureShadow>();
  /** For each of `#boundTextures`: the count of draws when it was bound. */
  readonly #boundAtDraw = new Float64Array(MAX_TEXTURE_UNITS * TARGETS_PER_UNIT);
  readonly #boundTextures = Array.from<TextureShadow | undefined>({
    length: MAX_TEXTURE_UNITS * TARGETS_PER_UNIT,
  });
  boundRenderbuffer: TextureShadow | undefined;
  unit = 0;
  /** Asking GL for the packing parameters waits for the GPU process, and few pages set them. */
  hasDefaultPacking = true;
  unpackAlignment = 4;
  isUnpackFlipped = false;
  isUnpackPremultiplied = false;

  constructor(journal: Journal, context: Owner) {
    this.#context = context;
    this.#unitCount = Math.min(context.limits.textureUnits, MAX_TEXTURE_UNITS);
    this.inventory = new Inventory(journal, context.id, this);
    // The context may have been in use before recording began.
    this.#askUnit();
  }

  /** Takes what the page passed, after GL has accepted its type: a texture or null. */
  texture(object: unknown): TextureShadow | undefined {
    return object ? (this.#textures.get(object) ?? this.#addTexture(object, 0)) : undefined;
  }

  renderbuffer(object: unknown): TextureShadow | undefined {
    return object ? (this.#textures.get(object) ?? this.#addTexture(object, GL.RENDERBUFFER)) : undefined;
  }

  /** Undefined for an object that this context has not been seen to make or bind. */
  knownImage(object: unknown): TextureShadow | undefined {
    return this.#textures.get(object as object);
  }

  activateUnit(textureEnum: number): void {
    const unit = textureEnum - GL.TEXTURE0;
    if (unit >= 0 && unit < this.#unitCount) this.unit = unit;
    else this.#askUnit();
  }

  /** Returns the texture's id, or 0 for null. */
  bindTexture(target: number, object: unknown): number {
    const shadow = object ? this.#textures.get(object) : undefined;
    const offset = targetSlot(target);
    if (offset < 0 || (object && shadow?.boundAs !== target)) return this.#askTextures(target, object);
    this.#place(offset, shadow);
    if (!shadow) return 0;
    shadow.binds++;
    return shadow.id;
  }

  bindRenderbuffer(target: number, object: unknown): void {
    let shadow = this.knownImage(object);
    if (target !== GL.RENDERBUFFER || (object && shadow?.boundAs !== target)) {
      shadow = this.renderbuffer(this.#context.ask(RENDERBUFFER_BINDING));
      if (shadow) shadow.boundAs = GL.RENDERBUFFER;
    }
    this.boundRenderbuffer = shadow;
  }

  /** `target` may be a face of a cube map. */
  boundTexture(target: number): TextureShadow | undefined {
    const offset = targetSlot(bindingOfImage(target) ?? target);
    const shadow = offset < 0 ? undefined : this.#boundTextures[this.unit * TARGETS_PER_UNIT + offset];
    return shadow?.isDeleted ? undefined : shadow;
  }

  /** On the active unit. */
  boundTextures(): TextureShadow[] {
    return TEXTURE_BINDINGS.flatMap(([target]) => this.boundTexture(target) ?? []);
  }

  /** Deleting a texture unbinds it. */
  deleteTexture(shadow: TextureShadow): void {
    for (let slot: number; (slot = this.#boundTextures.indexOf(shadow)) >= 0;) {
      this.#settle(slot, this.#context.drawCount);
      this.#boundTextures[slot] = undefined;
    }
    if (this.boundRenderbuffer === shadow) this.boundRenderbuffer = undefined;
    shadow.release(false);
  }

  settleDraws(): number {
    const draws = this.#context.drawCount;
    for (let slot = 0; slot < this.#boundTextures.length; slot++) this.#settle(slot, draws);
    return draws;
  }

  #place(offset: number, shadow: TextureShadow | undefined): void {
    const slot = this.unit * TARGETS_PER_UNIT + offset;
    this.#settle(slot, this.#context.drawCount);
    this.#boundTextures[slot] = shadow;
  }

  #askUnit(): void {
    const unit = Number(this.#context.ask(ACTIVE_TEXTURE)) - GL.TEXTURE0;
    if (unit >= 0 && unit < MAX_TEXTURE_UNITS) this.unit = unit;
  }

  /** Returns the id of `object` if GL has bound it. */
  #askTextures(target: number, object: unknown): number {
    let id = 0;
    for (const [offset, [each, name]] of TEXTURE_BINDINGS.slice(
      0,
      this.#context.isWebGl2 ? 4 : 2,
    ).entries()) {
      if (each !== target && target !== GL.UNREADABLE) continue;
      const bound = this.#context.ask(name);
      const shadow = this.texture(bound);
      this.#place(offset, shadow);
      if (!shadow) continue;
      shadow.boundAs = each;
      if (bound !== object) continue;
      shadow.binds++;
      id = shadow.id;
    }
    return id;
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
