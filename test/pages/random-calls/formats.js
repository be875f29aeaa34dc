// Defines an image in every combination of formats and type, before and after enabling every extension.
import { recorderOf } from './shadow.js';

const constants = (pattern) =>
  Object.keys(WebGL2RenderingContext)
    .filter((name) => pattern.test(name))
    .map((name) => WebGL2RenderingContext[name]);
const [SRGB_ALPHA_EXT, HALF_FLOAT_OES] = [0x8c42, 0x8d61];
const NORM16_FORMATS = [0x822a, 0x822c, 0x8054, 0x805b, 0x8f98, 0x8f99, 0x8f9a, 0x8f9b];
const FORMATS = [
  ...constants(/^((RED|RG|RGBA?)(_INTEGER)?|S?RGB|ALPHA|LUMINANCE(_ALPHA)?|DEPTH_(COMPONENT|STENCIL))$/),
  SRGB_ALPHA_EXT,
];
const SIZED_FORMATS = constants(/^(S?R|S?RG|S?RGBA?|DEPTH|DEPTH_COMPONENT|STENCIL_INDEX)\d/);
const TYPES = [
  ...constants(/^((UNSIGNED_)?(BYTE|SHORT|INT)(_\d.*)?|(HALF_)?FLOAT(_32.*)?)$/),
  HALF_FLOAT_OES,
];

window.tryEveryFormat = (api) => {
  const gl = document.createElement('canvas').getContext(api);
  const { resources } = recorderOf(gl);
  const mismatches = [];
  let takenCount = 0;
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.bindRenderbuffer(gl.RENDERBUFFER, gl.createRenderbuffer());

  function compare(shadow, method, ...args) {
    const { shape } = shadow;
    gl[method](...args);
    const [isTaken, isBelieved] = [gl.getError() === gl.NO_ERROR, shadow.shape !== shape];
    const isRight = isTaken ? isBelieved && shadow.bytes > 0 : !isBelieved;
    if (isTaken) takenCount++;
    if (!isRight)
      mismatches.push(
        `${isTaken ? 'taken' : 'refused'}: ${method} ${args.map((each) => each?.toString(16)).join(' ')}`,
      );
  }

  for (const extensions of [[], gl.getSupportedExtensions()]) {
    for (const name of extensions) gl.getExtension(name);
    for (const internal of [...FORMATS, ...SIZED_FORMATS, ...NORM16_FORMATS]) {
      // WebGL 1 leaves that one to the device.
      if (api === 'webgl2' || internal !== WebGL2RenderingContext.RGB16F)
        compare(resources.boundRenderbuffer, 'renderbufferStorage', gl.RENDERBUFFER, internal, 1, 1);
      // No extension bears on a texture in one of WebGL 2's own sized formats.
      if (extensions.length === 0 && SIZED_FORMATS.includes(internal)) continue;
      for (const format of FORMATS)
        for (const type of TYPES)
          compare(
            resources.boundTexture(gl.TEXTURE_2D),
            'texImage2D',
            gl.TEXTURE_2D,
            0,
            internal,
            1,
            1,
            0,
            format,
            type,
            null,
          );
    }
  }
  return { mismatches, takenCount };
};
