import { drawSquare, link, writeProgram } from './programs.js';
import { createTarget } from './targets.js';

const WIDTH_PX = 256;
const HEIGHT_PX = 192;
const SQUARE_COUNT = 36;
/** As many as a deferred renderer with post-processing keeps at the size of its canvas. */
const TARGET_COUNT = 8;

/** The light, steady scene under the plants. */
export function createScene(gl) {
  const programs = ['', 'color = color.gbra;'].map((body) => link(gl, writeProgram(body)));
  const targets = Array.from({ length: TARGET_COUNT }, () => createTarget(gl));
  let turnRadians = 0;

  function draw() {
    turnRadians += 0.01;
    gl.clear(gl.COLOR_BUFFER_BIT);
    for (let square = 0; square < SQUARE_COUNT; square++) {
      const radians = turnRadians + (square / SQUARE_COUNT) * 2 * Math.PI;
      const place = { x: 0.7 * Math.cos(radians), y: 0.7 * Math.sin(radians), halfSide: 0.05 };
      drawSquare(gl, programs[square < SQUARE_COUNT / 2 ? 0 : 1], place);
    }
  }

  /** Leaves the viewport alone, so that a larger canvas adds no fill to be blamed instead. */
  function setScale(scale) {
    gl.canvas.width = Math.round(WIDTH_PX * scale);
    gl.canvas.height = Math.round(HEIGHT_PX * scale);
    for (const target of targets) target.allocate(gl.canvas.width, gl.canvas.height);
  }

  setScale(1);
  gl.viewport(0, 0, WIDTH_PX, HEIGHT_PX);
  gl.clearColor(0.1, 0.1, 0.15, 1);
  draw();
  return { draw, setScale };
}
