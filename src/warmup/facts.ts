/** What the list's builder and the runtime must work out in the same way. */
import type { LinkSetup } from './types.ts';

export const LIST_FORMAT = 'hitchscope-warmup';
export const LIST_VERSION = 1;

/** Half a frame at 60 Hz, which leaves the other half to the loading screen. */
export const DEFAULT_BUDGET_MS = 8;
/** A frame at 60 Hz, and a little for timer jitter. */
export const OVERRUN_MS = 20;

/** WebGL doesn't tell the driver's version, so the browser's stands for it. */
export function driverOf(userAgent: string): string {
  return /(Firefox|Chrome|Version)\/[\d.]+/.exec(userAgent)?.[0] ?? userAgent;
}

export function setupText({ bindings, varyings, bufferMode }: LinkSetup): string {
  return JSON.stringify([bindings.map(({ name, location }) => [name, location]), varyings, bufferMode]);
}
