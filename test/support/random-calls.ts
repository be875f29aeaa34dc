/** Sequences of WebGL calls for test/pages/random-calls. Most arguments are plausible, and any may be spoilt. */
import fc, { type Arbitrary } from 'fast-check';

/** A primitive stands for itself. A list is a type and its details, which the page decodes. */
type Argument = number | boolean | string | null | unknown[];
export type Call = [method: string, ...args: Argument[]];
type Arguments = Arbitrary<Argument>[];

const among = (...values: Argument[]): Arbitrary<Argument> => fc.constantFrom(...values);
const enums = (names: string, ...others: number[]) =>
  among(...names.split(' ').map((name) => ['enum', name]), ...others);
const object = (kind: string) =>
  among(...[0, 0, 0, 1, 1, 2].map((index) => ['own', kind, index]), null, ['foreign', kind]);
const view = (name: string, length: number): Argument => ['view', name, length];

const flag = fc.boolean();
const zero = among(0);
const side = among(4, 4, 4, 2, 3, 0);
const level = among(0, 0, 0, 1);
const index = among(0, 0, 1, 2);
const mode = enums('TRIANGLES TRIANGLES TRIANGLE_STRIP POINTS LINES');
const bufferTarget = enums(
  'ARRAY_BUFFER ARRAY_BUFFER ELEMENT_ARRAY_BUFFER UNIFORM_BUFFER COPY_READ_BUFFER PIXEL_PACK_BUFFER PIXEL_UNPACK_BUFFER',
);
const usage = enums('STATIC_DRAW DYNAMIC_DRAW STREAM_READ');
const data = among(view('Float32Array', 12), view('Uint8Array', 64), ['bytes'], 32);
const textureTarget = enums('TEXTURE_2D TEXTURE_2D TEXTURE_CUBE_MAP TEXTURE_3D TEXTURE_2D_ARRAY');
const imageTarget = enums('TEXTURE_2D TEXTURE_2D TEXTURE_2D TEXTURE_CUBE_MAP_NEGATIVE_Y');
const volumeTarget = enums('TEXTURE_3D TEXTURE_2D_ARRAY');
const internalFormat = enums('RGBA RGBA RGBA RGB RGBA8 RGBA32F');
const sizedFormat = enums('RGBA8 RGBA4 R8 DEPTH_COMPONENT16 DEPTH24_STENCIL8 RGBA32F RGBA');
const format = enums('RGBA RGBA RGBA RGB');
const type = enums('UNSIGNED_BYTE UNSIGNED_BYTE UNSIGNED_BYTE UNSIGNED_SHORT_4_4_4_4 FLOAT');
const pixels = among(null, null, view('Uint8Array', 256), view('Uint8Array', 27), view('Float32Array', 64));
const framebufferTarget = enums('FRAMEBUFFER FRAMEBUFFER READ_FRAMEBUFFER DRAW_FRAMEBUFFER');
const attachment = enums('COLOR_ATTACHMENT0 DEPTH_ATTACHMENT STENCIL_ATTACHMENT DEPTH_STENCIL_ATTACHMENT');
const renderbufferTarget = enums('RENDERBUFFER');
const capability = enums('BLEND DEPTH_TEST STENCIL_TEST CULL_FACE SCISSOR_TEST');
const factor = enums('ONE ZERO SRC_ALPHA DST_COLOR SRC_ALPHA_SATURATE CONSTANT_COLOR CONSTANT_ALPHA', 0x88f9);
const equation = enums('FUNC_ADD FUNC_SUBTRACT FUNC_REVERSE_SUBTRACT MIN MAX');
const comparison = enums('LESS LEQUAL ALWAYS NEVER');
const face = enums('FRONT BACK FRONT_AND_BACK');
const operation = enums('KEEP ZERO REPLACE INCR INVERT DECR_WRAP');
const attributeType = enums('FLOAT FLOAT UNSIGNED_BYTE SHORT INT HALF_FLOAT INT_2_10_10_10_REV');
const [attributeSize, stride, offset] = [among(2, 2, 1, 4), among(0, 0, 8, 3, 256), among(0, 0, 8, 1)];
const counts = among(view('Int32Array', 2), ['list', [0, 3]]);
/** The last are those of the extensions that the recorder enables for itself. */
const queryTarget = enums('ANY_SAMPLES_PASSED', 0x88bf, 0x8e28);
const parameter = enums('CURRENT_PROGRAM TEXTURE_BINDING_2D VIEWPORT', 0x8fbb, 0x8e28, 0x9245, 0x9246);
const extension = among(
  'EXT_blend_minmax',
  'oes_texture_float',
  'EXT_color_buffer_float',
  'WEBGL_blend_func_extended',
  'WEBGL_debug_renderer_info',
  'EXT_disjoint_timer_query',
  'EXT_disjoint_timer_query_webgl2',
);

/** Methods that share their arguments, how often they come up, and those arguments. */
const SIGNATURES: [methods: string, weight: number, args: Arguments][] = [
  ['nextTask getError', 4, []],
  ['getExtension', 2, [extension]],
  ['getParameter', 3, [parameter]],
  ['beginQuery', 1, [queryTarget, object('Query')]],
  ['endQuery', 1, [queryTarget]],
  ['getQuery', 1, [queryTarget, enums('CURRENT_QUERY', 0x8864)]],
  ...['Texture', 'Buffer', 'Framebuffer', 'Renderbuffer', 'VertexArray', 'Program'].map(
    (kind): [string, number, Arguments] => [`delete${kind} is${kind} create${kind}`, 1, [object(kind)]],
  ),
  ['useProgram', 4, [object('Program')]],
  ['linkProgram getProgramInfoLog', 1, [object('Program')]],
  ['getProgramParameter', 1, [object('Program'), enums('LINK_STATUS DELETE_STATUS')]],
  ['bindAttribLocation', 1, [object('Program'), index, among('corner')]],
  ['bindBuffer', 5, [bufferTarget, object('Buffer')]],
  ['bindBufferBase', 1, [bufferTarget, index, object('Buffer')]],
  ['bufferData', 3, [bufferTarget, data, usage]],
  ['bufferData', 2, [bufferTarget, data, usage, among(0, 4, 60), among(0, 4, 60)]],
  ['bufferSubData', 1, [bufferTarget, offset, data]],
  ['activeTexture', 1, [enums('TEXTURE0 TEXTURE0 TEXTURE1', 0x84c0 + 200)]],
  ['bindTexture', 7, [textureTarget, object('Texture')]],
  ['pixelStorei', 1, [enums('UNPACK_ALIGNMENT UNPACK_FLIP_Y_WEBGL'), among(0, 1, 4, 8)]],
  ['texImage2D', 7, [imageTarget, level, internalFormat, side, side, zero, format, type, pixels]],
  ['texImage2D', 2, [imageTarget, level, internalFormat, format, type, among(['image'])]],
  ['texImage3D', 3, [volumeTarget, level, internalFormat, side, side, side, zero, format, type, pixels]],
  ['texSubImage2D', 1, [imageTarget, level, zero, zero, side, side, format, type, pixels]],
  ['texStorage2D', 1, [textureTarget, among(1, 2, 4), sizedFormat, side, side]],
  ['texStorage3D', 1, [volumeTarget, among(1, 2, 4), sizedFormat, side, side, side]],
  ['generateMipmap', 1, [textureTarget]],
  ['bindRenderbuffer', 3, [renderbufferTarget, object('Renderbuffer')]],
  ['renderbufferStorage', 2, [renderbufferTarget, sizedFormat, side, side]],
  ['bindFramebuffer', 4, [framebufferTarget, object('Framebuffer')]],
  ['framebufferTexture2D', 3, [framebufferTarget, attachment, imageTarget, object('Texture'), level]],
  ['framebufferTextureLayer', 1, [framebufferTarget, attachment, object('Texture'), level, index]],
  ['framebufferRenderbuffer', 3, [framebufferTarget, attachment, renderbufferTarget, object('Renderbuffer')]],
  ['checkFramebufferStatus', 1, [framebufferTarget]],
  ['enable disable', 2, [capability]],
  ['enableiOES disableiOES', 1, [capability, index]],
  ['blendFunc', 2, [factor, factor]],
  ['blendFuncSeparate', 2, [factor, factor, factor, factor]],
  ['blendFunciOES', 1, [index, factor, factor]],
  ['blendEquation', 1, [equation]],
  ['blendEquationSeparate', 1, [equation, equation]],
  ['blendEquationiOES', 1, [index, equation]],
  ['depthFunc', 1, [comparison]],
  ['depthMask', 1, [flag]],
  ['colorMask', 1, [flag, flag, flag, flag]],
  ['colorMaskiOES', 1, [index, flag, flag, flag, flag]],
  ['cullFace', 1, [face]],
  ['frontFace', 1, [enums('CW CCW')]],
  ['stencilFunc', 1, [comparison, zero, zero]],
  ['stencilFuncSeparate', 1, [face, comparison, zero, zero]],
  ['stencilOp', 1, [operation, operation, operation]],
  ['stencilOpSeparate', 1, [face, operation, operation, operation]],
  ['bindVertexArray', 2, [object('VertexArray')]],
  ['enableVertexAttribArray disableVertexAttribArray', 1, [index]],
  ['vertexAttribPointer', 4, [index, attributeSize, attributeType, flag, stride, offset]],
  ['vertexAttribIPointer', 1, [index, attributeSize, attributeType, stride, offset]],
  ['vertexAttribDivisor', 1, [index, index]],
  ['clearColor', 1, [flag, flag, flag, flag]],
  ['clear', 1, [enums('COLOR_BUFFER_BIT DEPTH_BUFFER_BIT')]],
  ['drawArrays', 3, [mode, index, among(3, 0)]],
  ['drawElements', 1, [mode, among(3), enums('UNSIGNED_BYTE'), zero]],
  ['drawArraysInstanced', 1, [mode, zero, among(3), index]],
  ['multiDrawArraysWEBGL', 1, [mode, counts, zero, counts, zero, index]],
];

const WRONG = among(
  0x1234,
  -1,
  2.5,
  2 ** 32,
  null,
  true,
  'word',
  ['undefined'],
  ['nan'],
  ['symbol'],
  ['bigint'],
  ['throwing'],
  ['own', 'Buffer', 0],
  ['own', 'Texture', 0],
);

function spoilt(args: Argument[]): Arbitrary<Argument[]> {
  if (args.length === 0) return fc.constant(args);
  const replaced = (replace: (argument: Argument) => Arbitrary<Argument>) =>
    fc.nat(args.length - 1).chain((at) => replace(args[at]!).map((argument) => args.with(at, argument)));
  return fc.oneof(
    { weight: 16, arbitrary: fc.constant(args) },
    { weight: 3, arbitrary: replaced(() => WRONG) },
    { weight: 3, arbitrary: replaced((argument) => among(['boxed', argument], ['text', argument])) },
    {
      weight: 1,
      arbitrary: fc.oneof(
        fc.constant(args.slice(0, -1)),
        WRONG.map((extra) => [...args, extra]),
      ),
    },
  );
}

const call: Arbitrary<Call> = fc.oneof(
  { weight: 1, arbitrary: fc.constant<Call>(['loseAndRestore']) },
  ...SIGNATURES.flatMap(([methods, weight, args]) =>
    methods.split(' ').map((method) => ({
      weight: weight * 4,
      arbitrary: fc
        .tuple(...args)
        .chain(spoilt)
        .map((given): Call => [method, ...given]),
    })),
  ),
);

export const callSequences = fc.array(call, { maxLength: 400, size: 'max' });
