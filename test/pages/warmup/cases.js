import { readState } from './read-state.js';
import {
  bindTarget,
  bindTexture,
  bindTriangle,
  canvas,
  compile,
  fillBuffer,
  fragmentShaderOf,
  gl,
  isWebGl2,
  link,
  nextFrame,
  paint,
  setTint,
  takeErrors,
  tinted,
  VERTEX,
  warmed,
} from './tools.js';

const RED = [1, 0, 0, 1];
const GREEN = [0, 1, 0, 1];
const PLAIN = tinted('tint');
const SWAPPED = tinted('tint.bgra');
const TWO_SAMPLERS = `precision mediump float; uniform sampler2D maps[2]; uniform samplerCube sky;
void main() { gl_FragColor = texture2D(maps[0], vec2(0.5)) + texture2D(maps[1], vec2(0.5)) + textureCube(sky, vec3(1.0)); }`;
const VERTEX_300 =
  '#version 300 es\nin vec2 corner; out vec2 doubled; void main() { doubled = corner * 2.0; gl_Position = vec4(corner, 0, 1); }';
const TWO_BLOCKS = `#version 300 es
precision mediump float; uniform First { vec4 first; }; uniform Second { vec4 second[300]; }; out vec4 color;
void main() { color = first + second[299]; }`;

function setSamplers(program) {
  gl.useProgram(program);
  gl.uniform1iv(gl.getUniformLocation(program, 'maps'), [2, 3]);
  gl.uniform1i(gl.getUniformLocation(program, 'sky'), 1);
}

function paintSamplers(program) {
  bindTriangle();
  gl.activeTexture(gl.TEXTURE2);
  bindTexture(gl.TEXTURE_2D);
  gl.useProgram(program);
  return paint();
}

function paintBlocks() {
  const program = link(TWO_BLOCKS, VERTEX_300);
  gl.uniformBlockBinding(program, gl.getUniformBlockIndex(program, 'Second'), 2);
  gl.bindBufferBase(gl.UNIFORM_BUFFER, 0, fillBuffer(gl.UNIFORM_BUFFER, RED));
  gl.bindBufferBase(gl.UNIFORM_BUFFER, 2, fillBuffer(gl.UNIFORM_BUFFER, Array(1200).fill(0.2)));
  gl.useProgram(program);
  return paint();
}

function captureVertices() {
  const fragment =
    '#version 300 es\nprecision mediump float; out vec4 color; void main() { color = vec4(1); }';
  gl.useProgram(
    link(fragment, VERTEX_300, (program) =>
      gl.transformFeedbackVaryings(program, ['doubled'], gl.SEPARATE_ATTRIBS),
    ),
  );
  gl.bindBufferBase(
    gl.TRANSFORM_FEEDBACK_BUFFER,
    0,
    fillBuffer(gl.TRANSFORM_FEEDBACK_BUFFER, Array(6).fill(0)),
  );
  gl.enable(gl.RASTERIZER_DISCARD);
  gl.beginTransformFeedback(gl.POINTS);
  gl.drawArrays(gl.POINTS, 0, 3);
  gl.endTransformFeedback();
  const captured = new Float32Array(6);
  gl.getBufferSubData(gl.TRANSFORM_FEEDBACK_BUFFER, 0, captured);
  return [...captured, ...takeErrors()];
}

function setOddState() {
  setTint(link(PLAIN), GREEN);
  fillBuffer(gl.ARRAY_BUFFER, Array(64).fill(0));
  gl.vertexAttribPointer(0, 3, gl.SHORT, true, 12, 4);
  gl.enableVertexAttribArray(2);
  fillBuffer(gl.ARRAY_BUFFER, [0]);
  bindTarget();
  for (const unit of [0, 1, 3]) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    bindTexture(gl.TEXTURE_2D);
    bindTexture(gl.TEXTURE_CUBE_MAP, []);
    if (isWebGl2) gl.bindSampler(unit, gl.createSampler());
  }
  for (const capability of [gl.SCISSOR_TEST, gl.POLYGON_OFFSET_FILL, gl.CULL_FACE]) gl.enable(capability);
  gl.viewport(1, 2, 3, 4);
  gl.scissor(4, 3, 2, 1);
  gl.colorMask(true, false, true, false);
  gl.blendFuncSeparate(gl.DST_COLOR, gl.SRC_COLOR, gl.DST_ALPHA, gl.SRC_ALPHA);
  gl.blendEquationSeparate(gl.FUNC_SUBTRACT, gl.FUNC_REVERSE_SUBTRACT);
  gl.depthFunc(gl.GREATER);
  gl.depthMask(false);
  gl.cullFace(gl.FRONT);
  gl.frontFace(gl.CW);
  gl.stencilFuncSeparate(gl.BACK, gl.EQUAL, 3, 7);
  gl.stencilOpSeparate(gl.FRONT, gl.INCR, gl.DECR, gl.INVERT);
  if (!isWebGl2) return;
  gl.bindBufferRange(gl.UNIFORM_BUFFER, 0, fillBuffer(gl.UNIFORM_BUFFER, Array(256).fill(0)), 256, 16);
  for (const target of [gl.UNIFORM_BUFFER, gl.TRANSFORM_FEEDBACK_BUFFER, gl.PIXEL_UNPACK_BUFFER])
    fillBuffer(target, []);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null);
}

/** Draws with every kind of state, so that warming this has to change all of it. */
function paintEverything() {
  if (isWebGl2) gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
  gl.disableVertexAttribArray(2);
  gl.disable(gl.POLYGON_OFFSET_FILL);
  bindTarget();
  for (const capability of [gl.BLEND, gl.DEPTH_TEST, gl.STENCIL_TEST]) gl.enable(capability);
  gl.colorMask(true, true, true, true);
  gl.blendFunc(gl.ONE, gl.ONE);
  gl.blendEquation(gl.FUNC_ADD);
  gl.depthFunc(gl.ALWAYS);
  gl.depthMask(true);
  gl.cullFace(gl.BACK);
  gl.frontFace(gl.CCW);
  gl.stencilFunc(gl.ALWAYS, 0, 1);
  gl.stencilOp(gl.KEEP, gl.KEEP, gl.REPLACE);
  const program = link(TWO_SAMPLERS);
  setSamplers(program);
  return [paintSamplers(program), ...(isWebGl2 ? [paintBlocks(), captureVertices()] : [])];
}

const contextEvent = (type) =>
  new Promise((resolve) =>
    canvas.addEventListener(type, (event) => {
      event.preventDefault();
      setTimeout(resolve);
    }),
  );

export const CASES = {
  async state() {
    setOddState();
    const before = readState();
    gl.enable(0);
    gl.lineWidth(-1);
    await warmed();
    gl.enable(0);
    const errors = takeErrors();
    const after = readState();
    return {
      errors,
      changed: Object.keys(before).filter((name) => before[name] !== after[name]),
      painted: paintEverything(),
    };
  },

  async extensions() {
    const isEnabled = () => gl.getParameter(0x84ff) !== null;
    await warmed();
    bindTriangle();
    gl.getExtension('OES_standard_derivatives');
    const vertexArrays = gl.getExtension('OES_vertex_array_object');
    vertexArrays.bindVertexArrayOES(vertexArrays.createVertexArrayOES());
    bindTriangle();
    setTint(
      link(`#extension GL_OES_standard_derivatives : enable\n${tinted('tint + dFdx(gl_FragCoord)')}`),
      GREEN,
    );
    return { pixel: paint(), hasAnisotropy: isEnabled() };
  },

  async twins() {
    await warmed();
    bindTriangle();
    const programs = [link(PLAIN), link(PLAIN)];
    const fresh = [...gl.getUniform(programs[0], gl.getUniformLocation(programs[0], 'tint'))];
    setTint(programs[0], RED);
    setTint(programs[1], GREEN);
    const pixels = programs.map((program) => (gl.useProgram(program), paint()));
    const shader = fragmentShaderOf(programs[1]);
    return {
      fresh,
      pixels,
      isCurrent: gl.getParameter(gl.CURRENT_PROGRAM) === programs[1],
      shader: [gl.getShaderParameter(shader, gl.COMPILE_STATUS), gl.getShaderInfoLog(shader)],
    };
  },

  async relink() {
    await warmed();
    bindTriangle();
    const program = link(PLAIN);
    setTint(program, RED);
    const oldLocation = gl.getUniformLocation(program, 'tint');
    const seen = [paint()];
    // The second is never listed, as its text differs on every load, and the third doesn't compile.
    for (const source of [SWAPPED, `${tinted('tint.grba')} // ${Math.random()}`, 'nonsense', PLAIN]) {
      compile(gl.FRAGMENT_SHADER, source, fragmentShaderOf(program));
      gl.linkProgram(program);
      gl.uniform4fv(oldLocation, GREEN);
      seen.push(gl.getProgramParameter(program, gl.LINK_STATUS), takeErrors());
      if (source === PLAIN) gl.useProgram(program);
      gl.uniform4fv(gl.getUniformLocation(program, 'tint'), RED);
      gl.clear(gl.COLOR_BUFFER_BIT);
      seen.push(paint());
    }
    return seen;
  },

  async deletion() {
    await warmed();
    bindTriangle();
    const program = link(PLAIN);
    for (const shader of gl.getAttachedShaders(program)) gl.deleteShader(shader);
    setTint(program, GREEN);
    gl.deleteProgram(program);
    const whileCurrent = [
      paint(),
      gl.getProgramParameter(program, gl.DELETE_STATUS),
      gl.getParameter(gl.CURRENT_PROGRAM) === program,
    ];
    setTint(link(PLAIN), RED);
    gl.useProgram(program);
    return { whileCurrent, afterwards: [gl.isProgram(program), paint()] };
  },

  /** A skipped compile must be made up for with the source that it was asked for. */
  async sharedShader() {
    await warmed();
    bindTriangle();
    const fragment = fragmentShaderOf(link(PLAIN));
    gl.shaderSource(fragment, 'never compiled');
    const program = gl.createProgram();
    gl.attachShader(program, compile(gl.VERTEX_SHADER, `${VERTEX} // ${Math.random()}`));
    gl.attachShader(program, fragment);
    gl.linkProgram(program);
    setTint(program, GREEN);
    return paint();
  },

  async linksFirst() {
    const program = link(TWO_SAMPLERS);
    setSamplers(program);
    await warmed();
    const units = ['maps[0]', 'maps[1]', 'sky'].map((name) =>
      gl.getUniform(program, gl.getUniformLocation(program, name)),
    );
    return { units, pixel: paintSamplers(program) };
  },

  async blocks() {
    await warmed();
    bindTriangle();
    return paintBlocks();
  },

  async feedback() {
    await warmed();
    bindTriangle();
    return captureVertices();
  },

  /** Lost once in the middle of warming, and once after it. */
  async loss() {
    const loser = gl.getExtension('WEBGL_lose_context');
    const seen = [];
    for (const frames of [3, 0]) {
      for (let frame = 0; frame < frames; frame++) await nextFrame();
      loser.loseContext();
      await contextEvent('webglcontextlost');
      seen.push(takeErrors());
      loser.restoreContext();
      await contextEvent('webglcontextrestored');
      await warmed();
      bindTriangle();
      setTint(link(PLAIN), GREEN);
      seen.push(paint());
    }
    return seen;
  },

  /** Draws once and rests while the warm-up works, so the canvas must go on showing that picture. */
  async still() {
    bindTriangle();
    setTint(link(PLAIN), GREEN);
    paint();
    await warmed();
    window.drawMore = () => (setTint(link(SWAPPED), RED), paint());
  },

  async indexedBlending() {
    const indexed = gl.getExtension('OES_draw_buffers_indexed');
    bindTriangle();
    indexed.colorMaskiOES(1, false, false, true, false);
    await warmed();
    setTint(link(PLAIN), GREEN);
    return [gl.getIndexedParameter(gl.COLOR_WRITEMASK, 1), paint()];
  },

  /** three.js disposes of a material like this, with no `useProgram(null)`. */
  async deletedCurrent() {
    bindTriangle();
    const disposed = link(`${PLAIN} // disposed`);
    gl.useProgram(disposed);
    gl.deleteProgram(disposed);
    await warmed();
    window.resultWhileBlocked = window.warmupResult;
    const isCurrent = gl.getParameter(gl.CURRENT_PROGRAM) === disposed;
    gl.useProgram(null);
    await warmed();
    setTint(link(PLAIN), GREEN);
    return [isCurrent, paint()];
  },

  async lateExtension() {
    await warmed();
    bindTriangle();
    gl.getExtension('OES_standard_derivatives');
    setTint(link(tinted('\n#ifdef GL_OES_standard_derivatives\ntint\n#else\ntint.grba\n#endif\n')), GREEN);
    const first = paint();
    setTint(link(PLAIN), GREEN);
    return [first, paint()];
  },

  /** Covers its target whatever the attributes hold. */
  async noAttributes() {
    await warmed();
    bindTarget();
    const vertex = `#version 300 es
void main() { gl_PointSize = 8.0; gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }`;
    gl.useProgram(
      link(
        '#version 300 es\nprecision mediump float; out vec4 color; void main() { color = vec4(1); }',
        vertex,
      ),
    );
    gl.drawArrays(gl.POINTS, 0, 1);
    return paint();
  },

  async zones() {
    await warmed();
    window.resultBeforeZone = window.warmupResult;
    bindTriangle();
    setTint(link(PLAIN), RED);
    const first = paint();
    performance.mark('cave');
    await warmed('cave');
    setTint(link(SWAPPED), RED);
    return [first, paint()];
  },

  /** Draws at once, in long frames, and waits for nothing. `&listens` follows the progress as a loading bar would. */
  async unawaited() {
    if (location.search.includes('listens')) window.hitchscopeWarmup?.onProgress(() => {});
    await nextFrame();
    bindTriangle();
    window.firstProgram = link(PLAIN);
    setTint(window.firstProgram, RED);
    const isWarming = () => window.hitchscopeWarmup?.progress.fraction < 1;
    for (window.frameCount = 0; window.frameCount < 3 || isWarming(); window.frameCount++) {
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      for (const endMs = performance.now() + 22; performance.now() < endMs;);
      await nextFrame();
    }
    return [1, 2, 3, 4].map((factor) => (setTint(link(tinted(`tint * ${factor}.0`)), RED), paint()));
  },

  async badCalls() {
    await warmed();
    bindTriangle();
    setTint(link(PLAIN), RED);
    const stranger = document.createElement('canvas').getContext('webgl').createProgram();
    const methods = [
      'useProgram',
      'linkProgram',
      'compileShader',
      'deleteProgram',
      'getProgramInfoLog',
      'getShaderInfoLog',
      'getParameter',
    ];
    const pixel = paint();
    return [
      pixel,
      ...methods.flatMap((method) =>
        [[], [null], [7], [stranger]].map((args) => {
          try {
            return [gl[method].name, gl[method].length, gl[method](...args), takeErrors()];
          } catch (error) {
            return error.message;
          }
        }),
      ),
    ];
  },
};
