// Loads, plays, stalls on a shader that no cache has seen, and draws on. payloads.js has the text.
const LOADED_FRAMES = 65;
const HEAVY_STATEMENTS = 1200;
const IMAGE_URL = '![i](pwned)@pwned.svg?signature=SECRET-image-query&x=<b>#SECRET-image-fragment';

document.title = ALL_PAYLOADS;
const canvas = document.body.appendChild(document.createElement('canvas'));
canvas.id = ALL_PAYLOADS;
const gl = canvas.getContext('webgl2', { antialias: false });

/** A directive ends with its line, unless that ends in a backslash, and a comment would swallow the next. */
const inDirective = (text) => `${text.replace(/[\r\n\u2028\u2029]|\/\*/g, ' ').replaceAll('//', '/')}.`;
const inComment = (text) => `/* ${text.replaceAll('*/', '* /')} */`;

function link({ name, label, header = '', body = '' }) {
  const program = gl.createProgram();
  if (label) program.__SPECTOR_Metadata = { name: label };
  const top = `#version 300 es\n#define SHADER_NAME ${inDirective(name)}\n${header}\n${inComment(ALL_PAYLOADS)}`;
  const sources = [
    [
      gl.VERTEX_SHADER,
      `${top}
out vec2 uv;
void main() {
  uv = vec2(gl_VertexID & 1, gl_VertexID >> 1);
  gl_Position = vec4(uv * 0.5, 0.0, 1.0);
}`,
    ],
    [
      gl.FRAGMENT_SHADER,
      `${top}
precision highp float;
uniform sampler2D map;
uniform float amount;
in vec2 uv;
out vec4 color;
void main() {
  color = texture(map, uv);
  ${body}
}`,
    ],
  ];
  const shaders = sources.map(([type, source]) => {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    return shader;
  });
  gl.linkProgram(program);
  if (gl.getProgramParameter(program, gl.LINK_STATUS)) return program;
  gl.getProgramInfoLog(program);
  for (const shader of shaders) {
    gl.getShaderParameter(shader, gl.COMPILE_STATUS);
    gl.getShaderInfoLog(shader);
  }
  return null;
}

function draw(program, texture) {
  gl.useProgram(program);
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.drawArrays(gl.TRIANGLE_STRIP, 0, 4);
}

function makeTexture(image, name) {
  const texture = gl.createTexture();
  if (name) texture.__SPECTOR_Metadata = { name };
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, gl.RGBA, gl.UNSIGNED_BYTE, image);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  return texture;
}

/** Runs `work` under a function of this name, in a script whose address is no better. */
function calledFrom(functionName, work) {
  const file = '[l](pwned)<b>@pwned|`.js?key=SECRET-source-query#SECRET-source-fragment';
  // oxlint-disable-next-line no-eval -- only evaluated code can be given an address with credentials
  const caller = (0, eval)(
    `(name) => ({ [name]: (work) => [work()][0] })[name]\n//# sourceURL=http://SECRET-user:SECRET-password@${location.host}/${file}`,
  );
  return caller(functionName)(work);
}

/** Two of these make a family whose variants differ by hostile defines. */
function variant(value, body) {
  const header = `#define _pwned_ ${inDirective(value)}\n#define constructor ${inDirective(value)}`;
  return { name: SHORT_PAYLOAD, header, body };
}

function heavyBody() {
  const salt = Math.random().toFixed(8);
  const line = (_, index) => `color = abs(color.yzwx * ${index + 1}.5 - amount) * ${salt} - color;`;
  return Array.from({ length: HEAVY_STATEMENTS }, line).join('\n');
}

async function play() {
  const image = Object.assign(new Image(), { src: IMAGE_URL });
  await image.decode();
  const payloads = [SHORT_PAYLOAD, ...Object.values(PAYLOADS)];
  const textures = ['', ...payloads].map((name) => calledFrom(name, () => makeTexture(image, name)));
  const programs = [link(variant(PAYLOADS.html))];
  link({ name: PAYLOADS.html, header: `#define ${inDirective(SHORT_PAYLOAD)}` });
  link({ name: PAYLOADS.markdown, header: `#error ${inDirective(ALL_PAYLOADS)}` });

  const steps = {
    [LOADED_FRAMES - 5]() {
      for (const name of [`fetched ${image.src}`, ...payloads.toReversed()]) performance.mark(name);
    },
    [LOADED_FRAMES]() {
      const heavy = calledFrom(SHORT_PAYLOAD, () => link(variant(PAYLOADS.markdown, heavyBody())));
      calledFrom(PAYLOADS.terminal, () => draw(heavy, textures[0]));
    },
    [LOADED_FRAMES + 10]() {
      for (const label of payloads) {
        const body = `color *= ${programs.length}.0;`;
        programs.push(calledFrom(label, () => link({ name: label, label, body })));
      }
    },
    [LOADED_FRAMES + 25]: () => (window.isDone = true),
  };
  for (let frame = 0; ; frame++) {
    await new Promise((resolve) => requestAnimationFrame(resolve));
    gl.clearColor(0, 0, (frame % 60) / 60, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
    steps[frame]?.();
    for (let index = 0; index < 4 * textures.length; index++)
      draw(programs[index % programs.length], textures[index % textures.length]);
  }
}

if (location.search) void play();
