/**
 * The shapes of wrapper. Each passes the page's arguments on untouched, so overloads and the errors for
 * missing arguments stay the browser's, and tells an inspection's `tap` afterwards.
 * A hook that throws loses its own record and nothing else.
 */
import type { ContextRecorder } from './context.ts';
import type { Contexts } from './contexts.ts';
import { callThrough, noteFault } from './faults.ts';
import type { Method } from './patcher.ts';
import type { CallTiming } from './timed-calls.ts';

export type Wrap = (native: Method, contexts: Contexts, method: string) => Method;

type Hook<Result> = (
  context: ContextRecorder,
  a: unknown,
  b: unknown,
  c: unknown,
  d: unknown,
  e: unknown,
) => Result;
export type TimedHook = (
  context: ContextRecorder,
  args: unknown[],
  timing: CallTiming,
  result: unknown,
) => void;

/** A hot call that needs no clock. The hook runs only if GL accepted the arguments' types. */
export function after(hook: Hook<void>): Wrap {
  return (native, contexts, method) =>
    ({
      wrapper(this: unknown, a?: unknown, b?: unknown, c?: unknown, d?: unknown, e?: unknown): unknown {
        const result = native.apply(this, arguments as never);
        const context = contexts.of(this);
        try {
          if (context) hook(context, a, b, c, d, e);
        } catch (error) {
          noteFault(error);
        }
        if (context?.tap) context.tellOf(method, [a, b, c, d, e], this);
        return result;
      },
    }).wrapper;
}

/** The hook runs before the draw, and returns true if it is the first of its pipeline. */
export function draw(hook: Hook<boolean>): Wrap {
  return (native, contexts, method) =>
    ({
      wrapper(
        this: unknown,
        a?: unknown,
        b?: unknown,
        c?: unknown,
        d?: unknown,
        e?: unknown,
        f?: unknown,
        g?: unknown,
      ): unknown {
        const context = contexts.of(this);
        let isFirst = false;
        try {
          if (context) isFirst = hook(context, a, b, c, d, e);
        } catch (error) {
          noteFault(error);
        }
        const result = native.apply(this, arguments as unknown as unknown[]);
        if (isFirst) context?.endFirstDraw();
        if (context?.tap) context.tellOf(method, [a, b, c, d, e, f, g], this);
        return result;
      },
    }).wrapper;
}

/** A rare call, with the time it took. */
export function timed(hook: TimedHook): Wrap {
  return (native, contexts, method) => {
    const { now } = contexts.services.platform;
    return {
      wrapper(this: unknown, ...args: unknown[]): unknown {
        const context = contexts.of(this);
        if (!context) return native.apply(this, args);
        const startMs = now();
        const result = native.apply(this, args);
        const durationMs = now() - startMs;
        try {
          hook(context, args, { method, startMs, durationMs }, result);
        } catch (error) {
          noteFault(error);
        }
        if (context.tap) context.tellOf(method, args, this);
        return result;
      },
    }.wrapper;
  };
}

/** A rare call whose arguments or result the hook may replace. It must make the call exactly once. */
export function around(
  hook: (context: ContextRecorder, args: unknown[], call: () => unknown, contexts: Contexts) => unknown,
  inner?: Wrap,
): Wrap {
  return (native, contexts, method) => {
    const callee = inner?.(native, contexts, method) ?? native;
    return {
      wrapper(this: unknown, ...args: unknown[]): unknown {
        const context = contexts.of(this);
        if (!context) return callee.apply(this, args);
        const result = callThrough(callee, this, args, (call) => hook(context, args, call, contexts));
        if (!inner && context.tap) context.tellOf(method, args, this);
        return result;
      },
    }.wrapper;
  };
}

/** Method names, separated by spaces, and the wrapper that they share. */
export type MethodTable = Record<string, Wrap>;
