// fix=compile: the late program is linked while loading. fix=draw: it is drawn once too.
// `api=webgl` takes WebGL 1, and `antialias` a multisampled canvas.
import {
  beginFrame,
  canvas,
  endFrame,
  fix,
  loadingScreen,
  objectCount,
  paintTiles,
  placeOnDisc,
  shownLooks,
} from '../harness.js';

const parameters = new URLSearchParams(location.search);
const gl = canvas.getContext(parameters.get('api') ?? 'webgl2', { antialias: parameters.has('antialias') });

const VERTEX_SOURCE = `
attribute vec2 corner;
uniform vec3 placement;
varying vec2 uv;
void main() {
  uv = corner;
  gl_Position = vec4(placement.xy + (corner - 0.5) * placement.z, 0.0, 1.0);
}`;

function link(name, rippleCount) {
  const steps = Array.from(
    { length: rippleCount },
    (_, index) =>
      `color.rgb += 0.02 * sin(color.gbr * ${index + 1}.5 + pow(length(uv - 0.5), ${1 + index / 64 + 0.001}) * 40.0);`,
  );
  const fragmentSource = `#define SHADER_NAME ${name}
precision highp float;
uniform sampler2D tile;
varying vec2 uv;
void main() {
  vec4 color = texture2D(tile, uv);
  ${steps.join('\n  ')}
  gl_FragColor = vec4(color.rgb, 0.8);
}`;
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, VERTEX_SOURCE],
    [gl.FRAGMENT_SHADER, fragmentSource],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.bindAttribLocation(program, 0, 'corner');
  gl.linkProgram(program);
  return { program, placement: gl.getUniformLocation(program, 'placement') };
}

function drawSquare({ program, placement }, x, y, side) {
  gl.useProgram(program);
  gl.uniform3f(placement, x, y, side);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
}

const rippleCounts = shownLooks([40, 44, 48, 52]);
const ripples = [];
const rippleFor = (look) => (ripples[look] ??= link(`Ripple${look + 1}`, rippleCounts[look]));

function drawRipple(look) {
  gl.enable(gl.BLEND);
  drawSquare(rippleFor(look), 0, 0, 0.4);
  gl.disable(gl.BLEND);
}

async function start() {
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([0, 0, 1, 0, 0, 1, 1, 1]), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, paintTiles(1)[0]);
  gl.generateMipmap(gl.TEXTURE_2D);
  gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
  gl.clearColor(0, 0, 0, 1);
  await loadingScreen();

  const plain = link('Plain', 0);
  if (fix) rippleCounts.forEach((_, look) => (fix === 'draw' ? drawRipple(look) : rippleFor(look)));
  const count = objectCount(300);
  let lateLook;
  requestAnimationFrame(function drawFrame() {
    const request = requestAnimationFrame(drawFrame);
    const timeSeconds = beginFrame((look) => (lateLook = look));
    gl.clear(gl.COLOR_BUFFER_BIT);
    for (let index = 0; index < count; index++) {
      const { x, y } = placeOnDisc(index, count, timeSeconds);
      drawSquare(plain, x, y, 0.05);
    }
    if (lateLook !== undefined) drawRipple(lateLook);
    endFrame(() => cancelAnimationFrame(request));
  });
}

void start();
