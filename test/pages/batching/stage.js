// The parts from which the batching tests and benchmark build their frames. Each hands `play` a frame to draw.
const gl = document.querySelector('canvas').getContext('webgl2', { antialias: false });

function link(name, defines = '') {
  const object = gl.createProgram();
  const sources = [
    [
      gl.VERTEX_SHADER,
      `attribute vec2 corner;
      uniform vec4 box;
      varying vec2 uv;
      void main() { uv = corner; gl_Position = vec4(box.xy + corner * box.w, box.z, 1.0); }`,
    ],
    [
      gl.FRAGMENT_SHADER,
      `precision mediump float;
      uniform sampler2D art;
      varying vec2 uv;
      void main() {
        gl_FragColor = texture2D(art, uv) * 0.${name.length};
        #ifdef USE_GLOW
        gl_FragColor.r += 0.2;
        #endif
      }`,
    ],
  ];
  for (const [type, source] of sources) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, `#define SHADER_NAME ${name}\n${defines}\n${source}`);
    gl.compileShader(shader);
    gl.attachShader(object, shader);
  }
  gl.linkProgram(object);
  return { object, box: gl.getUniformLocation(object, 'box') };
}

function makeTexture(format = gl.RGBA8) {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, format, 8, 8);
  for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T])
    gl.texParameteri(gl.TEXTURE_2D, wrap, gl.CLAMP_TO_EDGE);
  for (const filter of [gl.TEXTURE_MIN_FILTER, gl.TEXTURE_MAG_FILTER])
    gl.texParameteri(gl.TEXTURE_2D, filter, gl.NEAREST);
  return texture;
}

function paint(texture = makeTexture()) {
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, 0, 8, 8, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(256).fill(200));
  return texture;
}

function makeTarget({ hasDepth = false } = {}) {
  const target = {
    framebuffer: gl.createFramebuffer(),
    color: makeTexture(),
    depth: hasDepth ? makeTexture(gl.DEPTH_COMPONENT16) : null,
  };
  gl.bindFramebuffer(gl.FRAMEBUFFER, target.framebuffer);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target.color, 0);
  if (hasDepth) gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.DEPTH_ATTACHMENT, gl.TEXTURE_2D, target.depth, 0);
  return target;
}

/** Null for the canvas. */
function beginPass(target) {
  gl.bindFramebuffer(gl.FRAMEBUFFER, target?.framebuffer ?? null);
  gl.viewport(0, 0, target ? 8 : gl.canvas.width, target ? 8 : gl.canvas.height);
  gl.clear(gl.COLOR_BUFFER_BIT | gl.DEPTH_BUFFER_BIT);
}

const programs = [link('glass'), link('smokescreen')];
const art = paint();

/** Four calls. */
function quad({ program = programs[0], texture = art, x = -0.5, y = -0.5, z = 0, size = 0.1 } = {}) {
  gl.useProgram(program.object);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.uniform4f(program.box, x, y, z, size);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
}

function repeat(count, draw) {
  for (let index = 0; index < count; index++) draw(index);
}

/** `drawFrame` gets the number of the frame. */
function play(drawFrame) {
  window.sceneFrame = 0;
  requestAnimationFrame(function loop() {
    drawFrame(window.sceneFrame++);
    requestAnimationFrame(loop);
  });
}

gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([0, 0, 1, 0, 0, 1, 1, 1]), gl.STATIC_DRAW);
gl.enableVertexAttribArray(0);
gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);

Object.assign(window, { gl, link, paint, makeTarget, beginPass, programs, quad, repeat, play });
