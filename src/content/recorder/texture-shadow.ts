import type { CaptureEvent } from '../../capture/schema.ts';
import * as GL from './gl-enums.ts';
import { imageBytes } from './image-bytes.ts';
import type { Summary } from './journal.ts';
import type { Attachable } from './pipeline-state.ts';
import type { Tallies } from './timed-calls.ts';

const MAX_LEVELS = 31;

export interface ImageShape {
  format: number;
  type: number;
  width: number;
  height: number;
  /** Layers or slices; 1 for a flat image. */
  depth: number;
}

export class TextureShadow implements Attachable, Summary {
  readonly id: number;
  readonly #contextId: number;
  /** By face and level. */
  readonly #imageBytes = new Map<number, number>();
  readonly tallies: Tallies = new Map();
  readonly samples = 0;
  /** Of level 0. */
  shape: ImageShape = { format: 0, type: 0, width: 0, height: 0, depth: 1 };
  /** In the order of `SAMPLING_PARAMETERS`. */
  readonly sampling = [GL.LINEAR, GL.NEAREST_MIPMAP_LINEAR, GL.REPEAT, GL.REPEAT];
  url = '';
  isDeleted = false;
  #isImmutable = false;

  constructor(id: number, contextId: number) {
    this.id = id;
    this.#contextId = contextId;
  }

  /** In WebGL 1 the type alone tells a float target from a byte one. */
  get format(): number {
    return this.shape.format | (this.shape.type << 16);
  }

  /** NaN for a format of unknown size. */
  get bytes(): number {
    let bytes = 0;
    for (const imageSize of this.#imageBytes.values()) bytes += imageSize;
    return bytes;
  }

  setSampling(parameter: number, value: number): void {
    const slot = GL.SAMPLING_PARAMETERS.indexOf(parameter);
    if (slot >= 0) this.sampling[slot] = value;
  }

  setImage(face: number, level: number, shape: ImageShape): void {
    if (this.#isImmutable || level < 0 || level >= MAX_LEVELS) return;
    if (level === 0) this.shape = shape;
    const { format, type, width, height, depth } = shape;
    this.#imageBytes.set(face * MAX_LEVELS + level, imageBytes(format, type, width, height) * depth);
  }

  /** `texStorage`: the levels are fixed from now on. */
  setStorage(faceCount: number, levelCount: number, base: ImageShape, isVolume: boolean): void {
    this.#setLevels(faceCount, levelCount, base, isVolume);
    this.#isImmutable = true;
  }

  generateLevels(faceCount: number, isVolume: boolean): void {
    this.#setLevels(faceCount, MAX_LEVELS, this.shape, isVolume);
  }

  /** Only a 3D texture's depth shrinks down the chain. */
  #setLevels(faceCount: number, levelCount: number, base: ImageShape, isVolume: boolean): void {
    const longestSide = Math.max(base.width, base.height, isVolume ? base.depth : 1);
    for (let level = 0; level < Math.min(levelCount, MAX_LEVELS) && longestSide >> level > 0; level++) {
      const shrink = (side: number): number => Math.max(1, side >> level);
      const depth = isVolume ? shrink(base.depth) : base.depth;
      const shape = { ...base, width: shrink(base.width), height: shrink(base.height), depth };
      for (let face = 0; face < faceCount; face++) this.setImage(face, level, shape);
    }
  }

  summarize(): CaptureEvent {
    const { id, bytes, url, isDeleted } = this;
    const { width, height } = this.shape;
    const contextId = this.#contextId;
    return {
      type: 'texture',
      id,
      contextId,
      width,
      height,
      bytes: Number.isNaN(bytes) ? null : bytes,
      url,
      isDeleted,
    };
  }
}
