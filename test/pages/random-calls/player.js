// Plays the calls of test/support/random-calls.ts on a new context, and tells all that the page could see.
import { shadowChecker } from './shadow.js';

const SIDE = 8;
const OBJECT_KINDS = ['Texture', 'Buffer', 'Framebuffer', 'Renderbuffer', 'VertexArray', 'Program', 'Query'];
const EXTENSIONS = {
  webgl: ['OES_vertex_array_object', 'ANGLE_instanced_arrays', 'WEBGL_multi_draw', 'WEBGL_lose_context'],
  webgl2: ['OES_draw_buffers_indexed', 'WEBGL_multi_draw', 'WEBGL_lose_context'],
};
/** Calls whose effect only their error tells. */
const DEFINITION = /^(texImage|texStorage|vertexAttribI?Pointer)/;

function makeContext(api) {
  const canvas = Object.assign(document.createElement('canvas'), { width: SIDE, height: SIDE });
  const gl = canvas.getContext(api, { antialias: false, stencil: true, preserveDrawingBuffer: true });
  const stage = { gl };
  /** Finds a method on the context or, by its suffix, on an extension. */
  stage.call = (method, ...args) => {
    for (const owner of stage.owners)
      for (const name of [method, `${method}OES`, `${method}ANGLE`])
        if (name in owner) return owner[name](...args);
    return 'absent';
  };
  stage.furnish = () => {
    stage.owners = [gl, ...EXTENSIONS[api].map((name) => gl.getExtension(name))];
    stage.objects = Object.fromEntries(
      OBJECT_KINDS.map((kind) => [kind, [0, 1, 2].map(() => stage.call(`create${kind}`))]),
    );
    // The last program doesn't link.
    for (const [index, colour] of ['vec4(1, 0, 0, 0.5)', 'vec4(0, 0.5, 1, 1)', 'oops'].entries()) {
      const program = stage.objects.Program[index];
      for (const [type, source] of [
        [
          gl.VERTEX_SHADER,
          'attribute vec2 corner; void main() { gl_Position = vec4(corner, 0, 1); gl_PointSize = 2.0; }',
        ],
        [gl.FRAGMENT_SHADER, `void main() { gl_FragColor = ${colour}; }`],
      ]) {
        const shader = gl.createShader(type);
        gl.shaderSource(shader, source);
        gl.compileShader(shader);
        gl.attachShader(program, shader);
      }
      gl.linkProgram(program);
    }
    gl.useProgram(stage.objects.Program[0]);
    gl.bindTexture(gl.TEXTURE_2D, stage.objects.Texture[0]);
    gl.bindBuffer(gl.ARRAY_BUFFER, stage.objects.Buffer[0]);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([-1, -1, 1, -1, 0, 1, 1, 1]), gl.STATIC_DRAW);
    gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
    gl.enableVertexAttribArray(0);
  };
  stage.furnish();
  return stage;
}

const nextTask = () =>
  new Promise((resolve) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = resolve;
    port2.postMessage(0);
  });

async function loseAndRestore(stage) {
  const heard = (name) =>
    new Promise((resolve) =>
      stage.gl.canvas.addEventListener(name, (event) => resolve(event.preventDefault()), { once: true }),
    );
  await Promise.all([heard('webglcontextlost'), stage.call('loseContext')]);
  await nextTask();
  await Promise.all([heard('webglcontextrestored'), stage.call('restoreContext')]);
  const stale = stage.objects;
  // Through an extension that went with the loss, in WebGL 1.
  stage.call('bindVertexArray', stale.VertexArray[0]);
  stage.furnish();
  for (const kind of OBJECT_KINDS) stage.objects[kind][2] = stale[kind][0];
}

const strangers = {};

window.playCalls = async (api, calls) => {
  const stranger = (strangers[api] ??= makeContext(api));
  const stage = makeContext(api);
  const { gl } = stage;
  const shadow = shadowChecker(gl);
  let conversions = 0;

  const decode = (argument) => {
    if (typeof argument !== 'object' || !argument) return argument;
    const [type, value, detail] = argument;
    if (type === 'enum') return WebGL2RenderingContext[value];
    if (type === 'own') return stage.objects[value][detail];
    if (type === 'foreign') return stranger.objects[value][0];
    if (type === 'view') return new window[value](detail).fill(3);
    if (type === 'list') return value;
    if (type === 'text') return String(decode(value));
    if (type === 'boxed') {
      const inner = decode(value);
      const count = () => (conversions++, inner);
      return Object.defineProperties({ valueOf: count, toString: count }, { byteLength: { get: count } });
    }
    return {
      undefined: undefined,
      nan: NaN,
      symbol: Symbol('odd'),
      bigint: 1n,
      image: new ImageData(4, 4),
      bytes: new ArrayBuffer(24),
      throwing: {
        valueOf() {
          throw new RangeError(`conversion ${++conversions}`);
        },
      },
    }[type];
  };
  const describe = (value) => {
    if (typeof value !== 'object' || !value) return String(value);
    if (Symbol.iterator in value) return [...value].join();
    return `${value.constructor.name} ${Object.values(stage.objects).flat().indexOf(value)}`;
  };
  const takeErrors = () => {
    const errors = [];
    for (let error; (error = gl.getError());) errors.push(error);
    return errors.sort((a, b) => a - b);
  };

  const seen = [];
  for (const [method, ...encoded] of calls) {
    if (method === 'nextTask') await nextTask();
    else if (method === 'loseAndRestore') await loseAndRestore(stage).then(() => shadow?.noteFurnished());
    else {
      const args = encoded.map(decode);
      const isDefinition = DEFINITION.test(method);
      const earlierErrors = isDefinition || method === 'getError' ? takeErrors() : [];
      let outcome;
      try {
        const result = stage.call(method, ...args);
        if (method.startsWith('create')) stage.objects[method.slice(6)][1] = result;
        outcome = describe(result);
      } catch (error) {
        outcome = String(error);
      }
      const errors = isDefinition ? takeErrors() : [];
      seen.push(`${method} ${earlierErrors.join()}: ${outcome} ${errors.join()}, ${conversions} conversions`);
      const conversionsByGl = conversions;
      if (isDefinition && outcome === 'undefined' && errors.length === 0) shadow?.noteTaken(method, args);
      if (args.some((argument) => argument instanceof Object)) shadow?.noteObjectArgument(method);
      conversions = conversionsByGl;
    }
    shadow?.check(method);
  }
  shadow?.check('everything');

  const errors = takeErrors();
  const picture = gl.canvas.toDataURL();
  stage.call('loseContext');
  return { visible: { seen, errors, picture }, mismatches: shadow?.mismatches };
};
