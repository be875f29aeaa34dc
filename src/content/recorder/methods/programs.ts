import type { ContextRecorder } from '../context.ts';
import { COMPLETION_STATUS_KHR, integer, isObject } from '../gl-enums.ts';
import type { CallDetails, CallTiming } from '../timed-calls.ts';
import { after, type MethodTable, timed, type TimedHook } from '../wrappers.ts';
import { recordSync } from './queries.ts';

function recordCompile(context: ContextRecorder, timing: CallTiming, details: CallDetails): void {
  context.counters.compileMs += timing.durationMs;
  context.timedCalls.record('compile', timing, details);
}

/** `compileShader` and `linkProgram` return at once. Whichever of these comes first takes the wait. */
const waitForProgram: TimedHook = (context, [program, name], timing, result) => {
  const shadow = context.programs.knownProgram(program);
  if (shadow) context.programs.outcomes.overhear(shadow, timing, name, result);
  if (result && timing.method === 'getUniformLocation' && typeof name === 'string')
    context.programs.uniformNames.set(result, name);
  if (!shadow?.isBeingBuilt) return recordSync(context, timing);
  if (name !== COMPLETION_STATUS_KHR) shadow.isLinkPending = false;
  recordCompile(context, timing, { programId: shadow.id });
};

export const programMethods: MethodTable = {
  createShader: timed((context, [type], _timing, shader) => {
    if (shader) context.programs.addShader(shader, isObject(type) ? undefined : integer(type));
  }),
  createProgram: timed((context, _args, _timing, program) => {
    context.counters.objectsCreated++;
    if (program) context.programs.addProgram(program, false);
  }),
  shaderSource: after(({ programs }, shader, source) => {
    const shadow = programs.knownShader(shader);
    if (shadow && typeof source === 'string') programs.noteSource(shadow, source);
    // The link will ask GL for it.
    else if (shadow) shadow.sourceId = 0;
  }),
  'compileShader getShaderParameter getShaderInfoLog': timed((context, [shader, name], timing, result) => {
    const shadow = context.programs.knownShader(shader);
    if (shadow) context.programs.outcomes.overhear(shadow, timing, name, result);
    recordCompile(context, timing, { shaderId: shadow?.id });
  }),
  deleteProgram: timed(({ programs }, [program], timing) => {
    const shadow = programs.knownProgram(program);
    if (!shadow) return;
    shadow.isUsable = false;
    programs.outcomes.noteDeleted(shadow, timing.startMs);
  }),
  linkProgram: timed((context, [program], timing) =>
    recordCompile(context, timing, {
      programId: context.noteLink(program as WebGLProgram, timing.startMs)?.id,
    }),
  ),
  'getProgramParameter getProgramInfoLog validateProgram getUniformLocation getAttribLocation getActiveUniform getActiveAttrib getActiveUniforms getUniformIndices getUniformBlockIndex getActiveUniformBlockParameter getActiveUniformBlockName getFragDataLocation getTransformFeedbackVarying':
    timed(waitForProgram),
};

/**
 * For a program that GL has not been seen to take. The browser checks the link status in `useProgram`, so a page
 * that asks nothing waits there.
 */
export const useUnprovenProgram = timed((context, args, timing, result) => {
  if (context.programs.knownProgram(args[0])?.isLinkPending) waitForProgram(context, args, timing, result);
  context.useUnprovenProgram();
});
