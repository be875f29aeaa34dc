import type { ContextRecorder } from '../context.ts';
import { flag, FRONT_AND_BACK, INTEGER_ATTRIBUTE, stateValue, UNREADABLE } from '../gl-enums.ts';
import type { GroupName } from '../real-state.ts';
import * as valid from '../valid-state.ts';
import { after, type MethodTable, type Wrap } from '../wrappers.ts';

type Setter = (context: ContextRecorder, a: number, b: number, c: number, d: number) => boolean;
type Hook = Parameters<typeof after>[0];

/** `set` returns false, having changed nothing, for values that GL refuses. */
function setting(group: GroupName, set: Setter): Hook {
  return (context, a, b, c, d) => {
    context.counters.stateChanges++;
    context.state.edit();
    if (set(context, stateValue(a), stateValue(b), stateValue(c), stateValue(d))) return;
    if ([a, b, c, d].map(stateValue).includes(UNREADABLE)) context.realState.rereadGroup(group);
  };
}

const setBlendFunctions: Setter = (context, rgbFrom, rgbTo, alphaFrom, alphaTo) => {
  if (!valid.areBlendFactors(context, rgbFrom, rgbTo) || !valid.areBlendFactors(context, alphaFrom, alphaTo))
    return false;
  if (valid.mixesConstants(rgbFrom, rgbTo)) return false;
  const { blend } = context.state;
  blend.set(0, rgbFrom);
  blend.set(1, rgbTo);
  blend.set(2, alphaFrom);
  blend.set(3, alphaTo);
  return true;
};

const setBlendEquations: Setter = (context, rgb, alpha) => {
  if (!valid.isBlendEquation(context, rgb) || !valid.isBlendEquation(context, alpha)) return false;
  context.state.blend.set(4, rgb);
  context.state.blend.set(5, alpha);
  return true;
};

const setStencilTest: Setter = ({ state }, face, test) => {
  if (!valid.isFace(face) || !valid.isComparison(test)) return false;
  state.setStencil(face, 0, test);
  return true;
};

const setStencilOperations: Setter = ({ state }, face, fail, depthFail, pass) => {
  const { isFace, isStencilOperation } = valid;
  if (!(
    isFace(face) &&
    isStencilOperation(fail) &&
    isStencilOperation(depthFail) &&
    isStencilOperation(pass)
  ))
    return false;
  state.setStencil(face, 1, fail);
  state.setStencil(face, 2, depthFail);
  state.setStencil(face, 3, pass);
  return true;
};

function single(group: GroupName, slot: number, isValid: (value: number) => boolean): Hook {
  return setting(group, ({ state }, value) => isValid(value) && (state[group].set(slot, value), true));
}

const blendFunc = setting('blend', (context, from, to) => setBlendFunctions(context, from, to, from, to));
const blendFuncSeparate = setting('blend', setBlendFunctions);
const blendEquation = setting('blend', (context, both) => setBlendEquations(context, both, both, 0, 0));
const blendEquationSeparate = setting('blend', setBlendEquations);

const colorMask: Hook = (context, red, green, blue, alpha) => {
  context.counters.stateChanges++;
  const mask = context.state.edit().colorMask;
  mask.set(0, flag(red));
  mask.set(1, flag(green));
  mask.set(2, flag(blue));
  mask.set(3, flag(alpha));
};

/** A setter for one of a target's images. The shadow follows the first, as `getParameter` does. */
function indexed(group: GroupName, hook: Hook): Wrap {
  return after((context, index, a, b, c, d) => {
    context.state.hasIndexedState = true;
    if (stateValue(index) === 0) return hook(context, a, b, c, d, undefined);
    context.counters.stateChanges++;
    if (stateValue(index) === UNREADABLE) context.realState.rereadGroup(group);
  });
}

function attribute(change: (context: ContextRecorder, index: number, value: number) => void): Wrap {
  return after((context, indexArgument, valueArgument) => {
    const index = stateValue(indexArgument);
    const value = stateValue(valueArgument);
    context.counters.stateChanges++;
    if (index === UNREADABLE || value === UNREADABLE) context.realState.rereadAttributes();
    else if (index < context.limits.attributes) change(context, index, value);
  });
}

export const stateMethods: MethodTable = {
  // GL may refuse the index or the range.
  'bindBufferBase bindBufferRange': after((context, target) => {
    context.counters.stateChanges++;
    context.buffers.doubt(stateValue(target));
  }),

  blendFunc: after(blendFunc),
  blendFuncSeparate: after(blendFuncSeparate),
  blendEquation: after(blendEquation),
  blendEquationSeparate: after(blendEquationSeparate),
  colorMask: after(colorMask),
  blendFunciOES: indexed('blend', blendFunc),
  blendFuncSeparateiOES: indexed('blend', blendFuncSeparate),
  blendEquationiOES: indexed('blend', blendEquation),
  blendEquationSeparateiOES: indexed('blend', blendEquationSeparate),
  colorMaskiOES: indexed('colorMask', colorMask),
  // The browser knows without the GPU process.
  'enableiOES disableiOES': after((context) => {
    context.counters.stateChanges++;
    context.state.hasIndexedState = true;
    context.realState.rereadSwitches();
  }),

  depthFunc: after(single('depth', 0, valid.isComparison)),
  depthMask: after((context, writes) => {
    context.counters.stateChanges++;
    context.state.edit().depth.set(1, flag(writes));
  }),
  cullFace: after(single('cull', 0, valid.isFace)),
  frontFace: after(single('cull', 1, valid.isWinding)),
  stencilFunc: after(
    setting('stencil', (context, test) => setStencilTest(context, FRONT_AND_BACK, test, 0, 0)),
  ),
  stencilFuncSeparate: after(setting('stencil', setStencilTest)),
  stencilOp: after(
    setting('stencil', (context, fail, depthFail, pass) =>
      setStencilOperations(context, FRONT_AND_BACK, fail, depthFail, pass),
    ),
  ),
  stencilOpSeparate: after(setting('stencil', setStencilOperations)),

  enableVertexAttribArray: attribute(({ state }, index) => state.vertexArray.setEnabled(index, true)),
  disableVertexAttribArray: attribute(({ state }, index) => state.vertexArray.setEnabled(index, false)),
  'vertexAttribDivisor vertexAttribDivisorANGLE': attribute(({ state }, index, divisor) =>
    state.vertexArray.setDivisor(index, divisor),
  ),
  vertexAttribIPointer: after((context, index, size, type, stride, offset) =>
    context.pointAttribute(
      stateValue(index),
      stateValue(size),
      stateValue(type),
      INTEGER_ATTRIBUTE,
      stateValue(stride),
      offset,
    ),
  ),
  'deleteVertexArray deleteVertexArrayOES': after((context, vertexArray) =>
    context.deleteVertexArray(vertexArray),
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

  polygonOffsetClampEXT: after((context, factor, units) => {
    context.counters.stateChanges++;
    context.state.otherSettings.set('polygonOffset', [factor, units]);
  }),

  // State that drivers set without a new pipeline.
  'viewport scissor stencilMask stencilMaskSeparate bindSampler drawBuffers drawBuffersWEBGL': after(
    (context) => void context.counters.stateChanges++,
  ),
};
