import { isObject } from '../gl-enums.ts';
import { type MethodTable, timed } from '../wrappers.ts';

/** Converting an object would run the page's code a second time. */
function arePrimitives(...values: unknown[]): boolean {
  return !values.some(isObject);
}

/** A link depends on these as much as on its sources, so a warm-up must repeat them. */
export const linkSetupMethods: MethodTable = {
  bindAttribLocation: timed(({ programs }, [program, location, name]) => {
    if (arePrimitives(location, name)) programs.knownProgram(program)?.setup.bind(location, name);
  }),
  transformFeedbackVaryings: timed(({ programs }, [program, varyings, bufferMode]) => {
    if (Array.isArray(varyings) && arePrimitives(bufferMode, ...(varyings as unknown[])))
      programs.knownProgram(program)?.setup.capture(varyings, bufferMode);
  }),
};
