import type { ContextRecorder } from '../context.ts';
import { flag, FRONT_AND_BACK, integer } from '../gl-enums.ts';
import { type PipelineShadow } from '../pipeline-state.ts';
import { after, type MethodTable } from '../wrappers.ts';

/** Counts a state change, and gives the shadow to make it in. */
function change(context: ContextRecorder): PipelineShadow {
  context.counters.stateChanges++;
  return context.state.edit();
}

function setBlendFunctions(
  context: ContextRecorder,
  rgbFrom: unknown,
  rgbTo: unknown,
  alphaFrom: unknown,
  alphaTo: unknown,
): void {
  const { blend } = change(context);
  blend.set(0, integer(rgbFrom));
  blend.set(1, integer(rgbTo));
  blend.set(2, integer(alphaFrom));
  blend.set(3, integer(alphaTo));
}

function setBlendEquations(context: ContextRecorder, rgb: unknown, alpha: unknown): void {
  const { blend } = change(context);
  blend.set(4, integer(rgb));
  blend.set(5, integer(alpha));
}

function setStencilOperations(
  context: ContextRecorder,
  face: unknown,
  fail: unknown,
  depthFail: unknown,
  pass: unknown,
): void {
  const state = change(context);
  state.setStencil(integer(face), 1, integer(fail));
  state.setStencil(integer(face), 2, integer(depthFail));
  state.setStencil(integer(face), 3, integer(pass));
}

function attachTexture(context: ContextRecorder, target: unknown, point: unknown, object: unknown): void {
  const texture = context.resources.texture(object);
  texture?.noteAttached();
  change(context).attach(integer(target), integer(point), texture);
}

export const stateMethods: MethodTable = {
  'bindBufferBase bindBufferRange': after((context, target, _index, buffer) =>
    context.bindBuffer(integer(target), buffer),
  ),
  bindRenderbuffer: after(({ resources }, _target, renderbuffer) => {
    resources.boundRenderbuffer = resources.renderbuffer(renderbuffer);
  }),
  bindFramebuffer: after((context, target, framebuffer) =>
    change(context).bindFramebuffer(integer(target), context.framebuffer(framebuffer)),
  ),
  framebufferTexture2D: after((context, target, point, _textureTarget, texture) =>
    attachTexture(context, target, point, texture),
  ),
  framebufferTextureLayer: after(attachTexture),
  framebufferRenderbuffer: after((context, target, point, _renderbufferTarget, renderbuffer) =>
    change(context).attach(integer(target), integer(point), context.resources.renderbuffer(renderbuffer)),
  ),

  blendFunc: after((context, from, to) => setBlendFunctions(context, from, to, from, to)),
  blendFuncSeparate: after(setBlendFunctions),
  blendEquation: after((context, equation) => setBlendEquations(context, equation, equation)),
  blendEquationSeparate: after(setBlendEquations),
  depthFunc: after((context, test) => change(context).depth.set(0, integer(test))),
  depthMask: after((context, writes) => change(context).depth.set(1, flag(writes))),
  cullFace: after((context, face) => change(context).cull.set(0, integer(face))),
  frontFace: after((context, winding) => change(context).cull.set(1, integer(winding))),
  stencilFunc: after((context, test) => change(context).setStencil(FRONT_AND_BACK, 0, integer(test))),
  stencilFuncSeparate: after((context, face, test) =>
    change(context).setStencil(integer(face), 0, integer(test)),
  ),
  stencilOp: after((context, fail, depthFail, pass) =>
    setStencilOperations(context, FRONT_AND_BACK, fail, depthFail, pass),
  ),
  stencilOpSeparate: after(setStencilOperations),
  colorMask: after((context, red, green, blue, alpha) => {
    const { colorMask } = change(context);
    colorMask.set(0, flag(red));
    colorMask.set(1, flag(green));
    colorMask.set(2, flag(blue));
    colorMask.set(3, flag(alpha));
  }),

  enableVertexAttribArray: after((context, index) =>
    change(context).vertexArray.setEnabled(integer(index), true),
  ),
  disableVertexAttribArray: after((context, index) =>
    change(context).vertexArray.setEnabled(integer(index), false),
  ),
  // An integer attribute is told from a float one by a "normalized" of 2.
  vertexAttribIPointer: after((context, index, size, type, stride) =>
    context.pointAttribute(integer(index), integer(size), integer(type), 2, integer(stride)),
  ),
  'vertexAttribDivisor vertexAttribDivisorANGLE': after((context, index, divisor) =>
    change(context).vertexArray.setDivisor(integer(index), integer(divisor)),
  ),

  'blendColor polygonOffset depthRange lineWidth clearColor clearDepth clearStencil': (
    native,
    contexts,
    method,
  ) =>
    after((context, a, b, c, d) => {
      if (!method.startsWith('clear')) context.counters.stateChanges++;
      context.state.otherSettings.set(method, [a, b, c, d]);
    })(native, contexts, method),

  'enableiOES disableiOES colorMaskiOES blendFunciOES blendFuncSeparateiOES blendEquationiOES blendEquationSeparateiOES':
    after((context) => void (change(context).hasIndexedState = true)),

  // State that drivers set without a new pipeline.
  'viewport scissor stencilMask stencilMaskSeparate bindSampler drawBuffers drawBuffersWEBGL': after(
    (context) => void change(context),
  ),
};
