import type { CaptureEvent } from '../../capture/schema.ts';
import * as GL from './gl-enums.ts';
import { imageBytes } from './image-bytes.ts';
import { type Inventory, Pool } from './inventory.ts';
import type { Summary } from './journal.ts';
import { labelOf } from './labels.ts';
import type { Attachable } from './pipeline-state.ts';
import type { Tallies } from './timed-calls.ts';

const MAX_LEVELS = 31;
const UNKNOWN_IMAGE = -1;
/** A page that keeps switching a texture's filter would have it sent in every batch. */
const MAX_PROMPT_SAMPLING_CHANGES = 16;

export interface ImageShape {
  format: number;
  type: number;
  width: number;
  height: number;
  /** Layers or slices; 1 for a flat image. */
  depth: number;
}

/** A texture or a renderbuffer. */
export class TextureShadow implements Attachable, Summary {
  readonly id: number;
  /** Since they were last sent. */
  binds = 0;
  /** The context's count of draws when it was last bound during one, and what has been sent of that. */
  lastDraw = 0;
  sentDraw = 0;
  readonly object: WeakRef<object>;
  readonly #inventory: Inventory;
  /** By face and level. */
  readonly #imageBytes = new Map<number, number>();
  readonly tallies: Tallies = new Map();
  readonly #createdAtMs: number;
  /** 0 for one that was made before the recorder arrived. */
  stackId = 0;
  target: number;
  /** The target that GL has been seen to bind it at, until it is deleted. */
  boundAs: number | undefined;
  samples = 0;
  levels = 1;
  /** NaN for a format of unknown size. */
  bytes = 0;
  sizeLimit: number | undefined;
  /** Of level 0. */
  shape: ImageShape = { format: 0, type: 0, width: 0, height: 0, depth: 1 };
  /** In the order of `SAMPLING_PARAMETERS`. */
  readonly sampling = [GL.LINEAR, GL.NEAREST_MIPMAP_LINEAR, GL.REPEAT, GL.REPEAT];
  url = '';
  source = '';
  /** How the latest upload left it. What is drawn into a texture has its bottom row first. */
  isFlipped = true;
  isPremultiplied = false;
  /** Counts uploads and copies, so that an inspection can tell whether its last picture still holds. */
  writes = 0;
  isRenderTarget: boolean;
  isDeleted = false;
  #deletion: { deletedAtMs: number; isCollected: boolean } | undefined;
  #name = '';
  #samplingChanges = 0;
  isImmutable = false;

  constructor(inventory: Inventory, object: object, target: number) {
    this.id = inventory.journal.nextId();
    this.#inventory = inventory;
    this.object = new WeakRef(object);
    this.target = target;
    this.isRenderTarget = target === GL.RENDERBUFFER;
    this.#createdAtMs = inventory.nowMs();
    inventory.textures.add(this);
    inventory.releaseWith(object, this);
    this.noteChange();
  }

  /** In WebGL 1 the type alone tells a float target from a byte one. */
  get format(): number {
    return this.shape.format | (this.shape.type << 16);
  }

  noteChange(): void {
    this.#inventory.journal.noteChange(this);
  }

  /** Looks for what changes without notice. */
  refresh(): void {
    const isRenamed = !this.isDeleted && labelOf(this.object.deref()) !== this.#name;
    if (isRenamed || this.#samplingChanges > MAX_PROMPT_SAMPLING_CHANGES) this.noteChange();
  }

  setSampling(parameter: number, value: number): void {
    const slot = GL.SAMPLING_PARAMETERS.indexOf(parameter);
    if (slot < 0 || this.sampling[slot] === value) return;
    this.sampling[slot] = value;
    if (++this.#samplingChanges <= MAX_PROMPT_SAMPLING_CHANGES) this.noteChange();
  }

  noteAttached(): void {
    if (this.isRenderTarget || this.isDeleted) return;
    this.#count(-this.bytes);
    this.isRenderTarget = true;
    this.#count(this.bytes);
    this.noteChange();
  }

  release(isCollected: boolean): void {
    if (this.isDeleted) return;
    this.isDeleted = true;
    this.boundAs = undefined;
    this.#deletion = { deletedAtMs: this.#inventory.nowMs(), isCollected };
    this.#count(-this.bytes);
    this.noteChange();
  }

  setImage(face: number, level: number, shape: ImageShape): void {
    const { format, type, width, height, depth } = shape;
    if (this.isImmutable || level < 0 || level >= MAX_LEVELS || Math.min(width, height, depth) < 0) return;
    const key = face * MAX_LEVELS + level;
    const isRefused = Math.max(width, height) > (this.sizeLimit ?? Infinity);
    const bytes = isRefused ? 0 : imageBytes(format, type, width, height) * depth * (this.samples || 1);
    const isReshaped =
      level === 0 &&
      (width !== this.shape.width || height !== this.shape.height || format !== this.shape.format);
    if (level === 0) this.shape = shape;
    if (!isReshaped && Object.is(bytes, this.#imageBytes.get(key))) return;
    this.levels = Math.max(this.levels, level + 1);
    this.#setBytes(key, bytes);
  }

  /** After a definition whose arguments can't be read. GL can't be asked for a texture's size. */
  forgetSize(): void {
    if (!this.isImmutable) this.#setBytes(UNKNOWN_IMAGE, NaN);
  }

  #setBytes(key: number, bytes: number): void {
    this.#imageBytes.set(key, bytes);
    this.#count(-this.bytes);
    this.bytes = 0;
    for (const imageSize of this.#imageBytes.values()) this.bytes += imageSize;
    this.#count(this.bytes);
    this.noteChange();
  }

  /** `texStorage`: the levels are fixed from now on. */
  setStorage(faceCount: number, levelCount: number, base: ImageShape, isVolume: boolean): void {
    if (this.isImmutable) return;
    // It replaces whatever images there were.
    this.#imageBytes.clear();
    this.levels = 1;
    this.#setLevels(faceCount, levelCount, base, isVolume);
    this.isImmutable = true;
  }

  generateLevels(faceCount: number, isVolume: boolean): void {
    this.#setLevels(faceCount, MAX_LEVELS, this.shape, isVolume);
  }

  /** Only a 3D texture's depth shrinks down the chain. */
  #setLevels(faceCount: number, levelCount: number, base: ImageShape, isVolume: boolean): void {
    const longestSide = Math.max(base.width, base.height, isVolume ? base.depth : 1);
    if (longestSide > (this.sizeLimit ?? Infinity)) return this.setImage(0, 0, base);
    for (let level = 0; level < Math.min(levelCount, MAX_LEVELS) && longestSide >> level > 0; level++) {
      const shrink = (side: number): number => Math.max(1, side >> level);
      const depth = isVolume ? shrink(base.depth) : base.depth;
      const shape = { ...base, width: shrink(base.width), height: shrink(base.height), depth };
      for (let face = 0; face < faceCount; face++) this.setImage(face, level, shape);
    }
  }

  #count(bytes: number): void {
    this.#inventory.memory[this.isRenderTarget ? Pool.targets : Pool.textures] += bytes || 0;
  }

  summarize(): CaptureEvent {
    const { id, bytes, url, isDeleted, target, levels, samples, sampling, sizeLimit, stackId } = this;
    const { width, height, depth, format, type } = this.shape;
    this.#name = labelOf(this.object.deref()) || this.#name;
    return {
      type: 'texture',
      id,
      contextId: this.#inventory.contextId,
      width,
      height,
      bytes: Number.isNaN(bytes) ? null : bytes,
      url,
      isDeleted,
      target,
      format,
      texelType: type,
      levels,
      layers: depth,
      samples,
      sampling,
      sizeLimit,
      name: this.#name || undefined,
      source: this.source || undefined,
      isRenderTarget: this.isRenderTarget || undefined,
      isPreexisting: !stackId || undefined,
      createdAtMs: this.#createdAtMs,
      stackId,
      ...this.#deletion,
    };
  }
}
