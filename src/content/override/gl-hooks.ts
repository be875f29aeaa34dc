import type { Gl } from '../recorder/context.ts';
import type { Method, Patcher } from '../recorder/patcher.ts';

export type Call = (...args: unknown[]) => unknown;

/** Either is missing where WebGL is switched off. */
export function glPrototypes(): object[] {
  return [globalThis.WebGLRenderingContext, globalThis.WebGL2RenderingContext].flatMap(
    (api) => api?.prototype ?? [],
  );
}

export function apiOf(gl: Gl): 'webgl' | 'webgl2' {
  return 'fenceSync' in gl ? 'webgl2' : 'webgl';
}

/** `methods` are separated by spaces. */
export function interceptGl(
  patcher: Patcher,
  methods: string,
  handle: (call: Call, args: unknown[], gl: Gl, method: string) => unknown,
): void {
  for (const prototype of glPrototypes()) {
    for (const method of methods.split(' '))
      patcher.intercept(prototype, method, (call, args, gl: Gl) => handle(call, args, gl, method));
  }
}

/** An engine that draws through an extension still clears. */
export const GL_DRAWS =
  'clear drawArrays drawElements drawArraysInstanced drawElementsInstanced drawRangeElements';

/** For hot calls: `listener` hears of the receiver before each, and nothing is allocated. */
export function beforeCalls<Receiver>(
  patcher: Patcher,
  prototypes: object[],
  methods: string,
  listener: (receiver: Receiver) => void,
): void {
  const wrap = (native: Method): Method =>
    ({
      wrapper(this: unknown): unknown {
        listener(this as Receiver);
        return native.apply(this, arguments as never);
      },
    }).wrapper;
  for (const prototype of prototypes)
    for (const method of methods.split(' ')) patcher.patch(prototype, method, wrap);
}
