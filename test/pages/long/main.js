// 30,000 calls a frame with an 8K texture, and a hitch that replaces a program and a texture now and then.
// Its draws are single points, so that the time goes to the calls and not to pixels.
const CALLS_PER_FRAME = 30_000;
const CALLS_PER_OBJECT = 6;
const OBJECTS_PER_DRAW = 20;
const SIDE = 8192;
const framesPerHitch = Number(new URLSearchParams(location.search).get('hitchEvery') ?? 300);

const gl = document.querySelector('canvas').getContext('webgl2');
const tally = (window.tally = { frames: 0, draws: 0, textureBinds: 0, links: 0 });

function makeMaterial() {
  const program = gl.createProgram();
  const sources = [
    [gl.VERTEX_SHADER, 'uniform vec4 place; void main() { gl_Position = place; gl_PointSize = 1.0; }'],
    [
      gl.FRAGMENT_SHADER,
      `uniform sampler2D map; void main() { gl_FragColor = texture2D(map, vec2(0.${++tally.links})); }`,
    ],
  ];
  for (const [type, source] of sources) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  gl.linkProgram(program);
  return { program, place: gl.getUniformLocation(program, 'place') };
}

function bind(texture) {
  gl.bindTexture(gl.TEXTURE_2D, texture);
  tally.textureBinds++;
}

function makeTexture(side) {
  const texture = gl.createTexture();
  bind(texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, side, side);
  return texture;
}

const row = new Uint8Array(SIDE * 4).fill(128);
const textures = [makeTexture(SIDE), makeTexture(4)];
const buffer = gl.createBuffer();
let material = makeMaterial();
let lastFrameMs = 0;

function hitch() {
  gl.deleteProgram(material.program);
  gl.deleteTexture(textures[1]);
  [material, textures[1]] = [makeMaterial(), makeTexture(4)];
  for (const endMs = performance.now() + Math.min(2000, 60 + 4 * lastFrameMs); performance.now() < endMs;);
}

let lastStartMs = performance.now();
function frame(startMs) {
  if (window.isStopped) return;
  [lastFrameMs, lastStartMs] = [startMs - lastStartMs, startMs];
  if (++tally.frames % framesPerHitch === 0) hitch();
  bind(textures[0]);
  gl.texSubImage2D(gl.TEXTURE_2D, 0, 0, tally.frames % SIDE, SIDE, 1, gl.RGBA, gl.UNSIGNED_BYTE, row);
  for (let object = 0; object < CALLS_PER_FRAME / CALLS_PER_OBJECT; object++) {
    gl.useProgram(material.program);
    gl.activeTexture(gl.TEXTURE0);
    bind(textures[object % 3 === 0 ? 0 : 1]);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.uniform4f(material.place, Math.sin(object), 0, 0, 1);
    if (object % OBJECTS_PER_DRAW > 0) gl.depthMask(object % 2 === 0);
    else {
      gl.drawArrays(gl.POINTS, 0, 1);
      tally.draws++;
    }
  }
  requestAnimationFrame(frame);
}
requestAnimationFrame(frame);
