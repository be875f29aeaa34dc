import { linkAndDraw } from '../workloads/shaders.js';

export const infoLog = (gl, program) => gl.getProgramInfoLog(program);
export const linkStatus = (gl, program) => gl.getProgramParameter(program, gl.LINK_STATUS);
export const uniformLocation = (gl, program) => gl.getUniformLocation(program, 'amount');

/** Links a heavy program, lets `query` absorb the wait if there is one, and draws at once. */
export function linkThen(query) {
  return async ({ sized, stallMs }) => {
    const { program, run } = await sized(linkAndDraw, stallMs);
    return {
      program,
      *fire() {
        run(query);
        yield;
      },
    };
  };
}
