import { Trace } from './trace.ts';
import { Vsync } from './vsync.ts';

const DURATION_MS = 90_000;
const PIXELS = 1920 * 1080;
const SCRIPT_MS = 3;
/** Each frame's GPU time is off by up to half of this share. */
const JITTER = 0.1;

interface Shape {
  label: string;
  /** At the high tier. */
  gpuMs: (seconds: number) => number;
  /** The share of frames that a burst of script holds up. */
  spikeShare?: number;
}

export const SYNTHETIC_TRACES = {
  steady: { label: 'Steady', gpuMs: () => 9 },
  borderline: { label: 'Borderline', gpuMs: (seconds) => 19 - 5 * Math.cos(seconds / 3) },
  spiky: { label: 'Spiky', gpuMs: () => 11, spikeShare: 0.02 },
  thermal: { label: 'Thermal decay', gpuMs: (seconds) => 11 + 27 * (1 - Math.exp(-((seconds / 50) ** 2))) },
} satisfies Record<string, Shape>;

export type SyntheticName = keyof typeof SYNTHETIC_TRACES;

/** A fill-bound page at the high tier on a 60 Hz display. The same name always gives the same frames. */
export function syntheticTrace(name: SyntheticName, durationMs = DURATION_MS): Trace {
  const { gpuMs: loadMs, spikeShare = 0 }: Shape = SYNTHETIC_TRACES[name];
  const trace = new Trace('synthetic');
  trace.tier = 'high';
  const vsync = new Vsync(trace.refreshHz);
  let seed = 1;
  // Park and Miller's generator.
  const random = (): number => (seed = (seed * 48_271) % 2_147_483_647) / 2_147_483_647;
  for (let startMs = 0; startMs < durationMs;) {
    const gpuMs = loadMs(startMs / 1000) * (1 + JITTER * (random() - 0.5));
    const scriptMs = SCRIPT_MS + (random() < spikeShare ? 50 + 100 * random() : 0);
    const intervalMs = vsync.intervalMs(Math.max(scriptMs, gpuMs));
    trace.add({ startMs, intervalMs, scriptMs, gpuMs, pixels: PIXELS, appScale: 1, kind: 'paced' });
    startMs += intervalMs;
  }
  return trace;
}
