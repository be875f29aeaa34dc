import type { ContextRecorder } from '../context.ts';
import { deviceOf } from '../device.ts';
import { attempt } from '../faults.ts';
import {
  GPU_DISJOINT_EXT,
  integer,
  isObject,
  NOT_AN_ENUM,
  TIME_ELAPSED_EXT,
  toPrimitive,
} from '../gl-enums.ts';
import type { CallTiming } from '../timed-calls.ts';
import { around, type MethodTable, timed } from '../wrappers.ts';

export function recordSync(context: ContextRecorder, timing: CallTiming): void {
  context.counters.syncCalls++;
  context.counters.syncMs += timing.durationMs;
  context.timedCalls.record('sync', timing, {});
}

export const sync = timed((context, _args, timing) => recordSync(context, timing));

/**
 * Swaps the enum that a call takes first for an invalid one if the page may not use it yet. `onEnum` hears it
 * before GL acts. An object gets a stand-in, so that it is converted just once, when the browser would have.
 */
function screenEnum(context: ContextRecorder, args: unknown[], onEnum: (glEnum: number) => void): void {
  const given = args[0];
  const screen = (value: unknown): unknown => {
    const glEnum = integer(value);
    if (context.hiddenExtensions.hides(glEnum)) return NOT_AN_ENUM;
    attempt(() => onEnum(glEnum));
    return value;
  };
  if (isObject(given)) args[0] = { valueOf: () => screen(toPrimitive(given, 'number')) };
  else if (args.length > 0) args[0] = screen(given);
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
    let name = 0;
    screenEnum(context, args, (glEnum) => deviceOf(services).noteParameterRead((name = glEnum)));
    const result = call();
    return name === GPU_DISJOINT_EXT && typeof result === 'boolean'
      ? context.gpuTimer.disjointForPage(result)
      : result;
  }, sync),

  'beginQuery endQuery getQuery beginQueryEXT endQueryEXT getQueryEXT': around((context, args, call) => {
    screenEnum(context, args, (target) => target === TIME_ELAPSED_EXT && context.gpuTimer.yieldToPage());
    return call();
  }),
};
