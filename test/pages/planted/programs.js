/** Not seeded: drivers keep compiled shaders on disk, where a second run of a seed would find them. */
const RUN_SALT = Math.floor(Math.random() * 1e5);
let programCount = 0;

/**
 * Sources for a program that no cache has seen. Its name says nothing of its weight.
 * `body` may change `color`, and read `uv` and `amount`.
 */
export function writeProgram(body = '') {
  const number = ++programCount;
  const name = `Material${number}`;
  // Caches below the GLSL compiler never see comments, so the salt has to be a constant that is used.
  const header = `#version 300 es
#define SHADER_NAME ${name}
#define SALT ${(0.5 + (RUN_SALT + number * 1e5) / 1e8).toFixed(8)}
precision highp float;`;
  return {
    name,
    vertexSource: `${header}
layout(location = 0) in vec3 placement;
out vec2 uv;
void main() {
  uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = vec4(placement.xy + (uv * 2.0 - 1.0) * placement.z, SALT, 1.0);
}`,
    fragmentSource: `${header}
uniform int amount;
in vec2 uv;
out vec4 fragment;
void main() {
  vec4 color = vec4(uv, SALT, 1.0);
  ${body}
  fragment = vec4(color.rgb, 0.5);
}`,
  };
}

/** Compiles and links, and asks GL nothing, so the caller chooses which call waits. */
export function link(gl, { vertexSource, fragmentSource }) {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, vertexSource],
    [gl.FRAGMENT_SHADER, fragmentSource],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  return program;
}

/** Draws a square, in clip space. It is placed by a constant attribute, which needs no location query. */
export function drawSquare(gl, program, { x = 0, y = 0, halfSide = 0.02 } = {}) {
  gl.useProgram(program);
  gl.vertexAttrib3f(0, x, y, halfSide);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
}
