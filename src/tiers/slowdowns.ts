import type { Slowdowns } from './override.ts';

export type { Slowdowns };

/** The time to add to a frame. `rampMs` counts from the first frame under the thermal ramp. */
export function slowdownMs(
  { cpuFactor = 1, msPerMegapixel = 0, thermal }: Slowdowns,
  scriptMs: number,
  pixels: number,
  rampMs: number,
): number {
  const heat = thermal ? 1 + (thermal.factor - 1) * Math.min(1, rampMs / (thermal.seconds * 1000)) : 1;
  return (scriptMs * cpuFactor + (pixels / 1e6) * msPerMegapixel) * heat - scriptMs;
}
