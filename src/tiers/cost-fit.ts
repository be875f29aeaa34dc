/**
 * Fits frame time to pixel count: a fixed part, and a part for each pixel.
 *
 * A frame that keeps up with the display, or that only waits for its script, says no more than that the
 * pixels cost less. So the line goes through the other frames, and GPU times stand in where those are too few.
 */
import { largest, sum } from '../analysis/statistics.ts';

export const PIXELS_PER_MEGAPIXEL = 1e6;
/** A mean interval this close to a limit is held by that limit. */
export const AT_LIMIT_RATIO = 1.08;

/** The page at one size. Times are means over its frames: under vsync a median hides the missed refreshes. */
export interface Measurement {
  pixels: number;
  frameMs: number;
  scriptMs: number;
  gpuMs?: number | null;
}

interface Line {
  fixedMs: number;
  msPerMegapixel: number;
}

export interface CostFit extends Line {
  /** Script runs beside the GPU, so it is a floor and not a part of the sum. */
  scriptMs: number;
  refreshHz: number;
  /** What the slope rests on. `bound`: too few sizes were slow and no GPU time is known, so it is a guess. */
  basis: 'frames' | 'gpu' | 'bound';
}

type Point = readonly [megapixels: number, timeMs: number];

/** Least squares of the relative errors, with neither part below zero. Null without two different sizes. */
function fitLine(points: readonly Point[]): Line | null {
  if (new Set(points.map(([size]) => size)).size < 2) return null;
  const weighted = (valueOf: (point: Point) => number): number =>
    sum(points, (point) => valueOf(point) / Math.max(point[1], 0.01) ** 2);
  const [meanSize, meanMs] = [
    weighted(([size]) => size) / weighted(() => 1),
    weighted(([, ms]) => ms) / weighted(() => 1),
  ];
  const slope =
    weighted(([size, ms]) => (size - meanSize) * (ms - meanMs)) /
    weighted(([size]) => (size - meanSize) ** 2);
  if (slope <= 0) return { fixedMs: meanMs, msPerMegapixel: 0 };
  if (meanMs >= slope * meanSize) return { fixedMs: meanMs - slope * meanSize, msPerMegapixel: slope };
  return {
    fixedMs: 0,
    msPerMegapixel: weighted(([size, ms]) => size * ms) / weighted(([size]) => size ** 2),
  };
}

/** Throws a `RangeError` unless some measurement has pixels and frames. */
export function fitCostModel(measurements: readonly Measurement[], refreshHz = 60): CostFit {
  const usable = measurements.filter(
    ({ pixels, frameMs, scriptMs }) => pixels > 0 && frameMs > 0 && scriptMs >= 0,
  );
  const biggest = largest(usable, ({ pixels }) => pixels);
  if (!biggest) throw new RangeError('No measurement has both pixels and frames.');
  const pointsOf = (timeOf: (measurement: Measurement) => number | null | undefined): Point[] =>
    usable.flatMap((each) => {
      const timeMs = timeOf(each);
      return timeMs ? [[each.pixels / PIXELS_PER_MEGAPIXEL, timeMs] as const] : [];
    });
  // Script that waits for the GPU grows with the pixels too. Only the rest of it is a floor.
  const scriptMs = fitLine(pointsOf((each) => each.scriptMs))?.fixedMs ?? biggest.scriptMs;
  const limitMs = Math.max(1000 / refreshHz, scriptMs);
  const slow = pointsOf(({ frameMs }) => (frameMs > limitMs * AT_LIMIT_RATIO ? frameMs : null));
  const common = { scriptMs, refreshHz };

  const frameLine = fitLine(slow);
  if (frameLine) return { ...frameLine, ...common, basis: 'frames' };

  const gpuPoints = pointsOf(({ gpuMs }) => gpuMs);
  const gpuLine =
    fitLine(gpuPoints) ?? (gpuPoints[0] && { fixedMs: 0, msPerMegapixel: gpuPoints[0][1] / gpuPoints[0][0] });
  const [size, timeMs] = slow[0] ?? [biggest.pixels / PIXELS_PER_MEGAPIXEL, limitMs];
  if (gpuLine) {
    // The one slow frame has the last word: the GPU's timer leaves out compositing.
    const stretch = slow[0] ? timeMs / (gpuLine.fixedMs + gpuLine.msPerMegapixel * size) : 1;
    return {
      fixedMs: gpuLine.fixedMs * stretch,
      msPerMegapixel: gpuLine.msPerMegapixel * stretch,
      ...common,
      basis: 'gpu',
    };
  }
  return { fixedMs: 0, msPerMegapixel: timeMs / size, ...common, basis: 'bound' };
}

/** What a frame costs before it waits for the display. */
export function predictWorkMs({ fixedMs, msPerMegapixel, scriptMs }: CostFit, pixels: number): number {
  return Math.max(scriptMs, fixedMs + (msPerMegapixel * pixels) / PIXELS_PER_MEGAPIXEL);
}

/** The mean interval at that size. */
export function predictFrameMs(fit: CostFit, pixels: number): number {
  return Math.max(1000 / fit.refreshHz, predictWorkMs(fit, pixels));
}
