/** The script's own way to a context: past its hooks, and past whatever the page wraps later. */
import type { ListedContext } from '../types.ts';

export type Gl = WebGL2RenderingContext;
export type Method = (this: unknown, ...args: unknown[]) => unknown;
export type Methods = Record<string, Method>;

/** Takes a copy of an interface's methods as they are now. */
export function methodsOf(prototype: object): Methods {
  const methods: Methods = {};
  for (const [name, { value }] of Object.entries(Object.getOwnPropertyDescriptors(prototype))) {
    if (typeof value === 'function') methods[name] = value as Method;
  }
  return methods;
}

export function bindMethods(methods: Methods, context: object): Gl {
  const bound = Object.entries(methods).map(([name, method]) => [name, method.bind(context)]);
  return Object.fromEntries(bound) as Gl;
}

/** Gives WebGL 1 the extensions' methods under their WebGL 2 names. Returns the names that were granted. */
export function enableExtensions(gl: Gl, contexts: readonly ListedContext[]): string[] {
  const names = [...contexts.flatMap(({ extensions }) => extensions), 'KHR_parallel_shader_compile'];
  return names.filter((name) => {
    const extension = gl.getExtension(name) as object | null;
    if (!extension) return false;
    for (const [method, native] of Object.entries(methodsOf(Object.getPrototypeOf(extension) as object))) {
      (gl as unknown as Methods)[method.replace(/(OES|ANGLE|WEBGL)$/, '')] ??= native.bind(extension);
    }
    return true;
  });
}

export function onAnyCall(extension: object, listener: () => void): void {
  for (const [name, native] of Object.entries(methodsOf(Object.getPrototypeOf(extension) as object))) {
    (extension as Methods)[name] = (...args) => (listener(), native.apply(extension, args));
  }
}
