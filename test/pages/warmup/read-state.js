// Reads all the state that GL will tell of, by trying every enum. It shares no list with the warm-up.
import { gl, isWebGl2, takeErrors } from './tools.js';

const objectNumbers = new Map();

function plain(value) {
  if (ArrayBuffer.isView(value) || Array.isArray(value)) return [...value].join();
  if (typeof value !== 'object' || !value) return value;
  if (!objectNumbers.has(value)) objectNumbers.set(value, objectNumbers.size);
  return `object ${objectNumbers.get(value)}`;
}

export function readState() {
  const enums = Object.keys(Object.getPrototypeOf(gl)).filter((name) => /^[A-Z]/.test(name));
  const state = {};
  const readAll = (prefix, pattern, read) => {
    for (const name of enums.filter((each) => pattern.test(each)))
      state[prefix + name] = plain(read(gl[name]));
  };
  readAll('', /^(?!MAX_|FLOAT|INT|UNSIGNED|RG|TEXTURE\d|COLOR_ATTACHMENT)/, (name) => gl.getParameter(name));
  for (let index = 0; index < 4; index++) {
    gl.activeTexture(gl.TEXTURE0 + index);
    readAll(`unit ${index} `, /^(TEXTURE|SAMPLER)_BINDING/, (name) => gl.getParameter(name));
    readAll(`attribute ${index} `, /VERTEX_ATTRIB/, (name) => gl.getVertexAttrib(index, name));
    state[`offset ${index}`] = gl.getVertexAttribOffset(index, gl.VERTEX_ATTRIB_ARRAY_POINTER);
    if (isWebGl2)
      readAll(`index ${index} `, /_BUFFER_(BINDING|START|SIZE)$/, (name) =>
        gl.getIndexedParameter(name, index),
      );
  }
  gl.activeTexture(state.ACTIVE_TEXTURE);
  takeErrors();
  return state;
}
