/**
 * Which state-setting calls GL takes, from WebGL 1.0 and 2.0, OpenGL ES 3.0 and the extensions. A refused call
 * changes nothing, and asking GL whether it was refused would clear the page's error and wait for the GPU process.
 */
import type { ContextRecorder } from './context.ts';
import * as GL from './gl-enums.ts';

const SRC_COLOR = 0x0300;
const SRC_ALPHA_SATURATE = 0x0308;
const CONSTANT_COLOR = 0x8001;
const ONE_MINUS_CONSTANT_ALPHA = 0x8004;
const SECOND_SOURCE_FACTORS = [0x88f9, 0x8589, 0x88fa, 0x88fb];
const [MIN, MAX, FUNC_SUBTRACT, FUNC_REVERSE_SUBTRACT] = [0x8007, 0x8008, 0x800a, 0x800b];
const [NEVER, CW] = [0x0200, 0x0900];
const [DECR, INVERT, INCR_WRAP, DECR_WRAP] = [0x1e03, 0x150a, 0x8507, 0x8508];
const [BYTE, SHORT, INT, UNSIGNED_INT, FLOAT, HALF_FLOAT] = [0x1400, 0x1402, 0x1404, 0x1405, 0x1406, 0x140b];
const [INT_2_10_10_10_REV, UNSIGNED_INT_2_10_10_10_REV] = [0x8d9f, 0x8368];
const MAX_STRIDE_BYTES = 255;

function isConstantFactor(factor: number): boolean {
  return factor >= CONSTANT_COLOR && factor <= ONE_MINUS_CONSTANT_ALPHA;
}

function isFactor(context: ContextRecorder, factor: number): boolean {
  if (factor === 0 || factor === 1 || (factor >= SRC_COLOR && factor <= SRC_ALPHA_SATURATE)) return true;
  return (
    isConstantFactor(factor) ||
    (SECOND_SOURCE_FACTORS.includes(factor) && context.mayUse('WEBGL_blend_func_extended'))
  );
}

export function areBlendFactors(context: ContextRecorder, from: number, to: number): boolean {
  if (to === SRC_ALPHA_SATURATE && !context.isWebGl2 && !context.mayUse('WEBGL_blend_func_extended'))
    return false;
  return isFactor(context, from) && isFactor(context, to);
}

/** WebGL doesn't allow the constant's colour on one side and its alpha on the other. */
export function mixesConstants(from: number, to: number): boolean {
  return (
    isConstantFactor(from) &&
    isConstantFactor(to) &&
    (from - CONSTANT_COLOR) >> 1 !== (to - CONSTANT_COLOR) >> 1
  );
}

export function isBlendEquation(context: ContextRecorder, equation: number): boolean {
  if (equation === MIN || equation === MAX) return context.isWebGl2 || context.mayUse('EXT_blend_minmax');
  return equation === GL.FUNC_ADD || equation === FUNC_SUBTRACT || equation === FUNC_REVERSE_SUBTRACT;
}

export function isComparison(test: number): boolean {
  return test >= NEVER && test <= GL.ALWAYS;
}

export function isFace(face: number): boolean {
  return face === GL.FRONT || face === GL.BACK || face === GL.FRONT_AND_BACK;
}

export function isWinding(winding: number): boolean {
  return winding === CW || winding === GL.CCW;
}

export function isStencilOperation(operation: number): boolean {
  if (operation >= GL.KEEP && operation <= DECR) return true;
  return operation === 0 || operation === INVERT || operation === INCR_WRAP || operation === DECR_WRAP;
}

/** 0 for a type that such an attribute can't have. */
function componentBytes(isWebGl2: boolean, size: number, type: number, kind: number): number {
  if (type >= BYTE && type < INT) return type < SHORT ? 1 : 2;
  if (type === INT || type === UNSIGNED_INT) return isWebGl2 ? 4 : 0;
  if (kind === GL.INTEGER_ATTRIBUTE) return 0;
  if (type === FLOAT) return 4;
  if (type === HALF_FLOAT) return isWebGl2 ? 2 : 0;
  return isWebGl2 && size === 4 && (type === INT_2_10_10_10_REV || type === UNSIGNED_INT_2_10_10_10_REV)
    ? 4
    : 0;
}

export function isAttributeFormat(
  isWebGl2: boolean,
  size: number,
  type: number,
  kind: number,
  stride: number,
  offset: number,
): boolean {
  const bytes = componentBytes(isWebGl2, size, type, kind);
  if (bytes === 0 || size < 1 || size > 4) return false;
  return stride >= 0 && stride <= MAX_STRIDE_BYTES && offset >= 0 && ((stride | offset) & (bytes - 1)) === 0;
}

export function isFramebufferTarget({ isWebGl2 }: ContextRecorder, target: number): boolean {
  return (
    target === GL.FRAMEBUFFER ||
    (isWebGl2 && (target === GL.DRAW_FRAMEBUFFER || target === GL.READ_FRAMEBUFFER))
  );
}

export function isAttachmentPoint(context: ContextRecorder, point: number): boolean {
  if (
    point === GL.DEPTH_ATTACHMENT ||
    point === GL.STENCIL_ATTACHMENT ||
    point === GL.DEPTH_STENCIL_ATTACHMENT
  )
    return true;
  const index = point - GL.COLOR_ATTACHMENT0;
  if (index <= 0) return index === 0;
  return (
    index < context.limits.colourAttachments && (context.isWebGl2 || context.mayUse('WEBGL_draw_buffers'))
  );
}
