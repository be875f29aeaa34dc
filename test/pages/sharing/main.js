// Does a little of everything that a capture records, with SECRET in every URL. It sets `window.isDone`.
const canvas = document.querySelector('#game');
const gl = canvas.getContext('webgl2');
const parallel = gl.getExtension('KHR_parallel_shader_compile');
const hud = document.querySelector('#hud').getContext('2d');
const VERTEX = 'attribute vec2 at; varying vec2 uv; void main() { uv = at; gl_Position = vec4(at, 0., 1.); }';

function fragment(name, options, body) {
  return `#define SHADER_NAME ${name}
${options}
// From https://me:SECRET@shaders.test/${body.length}?key=SECRET
precision mediump float;
uniform sampler2D map;
varying vec2 uv;
void main() {
  float trade_secret = ${body};
  gl_FragColor = texture2D(map, uv) * trade_secret;
}`;
}

function link(fragmentSource) {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, VERTEX],
    [gl.FRAGMENT_SHADER, fragmentSource],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.bindAttribLocation(program, 0, 'at');
  gl.linkProgram(program);
  return program;
}

function upload(...size) {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
  const pixels = size.pop();
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, ...size, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return texture;
}

async function load(url) {
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  return Object.assign(upload(image), {
    __SPECTOR_Metadata: url.includes('named') ? { name: url } : undefined,
  });
}

function block(forMs) {
  for (const endMs = performance.now() + forMs; performance.now() < endMs;);
}

function doRareThings() {
  const broken = link('not GLSL');
  gl.getProgramParameter(broken, gl.LINK_STATUS);
  gl.getProgramInfoLog(broken);
  gl.deleteProgram(broken);
  gl.deleteTexture(upload(8192, 1, 0, null));
  canvas.width = 48 * Math.min(devicePixelRatio, 1);
  document.createElement('canvas').getContext('webgl', { failIfMajorPerformanceCaveat: true });
  document.createElement('canvas').getContext('webgl').getExtension('WEBGL_lose_context').loseContext();
  const offscreen = document.querySelector('#map').transferControlToOffscreen();
  new Worker('worker.js?token=SECRET').postMessage(offscreen, [offscreen]);
}

async function start() {
  await window.hitchscopeWarmup?.ready;
  const long = `tile.svg?${'SECRET'.repeat(100)}`;
  // The last is the only true copy.
  const urls = [
    'tile.svg?SECRET=1',
    'tile.svg?SECRET=2',
    'tile.svg?named=SECRET',
    `${long}1`,
    `${long}2`,
    'tile.svg?SECRET=1',
  ];
  const textures = [];
  for (const url of urls) textures.push(await load(url));
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([0, 0, 1, 0, 0, 1]), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  const programs = [link(fragment('Ship', '', '1.0')), link(fragment('rock.glsl?v=SECRET1', '', 'uv.x'))];
  let frames = 0;
  requestAnimationFrame(function frame() {
    requestAnimationFrame(frame);
    if (++frames === 5) doRareThings();
    if (frames === 65) {
      performance.mark('fetched /levels/2?user=SECRET');
      programs.push(link(fragment('Ship', '#define USE_FOG', '1.0')), link(fragment('Ship', '', '0.5')));
      programs.push(link(fragment('rock.glsl?v=SECRET2', '', 'uv.y + uv.x')));
    }
    if (frames === 75) block(150);
    if (parallel) gl.getProgramParameter(programs.at(-1), parallel.COMPLETION_STATUS_KHR);
    gl.clear(gl.COLOR_BUFFER_BIT);
    for (const [index, texture] of textures.entries()) {
      gl.useProgram(programs[index % programs.length]);
      gl.bindTexture(gl.TEXTURE_2D, texture);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
    }
    hud.fillRect(0, 0, frames % 64, 16);
    window.isDone = frames >= 90;
  });
}

void start();
//# sourceMappingURL=main.js.map?token=SECRET
