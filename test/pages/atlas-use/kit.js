// What the raw pages share. Parameters: api=webgl|webgl2, antialias, onDemand.
const parameters = new URLSearchParams(location.search);
const isWebGl2 = parameters.get('api') === 'webgl2';
const gl = document.querySelector('canvas').getContext(parameters.get('api'), {
  antialias: parameters.has('antialias'),
  preserveDrawingBuffer: true,
});

/** Takes GLSL ES 1.00, and on WebGL 2 makes 3.00 of it the way engines do. Leaves no shader attached. */
function createProgram(vertex, fragment) {
  const program = gl.createProgram();
  const es3 = (defines) =>
    isWebGl2 ? `#version 300 es\n#define texture2D texture\n#define textureCube texture\n${defines}\n` : '';
  const shaders = [
    [gl.VERTEX_SHADER, es3('#define attribute in\n#define varying out') + vertex],
    [
      gl.FRAGMENT_SHADER,
      `${es3('#define varying in\n#define gl_FragColor color\nout lowp vec4 color;')}precision mediump float;\n${fragment}`,
    ],
  ].map(([type, source]) => {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS))
    throw new Error(
      shaders.map((shader) => gl.getShaderInfoLog(shader)).join() + gl.getProgramInfoLog(program),
    );
  for (const shader of shaders) {
    gl.detachShader(program, shader);
    gl.deleteShader(shader);
  }
  gl.useProgram(program);
  return program;
}

const uniform = (name) => gl.getUniformLocation(gl.getParameter(gl.CURRENT_PROGRAM), name);

const streams = new Map();

/** Rewrites the one buffer that all draws share for an attribute of this name. */
function stream(name, size, values) {
  if (!streams.has(name)) streams.set(name, gl.createBuffer());
  const location = gl.getAttribLocation(gl.getParameter(gl.CURRENT_PROGRAM), name);
  gl.bindBuffer(gl.ARRAY_BUFFER, streams.get(name));
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(values), gl.STREAM_DRAW);
  gl.enableVertexAttribArray(location);
  gl.vertexAttribPointer(location, size, gl.FLOAT, false, 0, 0);
  return location;
}

const corners = (x, y, width, height) => [x, y, x + width, y, x, y + height, x + width, y + height];

function play(drawFrame) {
  window.frameCount = 0;
  window.drawFrame = () => {
    gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
    drawFrame();
    frameCount++;
  };
  const loop = () => (window.drawFrame(), requestAnimationFrame(loop));
  if (parameters.has('onDemand')) window.drawFrame();
  else requestAnimationFrame(loop);
}
Object.assign(window, { createProgram, uniform, stream, corners, play });
