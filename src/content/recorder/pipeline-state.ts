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
  /** Also while it is switched off. */
  readonly values: number[];
  #valuesHash = 0;
  #isEnabled = false;
  hash = 0;

  constructor(salt: number, defaults: number[]) {
    this.#salt = salt * 16;
    this.values = defaults;
    for (const [slot, value] of defaults.entries()) this.#valuesHash ^= mix(this.#salt + slot, value);
  }

  set(slot: number, value: number): void {
    const previous = this.values[slot]!;
    if (previous === value) return;
    this.values[slot] = value;
    this.#valuesHash ^= mix(this.#salt + slot, previous) ^ mix(this.#salt + slot, value);
    if (this.#isEnabled) this.hash = this.#valuesHash;
  }

  setEnabled(isEnabled: boolean): void {
    this.#isEnabled = isEnabled;
    this.hash = isEnabled ? this.#valuesHash : 0;
  }

  describe(): number[] {
    return this.#isEnabled ? [...this.values] : [];
  }
}

/** More than any implementation offers; a larger index is an error that changes nothing. */
const MAX_ATTRIBUTES = 32;
const FLOAT = 0x1406;
const FIRST_ATTRIBUTE_SALT = 8;

/** One integer, so that pointing an attribute as before is one comparison. WebGL's strides end at 255. */
function packFormat(size: number, type: number, normalized: number, stride: number): number {
  if ((type >> 16) | (stride >> 8) | (size >> 3)) return -1;
  return type | (stride << 16) | (size << 24) | (normalized << 27);
}

const DEFAULT_FORMAT = packFormat(4, FLOAT, 0, 0);

export class VertexArrayShadow {
  /** Each holds its packed format and its divisor. */
  readonly #attributes: (StateGroup | undefined)[] = [];
  /** The formats again, one load away: engines point most attributes just as they were. */
  readonly #formats: number[] = [];
  elementBuffer: unknown = null;
  hash = 0;

  setEnabled(index: number, isEnabled: boolean): void {
    const attribute = this.#takeOut(index);
    attribute?.setEnabled(isEnabled);
    this.hash ^= attribute?.hash ?? 0;
  }

  hasFormat(index: number, size: number, type: number, normalized: number, stride: number): boolean {
    return this.#formats[index] === packFormat(size, type, normalized, stride);
  }

  setFormat(index: number, size: number, type: number, normalized: number, stride: number): void {
    const attribute = this.#takeOut(index);
    attribute?.set(0, (this.#formats[index] = packFormat(size, type, normalized, stride)));
    this.hash ^= attribute?.hash ?? 0;
  }

  setDivisor(index: number, divisor: number): void {
    const attribute = this.#takeOut(index);
    attribute?.set(1, divisor >>> 0);
    this.hash ^= attribute?.hash ?? 0;
  }

  describe(): number[][] {
    return this.#attributes
      .map((_, index) => this.describeAttribute(index))
      .filter((row) => row !== undefined);
  }

  /** Undefined while it is switched off. */
  describeAttribute(index: number): number[] | undefined {
    const [format, divisor = 0] = this.#attributes[index]?.describe() ?? [];
    if (format === undefined) return undefined;
    return [index, (format >> 24) & 7, format & 0xffff, format >> 27, (format >> 16) & 0xff, divisor];
  }

  /** Takes an attribute's part out of the hash. The caller puts it back once it has changed it. */
  #takeOut(index: number): StateGroup | undefined {
    if (index < 0 || index >= MAX_ATTRIBUTES) return undefined;
    const attribute = (this.#attributes[index] ??= new StateGroup(FIRST_ATTRIBUTE_SALT + index, [
      DEFAULT_FORMAT,
      0,
    ]));
    this.hash ^= attribute.hash;
    return attribute;
  }
}

export interface Attachable {
  format: number;
  samples: number;
}

export class FramebufferShadow {
  readonly attachments = new Map<number, Attachable>();

  attach(point: number, image: Attachable | undefined, isWebGl2: boolean): void {
    if (isWebGl2) this.#makeRoom(point);
    if (image) this.attachments.set(point, image);
    else this.attachments.delete(point);
  }

  detach(image: Attachable): void {
    for (const [point, attached] of this.attachments) if (attached === image) this.attachments.delete(point);
  }

  /** In WebGL 2, the depth-stencil point is a name for the other two together. */
  #makeRoom(point: number): void {
    const { attachments } = this;
    if (point === GL.DEPTH_STENCIL_ATTACHMENT) {
      attachments.delete(GL.DEPTH_ATTACHMENT);
      attachments.delete(GL.STENCIL_ATTACHMENT);
    } else if (point === GL.DEPTH_ATTACHMENT || point === GL.STENCIL_ATTACHMENT) {
      const shared = attachments.get(GL.DEPTH_STENCIL_ATTACHMENT);
      if (shared) attachments.set(GL.DEPTH_ATTACHMENT, shared).set(GL.STENCIL_ATTACHMENT, shared);
      attachments.delete(GL.DEPTH_STENCIL_ATTACHMENT);
    }
  }

  /** Read anew each time, as an attached image can be given another format. */
  hash(): number {
    let hash = 1;
    for (const [point, { format, samples }] of this.attachments) hash ^= mix(point * 64 + samples, format);
    return hash;
  }

  describe(): number[][] {
    return [...this.attachments].map(([point, { format, samples }]) => [point, format, samples]);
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
  /** The latest arguments of the setters that make no new pipeline. An inspection would have to wait for them. */
  readonly otherSettings = new Map<string, unknown[]>();
  /** Blending or masks have been set for single images of a target, which can't be read back and restored. */
  hasIndexedState = false;
  readonly defaultVertexArray = new VertexArrayShadow();
  vertexArray = this.defaultVertexArray;
  drawFramebuffer: FramebufferShadow | undefined;
  readFramebuffer: FramebufferShadow | undefined;
  #targetHash = 0;
  /** Of everything but the vertex array. */
  #hash = 0;
  #isHashStale = true;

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

  framebufferAt(target: number): FramebufferShadow | undefined {
    return target === GL.READ_FRAMEBUFFER ? this.readFramebuffer : this.drawFramebuffer;
  }

  /** A deleted image leaves the bound framebuffers, and stays in the others. */
  detach(image: Attachable): void {
    this.drawFramebuffer?.detach(image);
    this.readFramebuffer?.detach(image);
    this.refreshTarget();
  }

  refreshTarget(): void {
    this.#targetHash = this.drawFramebuffer?.hash() ?? 0;
    this.#isHashStale = true;
  }

  /** Call it before setting any of the groups. */
  edit(): this {
    this.#isHashStale = true;
    return this;
  }

  hash(mode: number): number {
    if (this.#isHashStale) this.#rehash();
    return this.#hash ^ this.vertexArray.hash ^ mode;
  }

  #rehash(): void {
    this.#isHashStale = false;
    this.#hash =
      this.blend.hash ^
      this.depth.hash ^
      this.stencil.hash ^
      this.cull.hash ^
      this.colorMask.hash ^
      this.#targetHash;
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
