/** The script's own way to a context: past its hooks, and past whatever the page wraps later. */
import type { ListedContext } from '../types.ts';

export type Gl = WebGL2RenderingContext;
export type Method = (this: unknown, ...args: unknown[]) => unknown;
export type Methods = Record<string, Method>;

/** Takes a copy of an interface's methods as they are now. */
export function methodsOf(prototype: object): Methods {
  const methods: Methods = {};
  for (const name in prototype) {
    const value: unknown = Object.getOwnPropertyDescriptor(prototype, name)?.value;
    if (typeof value === 'function') methods[name] = value as Method;
  }
  return methods;
}

export function bindMethods(methods: Methods, context: object): Gl {
  const bound: Methods = {};
  for (const name in methods) bound[name] = methods[name]!.bind(context);
  return bound as unknown as Gl;
}

/** Gives WebGL 1 the extensions' methods under their WebGL 2 names. Returns the names that were granted. */
export function enableExtensions(gl: Gl, contexts: readonly ListedContext[]): string[] {
  const names = [...contexts.flatMap(({ extensions }) => extensions), 'KHR_parallel_shader_compile'];
  return names.filter((name) => {
    const extension = gl.getExtension(name) as object | null;
    const methods = extension && methodsOf(Object.getPrototypeOf(extension) as object);
    for (const method in methods)
      (gl as unknown as Methods)[method.replace(/(OES|ANGLE|WEBGL)$/, '')] ??=
        methods[method]!.bind(extension);
    return extension;
  });
}

/** For an extension that has only methods. They are looked up late, as a recorder wraps them after this. */
export function onAnyCall(extension: object, listener: () => void): void {
  const methods = Object.getPrototypeOf(extension) as Methods;
  for (const name in methods) {
    (extension as Methods)[name] = (...args) => (listener(), methods[name]!.apply(extension, args));
  }
}
