// What the workloads draw with. Every triangle is degenerate, so that the GPU process has little to do.

const VERTEX_SOURCE = `#version 300 es
layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
uniform mat4 transform;
out vec2 place;
void main() { place = uv; gl_Position = transform * vec4(position, 1); }`;

const fragmentSource = (variant) => `#version 300 es
precision mediump float;
in vec2 place;
uniform sampler2D map;
uniform vec4 tint;
out vec4 colour;
void main() { colour = texture(map, place) * tint + ${variant}.0; }`;

const PROGRAM_COUNT = 4;
const TEXTURE_COUNT = 16;
const MESH_COUNT = 8;
const STRIDE_BYTES = 20;

function createProgram(gl, variant) {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, VERTEX_SOURCE],
    [gl.FRAGMENT_SHADER, fragmentSource(variant)],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  return {
    program,
    transform: gl.getUniformLocation(program, 'transform'),
    tint: gl.getUniformLocation(program, 'tint'),
  };
}

function createTexture(gl) {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, 1, 1, 0, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  return texture;
}

function createBuffer(gl, target, data) {
  const buffer = gl.createBuffer();
  gl.bindBuffer(target, buffer);
  gl.bufferData(target, data, gl.DYNAMIC_DRAW);
  return buffer;
}

export function pointAttributes(gl) {
  gl.vertexAttribPointer(0, 3, gl.FLOAT, false, STRIDE_BYTES, 0);
  gl.vertexAttribPointer(1, 2, gl.FLOAT, false, STRIDE_BYTES, 12);
}

function createMesh(gl, vertices) {
  const vertexArray = gl.createVertexArray();
  gl.bindVertexArray(vertexArray);
  const vertexBuffer = createBuffer(gl, gl.ARRAY_BUFFER, vertices);
  createBuffer(gl, gl.ELEMENT_ARRAY_BUFFER, new Uint16Array([0, 1, 2]));
  gl.enableVertexAttribArray(0);
  gl.enableVertexAttribArray(1);
  pointAttributes(gl);
  return { vertexArray, vertexBuffer };
}

export function createScene(gl) {
  const vertices = new Float32Array((3 * STRIDE_BYTES) / Float32Array.BYTES_PER_ELEMENT);
  const programs = Array.from({ length: PROGRAM_COUNT }, (_, variant) => createProgram(gl, variant));
  gl.useProgram(programs[0].program);
  return {
    programs,
    textures: Array.from({ length: TEXTURE_COUNT }, () => createTexture(gl)),
    meshes: Array.from({ length: MESH_COUNT }, () => createMesh(gl, vertices)),
    streamBuffer: createBuffer(gl, gl.ARRAY_BUFFER, vertices),
    vertices,
    matrix: new DOMMatrix().toFloat32Array(),
    setUpCounts: {
      textureBinds: TEXTURE_COUNT,
      programChanges: 1,
      uploads: TEXTURE_COUNT + 2 * MESH_COUNT + 1,
    },
  };
}
