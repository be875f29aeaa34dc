// A running loop, and programs made to order. It needs ../raw/scene.js.
window.makeStage = () => {
  const { gl, draw, program: plain } = makeScene();
  const VERTEX = 'attribute vec2 corner;\nvoid main() { gl_Position = vec4(corner, 0.0, 1.0); }';

  /** `head` is lines such as defines, and `body` the statements of the fragment shader's `main`. */
  function link(head = [], body = 'gl_FragColor = vec4(1.0);') {
    const program = gl.createProgram();
    const fragment = [...head, 'precision mediump float;', 'uniform float tone;', 'void main() {', body, '}'];
    for (const [type, source] of [
      [gl.VERTEX_SHADER, VERTEX],
      [gl.FRAGMENT_SHADER, fragment.join('\n')],
    ]) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    return program;
  }

  function show(program, count = 1) {
    gl.useProgram(program);
    draw(count);
    return program;
  }

  const play = (frames, onFrame) =>
    playFrames(frames, (frame) => {
      show(plain);
      onFrame?.(frame);
    });

  return {
    gl,
    link,
    show,
    play,
    /** Plays until loading is well over. */
    load: () => play(45),
    named: (name, ...defines) => [`SHADER_NAME ${name}`, ...defines].map((define) => `#define ${define}`),
    /** A body that takes the compiler far longer than a frame. */
    slowBody: (seed) =>
      `float x = tone;\n${Array.from({ length: 1500 }, (_, step) => `x = sin(x * ${step + seed}.5) + cos(x);`).join('\n')}\ngl_FragColor = vec4(x);`,
  };
};
