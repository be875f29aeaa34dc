/**
 * While a debugger holds a new worker, Chromium has only half built its global: timers are missing, and reading
 * `location` crashes the tab. Stopping at its first script instead would show as a pause in DevTools. So our
 * scripts run when the worker first reaches for anything that leads to a canvas, a frame or a device signal.
 */
import { BATCH_BINDING } from './page-events.ts';
import { globalOwner } from './realm.ts';

const GLOBAL_TRIPWIRES = [
  'requestAnimationFrame',
  'WebGLRenderingContext',
  'WebGL2RenderingContext',
  'navigator',
  'performance',
  'fetch',
  'createImageBitmap',
];

const binding = Reflect.get(globalThis, BATCH_BINDING) as { runScripts(): void };
const undos: (() => void)[] = [];

function trip(): void {
  if (undos.length === 0) return;
  for (const undo of undos.splice(0)) undo();
  try {
    Reflect.set(globalThis, BATCH_BINDING, binding);
    binding.runScripts();
  } catch {
    // The worker goes on unrecorded, and the capture says that it lacks a canvas.
  }
  Reflect.deleteProperty(globalThis, BATCH_BINDING);
}

function layTripwire(owner: object, name: string): void {
  const real = Object.getOwnPropertyDescriptor(owner, name);
  if (!real) return;
  function get(this: object): unknown {
    // One of our own commands can come while the worker is still held.
    if (undos.length === 0 || !('setTimeout' in globalThis))
      return real!.get ? real!.get.call(this) : real!.value;
    trip();
    return Reflect.get(owner, name, this);
  }
  function set(this: object, value: unknown): void {
    trip();
    Reflect.set(owner, name, value, this);
  }
  Object.defineProperty(owner, name, { get, set });
  undos.push(() => {
    if (Object.getOwnPropertyDescriptor(owner, name)?.get === get) Object.defineProperty(owner, name, real);
  });
}

Reflect.deleteProperty(globalThis, BATCH_BINDING);
for (const name of GLOBAL_TRIPWIRES) layTripwire(globalOwner(name), name);
layTripwire(OffscreenCanvas.prototype, 'getContext');
