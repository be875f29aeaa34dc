import { drawSquare, link, writeProgram } from '../programs.js';

const STATEMENT_LIMITS = { trialAmount: 100, maxAmount: 4000 };

/** Each statement depends on the last, so no compiler can drop one. */
function writeHeavyProgram(statementCount) {
  const statements = Array.from(
    { length: statementCount },
    (_, index) => `color = abs(color.yzwx * ${index + 1}.5 - float(amount)) * SALT - color;`,
  );
  return writeProgram(statements.join('\n  '));
}

/** Amount: statements. Its `run` takes the query, if any, that is to wait for the link. */
export const linkAndDraw = {
  ...STATEMENT_LIMITS,
  prepare({ gl }, statementCount) {
    const sources = writeHeavyProgram(statementCount);
    return {
      program: sources.name,
      run(query) {
        const program = link(gl, sources);
        query?.(gl, program);
        drawSquare(gl, program);
      },
    };
  },
};

function linkHeavyProgram(gl, statementCount) {
  const sources = writeHeavyProgram(statementCount);
  const program = link(gl, sources);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
  return { name: sources.name, draw: () => drawSquare(gl, program) };
}

/** Amount: statements. Linked while loading; only the pipeline is left to build. */
export const firstDraw = {
  ...STATEMENT_LIMITS,
  prepare({ gl }, statementCount) {
    const { name, draw } = linkHeavyProgram(gl, statementCount);
    return { program: name, run: draw };
  },
};

/** Amount: statements. Drawn opaque while loading, and then blended. */
export const drawInNewState = {
  ...STATEMENT_LIMITS,
  prepare({ gl }, statementCount) {
    const { name, draw } = linkHeavyProgram(gl, statementCount);
    draw();
    return {
      program: name,
      run() {
        gl.enable(gl.BLEND);
        gl.blendFunc(gl.SRC_ALPHA, gl.ONE_MINUS_SRC_ALPHA);
        draw();
        gl.disable(gl.BLEND);
      },
    };
  },
};
