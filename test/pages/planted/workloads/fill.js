import { drawSquare, link, writeProgram } from '../programs.js';

const LAYER_COUNT = 8;

/** Amount: turns of a loop in each fragment. Its pipeline is built while loading, by a real draw. */
export const heavyFill = {
  trialAmount: 20,
  maxAmount: 50_000,
  prepare({ gl }, turnCount) {
    const body = 'for (int turn = 0; turn < amount; turn++) color = sin(color.yzwx * 3.0 + SALT);';
    const program = link(gl, writeProgram(body));
    gl.useProgram(program);
    gl.uniform1i(gl.getUniformLocation(program, 'amount'), turnCount);

    // Blended, so that no renderer can skip the layers underneath.
    function drawLayers(halfSide) {
      gl.enable(gl.BLEND);
      gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
      for (let layer = 0; layer < LAYER_COUNT; layer++) drawSquare(gl, program, { halfSide });
      gl.disable(gl.BLEND);
    }

    drawLayers(0.02);
    return { run: () => drawLayers(1) };
  },
};
