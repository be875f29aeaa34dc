import { type MethodTable, timed } from '../wrappers.ts';

/** A link depends on these as much as on its sources, so a warm-up must repeat them. */
export const linkSetupMethods: MethodTable = {
  bindAttribLocation: timed(({ programs }, [program, location, name]) =>
    programs.knownProgram(program)?.setup.bind(location, name),
  ),
  transformFeedbackVaryings: timed(({ programs }, [program, varyings, bufferMode]) =>
    programs.knownProgram(program)?.setup.capture(varyings, bufferMode),
  ),
};
