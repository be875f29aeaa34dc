/** The GL constants that the recorder needs before it has a context to read them from. */
export const NOT_AN_ENUM = 0xffff_fff0;

export const POINTS = 0;
export const LINES = 1;
export const LINE_LOOP = 2;
export const LINE_STRIP = 3;
export const TRIANGLES = 4;
export const TRIANGLE_FAN = 6;

export const CULL_FACE = 0x0b44;
export const DEPTH_TEST = 0x0b71;
export const STENCIL_TEST = 0x0b90;
export const BLEND = 0x0be2;
export const FRONT = 0x0404;
export const BACK = 0x0405;
export const FRONT_AND_BACK = 0x0408;
export const CCW = 0x0901;
export const LESS = 0x0201;
export const ALWAYS = 0x0207;
export const KEEP = 0x1e00;
export const FUNC_ADD = 0x8006;

export const TEXTURE0 = 0x84c0;
export const TEXTURE_2D = 0x0de1;
export const TEXTURE_3D = 0x806f;
export const TEXTURE_2D_ARRAY = 0x8c1a;
export const TEXTURE_CUBE_MAP = 0x8513;
export const TEXTURE_CUBE_MAP_POSITIVE_X = 0x8515;
export const RENDERBUFFER = 0x8d41;
export const MAX_TEXTURE_SIZE = 0x0d33;
export const MAX_3D_TEXTURE_SIZE = 0x8073;
export const MAX_CUBE_MAP_TEXTURE_SIZE = 0x851c;
export const MAX_RENDERBUFFER_SIZE = 0x84e8;
export const UNPACK_ALIGNMENT = 0x0cf5;
export const UNPACK_FLIP_Y_WEBGL = 0x9240;
export const UNPACK_PREMULTIPLY_ALPHA_WEBGL = 0x9241;
/** The filters for magnifying and minifying, then the wraps across and down. */
export const SAMPLING_PARAMETERS = [0x2800, 0x2801, 0x2802, 0x2803];
/** Row length, rows and pixels to skip, alignment. */
export const PACK_PARAMETERS = [0x0d02, 0x0d03, 0x0d04, 0x0d05];
export const LINEAR = 0x2601;
export const NEAREST_MIPMAP_LINEAR = 0x2702;
export const REPEAT = 0x2901;
export const ARRAY_BUFFER = 0x8892;
export const ELEMENT_ARRAY_BUFFER = 0x8893;
export const PIXEL_UNPACK_BUFFER = 0x88ec;
export const TRANSFORM_FEEDBACK_BUFFER = 0x8c8e;
export const COLOR_ATTACHMENT0 = 0x8ce0;
export const DEPTH_ATTACHMENT = 0x8d00;
export const STENCIL_ATTACHMENT = 0x8d20;
export const DEPTH_STENCIL_ATTACHMENT = 0x821a;
/** What `WEBGL_draw_buffers` guarantees. */
export const LEAST_DRAW_BUFFERS = 4;
/** In place of "normalized", it tells an integer attribute from a float one. */
export const INTEGER_ATTRIBUTE = 2;
export const FRAMEBUFFER = 0x8d40;
export const READ_FRAMEBUFFER = 0x8ca8;
export const DRAW_FRAMEBUFFER = 0x8ca9;
export const VERTEX_SHADER = 0x8b31;

export const COMPLETION_STATUS_KHR = 0x91b1;
export const TIME_ELAPSED_EXT = 0x88bf;
export const TIMESTAMP_EXT = 0x8e28;
export const GPU_DISJOINT_EXT = 0x8fbb;
export const CURRENT_QUERY = 0x8865;
export const QUERY_RESULT = 0x8866;
export const QUERY_RESULT_AVAILABLE = 0x8867;
export const RENDERER = 0x1f01;
export const UNMASKED_VENDOR_WEBGL = 0x9245;
export const UNMASKED_RENDERER_WEBGL = 0x9246;

/**
 * An argument as GL will take it. It never throws, and it leaves objects alone: converting one would run
 * the page's `valueOf` a second time.
 */
export function integer(argument: unknown): number {
  return typeof argument === 'number' ? argument | 0 : looseInteger(argument);
}

/** What `stateValue` gives for an object. No call takes it, so it leads to where GL can be asked. */
export const UNREADABLE = -0x4000_0000;

/** `integer`, for an argument that sets state. */
export function stateValue(argument: unknown): number {
  return typeof argument === 'number' ? argument | 0 : looseStateValue(argument);
}

function looseStateValue(argument: unknown): number {
  return isObject(argument) ? UNREADABLE : looseInteger(argument);
}

export function isObject(argument: unknown): argument is object {
  return typeof argument === 'object' ? argument !== null : typeof argument === 'function';
}

/** The first step of the browser's conversion, for a stand-in that makes it in the browser's place. */
export function toPrimitive(object: object, hint: 'number' | 'string'): unknown {
  const convertible = object as Record<PropertyKey, ((hint?: string) => unknown) | undefined>;
  const exotic = convertible[Symbol.toPrimitive];
  if (exotic) return exotic.call(object, hint);
  const value = convertible[hint === 'number' ? 'valueOf' : 'toString']?.() as unknown;
  return isObject(value) ? convertible[hint === 'number' ? 'toString' : 'valueOf']?.() : value;
}

function looseInteger(argument: unknown): number {
  return typeof argument === 'string' || typeof argument === 'boolean' ? Number(argument) | 0 : 0;
}

export function defaultPacking(parameter: number): number {
  return parameter === PACK_PARAMETERS[3] ? 4 : 0;
}

export function flag(argument: unknown): number {
  return argument ? 1 : 0;
}
