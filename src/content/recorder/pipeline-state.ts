/**
 * Shadows the state that, with a program, makes a pipeline. Each part keeps a running hash, so a draw
 * learns whether its pipeline is new from a few XORs. State that is switched off doesn't count.
 */
import type { PipelineState } from '../../capture/schema.ts';
import * as GL from './gl-enums.ts';

function mix(slot: number, value: number): number {
  const stirred = Math.imul(value ^ Math.imul(slot + 1, 0x9e37_79b1), 0x85eb_ca6b);
  return Math.imul(stirred ^ (stirred >>> 15), 0xc2b2_ae35) >> 1;
}

/** Values that one `enable` switches on together. */
class StateGroup {
  readonly #salt: number;
  readonly #values: number[];
  #valuesHash = 0;
  #isEnabled = false;
  hash = 0;

  constructor(salt: number, defaults: number[]) {
    this.#salt = salt * 16;
    this.#values = defaults;
    for (const [slot, value] of defaults.entries()) this.#valuesHash ^= mix(this.#salt + slot, value);
  }

  set(slot: number, value: number): void {
    const previous = this.#values[slot]!;
    if (previous === value) return;
    this.#values[slot] = value;
    this.#valuesHash ^= mix(this.#salt + slot, previous) ^ mix(this.#salt + slot, value);
    if (this.#isEnabled) this.hash = this.#valuesHash;
  }

  setEnabled(isEnabled: boolean): void {
    this.#isEnabled = isEnabled;
    this.hash = isEnabled ? this.#valuesHash : 0;
  }

  describe(): number[] {
    return this.#isEnabled ? [...this.#values] : [];
  }
}

/** More than any implementation offers; a larger index is an error that changes nothing. */
const MAX_ATTRIBUTES = 32;
const FLOAT = 0x1406;
const FIRST_ATTRIBUTE_SALT = 8;
export const AttributeSlot = { size: 0, type: 1, normalized: 2, stride: 3, divisor: 4 } as const;

export class VertexArrayShadow {
  readonly #attributes: (StateGroup | undefined)[] = [];
  elementBuffer: unknown = null;
  hash = 0;

  setEnabled(index: number, isEnabled: boolean): void {
    const attribute = this.#attribute(index);
    if (!attribute) return;
    this.hash ^= attribute.hash;
    attribute.setEnabled(isEnabled);
    this.hash ^= attribute.hash;
  }

  set(index: number, slot: number, value: number): void {
    const attribute = this.#attribute(index);
    if (!attribute) return;
    this.hash ^= attribute.hash;
    attribute.set(slot, value);
    this.hash ^= attribute.hash;
  }

  setPointer(index: number, size: number, type: number, normalized: number, stride: number): void {
    this.set(index, AttributeSlot.size, size);
    this.set(index, AttributeSlot.type, type);
    this.set(index, AttributeSlot.normalized, normalized);
    this.set(index, AttributeSlot.stride, stride);
  }

  describe(): number[][] {
    return this.#attributes
      .flatMap((attribute, index) => [[index, ...(attribute?.describe() ?? [])]])
      .filter((row) => row.length > 1);
  }

  #attribute(index: number): StateGroup | undefined {
    if (index < 0 || index >= MAX_ATTRIBUTES) return undefined;
    return (this.#attributes[index] ??= new StateGroup(FIRST_ATTRIBUTE_SALT + index, [4, FLOAT, 0, 0, 0]));
  }
}

export interface Attachable {
  format: number;
  samples: number;
}

export class FramebufferShadow {
  readonly #attachments = new Map<number, Attachable>();

  attach(point: number, image: Attachable | undefined): void {
    if (image) this.#attachments.set(point, image);
    else this.#attachments.delete(point);
  }

  /** Read anew each time, as an attached image can be given another format. */
  hash(): number {
    let hash = 1;
    for (const [point, { format, samples }] of this.#attachments) hash ^= mix(point * 64 + samples, format);
    return hash;
  }

  describe(): number[][] {
    return [...this.#attachments].map(([point, { format, samples }]) => [point, format, samples]);
  }
}

const STENCIL_FACE_DEFAULTS = [GL.ALWAYS, GL.KEEP, GL.KEEP, GL.KEEP];

export class PipelineShadow {
  /** Source and destination for RGB and for alpha, then the two equations. */
  readonly blend = new StateGroup(1, [1, 0, 1, 0, GL.FUNC_ADD, GL.FUNC_ADD]);
  /** Function, mask. */
  readonly depth = new StateGroup(2, [GL.LESS, 1]);
  /** Function and three operations for the front, then for the back. */
  readonly stencil = new StateGroup(3, [...STENCIL_FACE_DEFAULTS, ...STENCIL_FACE_DEFAULTS]);
  /** Face, winding. */
  readonly cull = new StateGroup(4, [GL.BACK, GL.CCW]);
  readonly colorMask = new StateGroup(5, [1, 1, 1, 1]);
  readonly defaultVertexArray = new VertexArrayShadow();
  vertexArray = this.defaultVertexArray;
  drawFramebuffer: FramebufferShadow | undefined;
  readFramebuffer: FramebufferShadow | undefined;
  #targetHash = 0;

  constructor() {
    this.colorMask.setEnabled(true);
  }

  setEnabled(capability: number, isEnabled: boolean): void {
    if (capability === GL.BLEND) this.blend.setEnabled(isEnabled);
    else if (capability === GL.DEPTH_TEST) this.depth.setEnabled(isEnabled);
    else if (capability === GL.CULL_FACE) this.cull.setEnabled(isEnabled);
    else if (capability === GL.STENCIL_TEST) this.stencil.setEnabled(isEnabled);
  }

  setStencil(face: number, slot: number, value: number): void {
    if (face !== GL.BACK) this.stencil.set(slot, value);
    if (face !== GL.FRONT) this.stencil.set(STENCIL_FACE_DEFAULTS.length + slot, value);
  }

  bindFramebuffer(target: number, framebuffer: FramebufferShadow | undefined): void {
    if (target !== GL.DRAW_FRAMEBUFFER) this.readFramebuffer = framebuffer;
    if (target !== GL.READ_FRAMEBUFFER) this.drawFramebuffer = framebuffer;
    this.refreshTarget();
  }

  attach(target: number, point: number, image: Attachable | undefined): void {
    (target === GL.READ_FRAMEBUFFER ? this.readFramebuffer : this.drawFramebuffer)?.attach(point, image);
    this.refreshTarget();
  }

  refreshTarget(): void {
    this.#targetHash = this.drawFramebuffer?.hash() ?? 0;
  }

  hash(mode: number): number {
    const fixedFunction =
      this.blend.hash ^ this.depth.hash ^ this.stencil.hash ^ this.cull.hash ^ this.colorMask.hash;
    return fixedFunction ^ this.vertexArray.hash ^ this.#targetHash ^ mode;
  }

  describe(mode: number): PipelineState {
    return {
      mode,
      blend: this.blend.describe(),
      depth: this.depth.describe(),
      stencil: this.stencil.describe(),
      cull: this.cull.describe(),
      colorMask: this.colorMask.describe(),
      layout: this.vertexArray.describe(),
      target: this.drawFramebuffer?.describe() ?? [],
    };
  }
}
