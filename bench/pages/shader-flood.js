// Links large programs of one family, the worst case for finding siblings. None is compiled: that would
// take many minutes, and the panel reads the same sources either way.
const { gl, draw } = makeScene();
const VERTEX = 'attribute vec2 corner;\nvoid main() { gl_Position = vec4(corner, 0.0, 1.0); }';
const SHARED_DEFINES = Array.from({ length: 120 }, (_, at) => `#define SHARED_${at} ${at}`).join('\n');
const OPTION_COUNT = 11;
const PROGRAMS_PER_TURN = 10;
const TURN_MS = 100;

/** The last program has every third line changed, and is the hard case for the diff. */
function fragmentSource(index, chars, isRewritten) {
  const lines = ['#define SHADER_NAME flood', SHARED_DEFINES, `uniform vec3 pointLights[ ${index % 3} ];`];
  for (let bit = 0; bit < OPTION_COUNT; bit++) if (index & (1 << bit)) lines.push(`#define OPTION_${bit}`);
  for (let at = 0, length = 0; length < chars; at++) {
    const factor = at % 200 === 0 ? index : isRewritten && at % 3 === 0 ? 7 : 1;
    const line = `float f${at}(float x) { return x * ${factor}.5; }`;
    lines.push(at % 20 === 0 ? `#ifdef OPTION_${at % OPTION_COUNT}\n${line} // gated\n#endif` : line);
    length += lines.at(-1).length + 1;
  }
  return lines.join('\n');
}

function link(fragment) {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, VERTEX],
    [gl.FRAGMENT_SHADER, fragment],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  }
  gl.linkProgram(program);
  gl.deleteProgram(program);
}

/** Links programs `from` up to `to`, of `count` in all. */
window.flood = async (from, to, count, chars) => {
  if (from === 0) await playFrames(70, () => draw());
  for (let index = from; index < to; index++) {
    link(fragmentSource(index, chars, index === count - 1));
    if (index % PROGRAMS_PER_TURN === 0) await sleep(TURN_MS);
  }
  await playFrames(2, () => draw());
};
