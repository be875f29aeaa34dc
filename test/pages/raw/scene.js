// The least that a test needs to draw: works in WebGL 1 and 2.
window.makeScene = (api = 'webgl2', canvas = document.body.appendChild(document.createElement('canvas'))) => {
  const gl = canvas.getContext(api);

  function link(name = 'plain', colour = 'vec4(1.0, 0.5, 0.0, 1.0)') {
    const program = gl.createProgram();
    const sources = [
      [gl.VERTEX_SHADER, 'attribute vec2 corner; void main() { gl_Position = vec4(corner, 0.0, 1.0); }'],
      [gl.FRAGMENT_SHADER, `precision mediump float; void main() { gl_FragColor = ${colour}; }`],
    ];
    for (const [type, source] of sources) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, `#define SHADER_NAME ${name}\n${source}`);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    gl.useProgram(program);
    return program;
  }

  function draw(count = 1) {
    for (let index = 0; index < count; index++) gl.drawArrays(gl.TRIANGLES, 0, 3);
  }

  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([0, 0, 0.5, 0, 0, 0.5]), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  return { gl, canvas, link, draw, program: link() };
};

window.nextFrame = () => new Promise((resolve) => requestAnimationFrame(resolve));
window.sleep = (durationMs) => new Promise((resolve) => setTimeout(resolve, durationMs));
window.block = (durationMs) => {
  for (const endMs = performance.now() + durationMs; performance.now() < endMs;);
};
window.playFrames = async (count, onFrame) => {
  for (let frame = 0; frame < count; frame++) {
    await nextFrame();
    onFrame(frame);
  }
};
