import type { ContextRecorder } from '../context.ts';
import { deviceOf } from '../device.ts';
import { GPU_DISJOINT_EXT, integer, NOT_AN_ENUM, TIME_ELAPSED_EXT } from '../gl-enums.ts';
import type { CallTiming } from '../timed-calls.ts';
import { around, type MethodTable, timed } from '../wrappers.ts';

export function recordSync(context: ContextRecorder, timing: CallTiming): void {
  context.counters.syncCalls++;
  context.counters.syncMs += timing.durationMs;
  context.timedCalls.record('sync', timing, {});
}

export const sync = timed((context, _args, timing) => recordSync(context, timing));

/** The enum that these calls take first. It isn't converted, as the page's call must be the one to throw. */
function leadingEnum(args: unknown[]): number {
  return typeof args[0] === 'number' ? integer(args[0]) : 0;
}

export const queryMethods: MethodTable = {
  'getError finish clientWaitSync checkFramebufferStatus getBufferSubData getBufferParameter getUniform getVertexAttrib getTexParameter getRenderbufferParameter getFramebufferAttachmentParameter getInternalformatParameter':
    sync,

  getShaderPrecisionFormat: around((_context, _args, call, { services }) => {
    deviceOf(services).noteRead('precision');
    return call();
  }, sync),

  // With an offset in place of an array it reads into a pack buffer, and doesn't wait.
  readPixels: timed((context, args, timing) => {
    if (typeof args[6] !== 'number') recordSync(context, timing);
  }),

  getParameter: around((context, args, call, { services }) => {
    const name = leadingEnum(args);
    deviceOf(services).noteParameterRead(name);
    if (context.hiddenExtensions.hides(name)) args[0] = NOT_AN_ENUM;
    const result = call();
    return name === GPU_DISJOINT_EXT && typeof result === 'boolean'
      ? context.gpuTimer.disjointForPage(result)
      : result;
  }, sync),

  'beginQuery endQuery getQuery beginQueryEXT endQueryEXT getQueryEXT': around((context, args, call) => {
    const target = leadingEnum(args);
    if (context.hiddenExtensions.hides(target)) args[0] = NOT_AN_ENUM;
    else if (target === TIME_ELAPSED_EXT) context.gpuTimer.yieldToPage();
    return call();
  }),
};
