const parameters = new URLSearchParams(location.search);
export const canvas = document.querySelector('canvas');
export const gl = canvas.getContext(parameters.get('api') ?? 'webgl2', {
  antialias: parameters.has('antialias'),
  stencil: true,
});
export const isWebGl2 = 'fenceSync' in gl;

export const nextFrame = () => new Promise(requestAnimationFrame);

/** Waits as a loading screen would, and notes how many links the browser had really made by then. */
export async function warmed(...zones) {
  await nextFrame();
  window.warmupResult = await window.hitchscopeWarmup?.warm(...zones);
  window.linksWhenWarm = window.tally?.links;
}

export const VERTEX = 'attribute vec2 corner; void main() { gl_Position = vec4(corner, 0.0, 1.0); }';
export const tinted = (expression) =>
  `precision mediump float; uniform vec4 tint; void main() { gl_FragColor = ${expression}; }`;

export function compile(type, source, shader = gl.createShader(type)) {
  gl.shaderSource(shader, source);
  gl.compileShader(shader);
  return shader;
}

export function link(fragmentSource, vertexSource = VERTEX, beforeLink = () => {}) {
  const program = gl.createProgram();
  gl.attachShader(program, compile(gl.VERTEX_SHADER, vertexSource));
  gl.attachShader(program, compile(gl.FRAGMENT_SHADER, fragmentSource));
  gl.bindAttribLocation(program, 0, 'corner');
  beforeLink(program);
  gl.linkProgram(program);
  return program;
}

export function fragmentShaderOf(program) {
  return gl
    .getAttachedShaders(program)
    .find((shader) => gl.getShaderParameter(shader, gl.SHADER_TYPE) === gl.FRAGMENT_SHADER);
}

export function fillBuffer(target, values) {
  const buffer = gl.createBuffer();
  gl.bindBuffer(target, buffer);
  gl.bufferData(target, new Float32Array(values), gl.STATIC_DRAW);
  return buffer;
}

export function bindTriangle() {
  fillBuffer(gl.ARRAY_BUFFER, [-1, -1, 3, -1, -1, 3]);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
}

export function setTint(program, tint) {
  gl.useProgram(program);
  gl.uniform4fv(gl.getUniformLocation(program, 'tint'), tint);
}

export function takeErrors() {
  const errors = [];
  for (let error; (error = gl.getError());) errors.push(error);
  return errors.sort((a, b) => a - b);
}

/** Covers the target with the current program. Returns a pixel, followed by any errors. */
export function paint() {
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  const pixel = new Uint8Array(4);
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  return [...pixel, ...takeErrors()];
}

export function bindTexture(target, faces = [target]) {
  const texture = gl.createTexture();
  gl.bindTexture(target, texture);
  for (const face of faces)
    gl.texImage2D(face, 0, gl.RGBA, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array([40, 80, 120, 255]));
  return texture;
}

export function bindTarget() {
  gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer());
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, bindTexture(gl.TEXTURE_2D), 0);
  const renderbuffer = gl.createRenderbuffer();
  gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
  gl.renderbufferStorage(gl.RENDERBUFFER, gl.DEPTH_STENCIL, 1, 1);
  gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.DEPTH_STENCIL_ATTACHMENT, gl.RENDERBUFFER, renderbuffer);
  gl.bindTexture(gl.TEXTURE_2D, null);
}
