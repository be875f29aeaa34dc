// Events that look like causes and cost next to nothing. Each returns `{ run, decoy }`, where `decoy` is the
// answer that a matcher fooled by it would give.

import { drawSquare, link, writeProgram } from '../programs.js';
import { arrayTexture } from './uploads.js';

function trivialProgram(gl, use) {
  const sources = writeProgram();
  return {
    decoy: { cause: 'compile', program: sources.name },
    run: () => use(link(gl, sources)),
  };
}

export function cheapLink({ gl }) {
  return trivialProgram(gl, (program) => gl.getProgramParameter(program, gl.LINK_STATUS));
}

export function cheapLinkAndDraw({ gl }) {
  return trivialProgram(gl, (program) => drawSquare(gl, program));
}

export function smallUpload({ gl, random }) {
  const { run } = arrayTexture.prepare({ gl }, random.integer(4, 256) * 1024);
  return { decoy: { cause: 'upload' }, run };
}

export function cheapGetError({ gl }) {
  return {
    decoy: { cause: 'sync' },
    run() {
      if (gl.getError() !== gl.NO_ERROR) throw new Error('An earlier plant raised a GL error.');
    },
  };
}
