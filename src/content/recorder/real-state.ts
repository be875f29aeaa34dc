/**
 * Reads state back from GL, after a call whose effect can't be told from its arguments: mostly one with an
 * object in place of a number. Some of these queries wait for the GPU process, so a call that GL has plainly
 * refused, as a page may make in every frame, leads to none.
 */
import type { ContextRecorder } from './context.ts';
import * as GL from './gl-enums.ts';
import type { Patcher } from './patcher.ts';
import { isAttributeFormat } from './valid-state.ts';

/** `getParameter` names, in the order of each group's values. */
const GROUP_PARAMETERS = {
  blend: [0x80c9, 0x80c8, 0x80cb, 0x80ca, 0x8009, 0x883d],
  depth: [0x0b74, 0x0b72],
  stencil: [0x0b92, 0x0b94, 0x0b95, 0x0b96, 0x8800, 0x8801, 0x8802, 0x8803],
  cull: [0x0b45, 0x0b46],
  colorMask: [0x0c23],
};
export type GroupName = keyof typeof GROUP_PARAMETERS;

const ATTRIBUTE = {
  enabled: 0x8622,
  size: 0x8623,
  stride: 0x8624,
  type: 0x8625,
  normalized: 0x886a,
  integer: 0x88fd,
  divisor: 0x88fe,
};
const OBJECT_TYPE = 0x8cd0;
const OBJECT_NAME = 0x8cd1;
const QUERIES = [
  'getParameter',
  'isEnabled',
  'getVertexAttrib',
  'getFramebufferAttachmentParameter',
] as const;

export class RealState {
  readonly #context: ContextRecorder;
  readonly #gl: Pick<WebGLRenderingContext, (typeof QUERIES)[number]>;

  constructor(context: ContextRecorder, patcher: Patcher) {
    this.#context = context;
    this.#gl = patcher.unwrapped(context.gl, QUERIES);
  }

  rereadGroup(name: GroupName): void {
    const group = this.#context.state.edit()[name];
    const values = GROUP_PARAMETERS[name].flatMap((parameter): unknown => this.#gl.getParameter(parameter));
    for (const [slot, value] of values.entries()) group.set(slot, Number(value));
  }

  rereadSwitches(): void {
    for (const capability of [GL.BLEND, GL.DEPTH_TEST, GL.CULL_FACE, GL.STENCIL_TEST])
      this.#context.state.edit().setEnabled(capability, this.#gl.isEnabled(capability));
  }

  rereadAttributes(): void {
    const { state, limits, isWebGl2, extensions } = this.#context;
    const { vertexArray } = state;
    for (let index = 0; index < limits.attributes; index++) {
      const read = (name: keyof typeof ATTRIBUTE): number =>
        Number(this.#gl.getVertexAttrib(index, ATTRIBUTE[name]));
      const kind = isWebGl2 && read('integer') ? GL.INTEGER_ATTRIBUTE : read('normalized');
      vertexArray.setEnabled(index, read('enabled') === 1);
      const format = [read('size'), read('type'), kind, read('stride')] as const;
      // Chromium answers with the values of a call that it has refused.
      if (isAttributeFormat(isWebGl2, ...format, 0)) vertexArray.setFormat(index, ...format);
      if (isWebGl2 || extensions.has('ANGLE_instanced_arrays'))
        vertexArray.setDivisor(index, read('divisor'));
    }
  }

  rereadAttachments(): void {
    const { state, resources, limits, isWebGl2, extensions } = this.#context;
    const colourCount = isWebGl2
      ? limits.colourAttachments
      : extensions.has('WEBGL_draw_buffers')
        ? GL.LEAST_DRAW_BUFFERS
        : 1;
    const points = Array.from({ length: colourCount }, (_, index) => GL.COLOR_ATTACHMENT0 + index);
    points.push(
      GL.DEPTH_ATTACHMENT,
      GL.STENCIL_ATTACHMENT,
      ...(isWebGl2 ? [] : [GL.DEPTH_STENCIL_ATTACHMENT]),
    );
    for (const target of isWebGl2 ? [GL.DRAW_FRAMEBUFFER, GL.READ_FRAMEBUFFER] : [GL.FRAMEBUFFER]) {
      const framebuffer = state.framebufferAt(target);
      for (const point of framebuffer ? points : []) {
        const read = (name: number): unknown =>
          this.#gl.getFramebufferAttachmentParameter(target, point, name);
        const type = read(OBJECT_TYPE);
        const object = type ? read(OBJECT_NAME) : null;
        const image = type === GL.RENDERBUFFER ? resources.renderbuffer(object) : resources.texture(object);
        image?.noteAttached();
        framebuffer?.attach(point, image, isWebGl2);
      }
    }
    state.refreshTarget();
  }
}
