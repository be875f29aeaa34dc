/** Draws once a frame until `isOver` is set. Frame 70 is the planted hitch, and `planted` resolves after it. */
export function play(canvas, nextFrame = requestAnimationFrame) {
  const gl = canvas.getContext('webgl');
  const game = { draws: 0, isOver: false };

  function link() {
    const program = gl.createProgram();
    for (const [type, source] of [
      [gl.VERTEX_SHADER, 'attribute vec4 at; void main() { gl_Position = at; }'],
      [gl.FRAGMENT_SHADER, '#define SHADER_NAME Fläche\nvoid main() { gl_FragColor = vec4(1.0); }'],
    ]) {
      const shader = gl.createShader(type);
      gl.shaderSource(shader, source);
      gl.compileShader(shader);
      gl.attachShader(program, shader);
    }
    gl.linkProgram(program);
    return program;
  }

  gl.useProgram(link());
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bufferData(gl.ARRAY_BUFFER, new Float32Array([0, 0, 1, 0, 0, 1]), gl.STATIC_DRAW);
  gl.enableVertexAttribArray(0);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  game.planted = new Promise((resolve) => {
    nextFrame(function frame() {
      if (game.isOver) return;
      nextFrame(frame);
      gl.drawArrays(gl.TRIANGLES, 0, 3);
      if (++game.draws === 70) for (const endMs = Date.now() + 400; Date.now() < endMs;);
      if (game.draws === 80) resolve();
    });
  });
  return game;
}
