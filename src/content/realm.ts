import type { DocumentInfo } from '../capture/schema.ts';

/** Asking for `document` would not do: apps fake one in their workers, for engines that expect it. */
export function realm(): DocumentInfo['realm'] {
  if ('WorkerGlobalScope' in globalThis) return 'worker';
  return window === window.top ? 'page' : 'frame';
}

/** The global object, or in a worker the prototype that has this member of it. */
export function globalOwner(name: string): object {
  let owner: object | null = globalThis;
  while (owner && !Object.hasOwn(owner, name)) owner = Object.getPrototypeOf(owner) as object | null;
  return owner ?? globalThis;
}

/** Of those interfaces that this realm has. */
export function prototypesOf(...interfaceNames: string[]): object[] {
  return interfaceNames.flatMap(
    (name) => (Reflect.get(globalThis, name) as { prototype?: object } | undefined)?.prototype ?? [],
  );
}

export function canvasPrototypes(): object[] {
  return prototypesOf('HTMLCanvasElement', 'OffscreenCanvas');
}
