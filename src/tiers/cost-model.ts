/**
 * What a recorded frame would have cost at another resolution, and what a change of tier costs.
 *
 * Without a calibration, script time is fixed, and an assumed share of the rest grows with the pixel count.
 * Only pixels are modelled: shadows, lights and the like cost when they change, and nothing in each frame.
 */
import { AT_LIMIT_RATIO, type CostFit, PIXELS_PER_MEGAPIXEL, predictWorkMs } from './cost-fit.ts';
import type { Field } from './parameters.ts';
import {
  CHEAP_SETTINGS,
  DEFAULT_TIER_TABLE,
  type SettingName,
  SETTINGS,
  type Tier,
  type TierTable,
} from './tiers.ts';
import type { Trace } from './trace.ts';

/** For a capture that timed no compile: a few lit materials on a cold cache. */
export const ASSUMED_RECOMPILE_MS = 200;
/** Of the time that a frame had to spare, where no GPU timer says how much of it was used. */
const ASSUMED_USE = 0.5;

export interface CostModel {
  /** From `fitCostModel`. It replaces `pixelShare`. */
  fit: CostFit | null;
  pixelShare: number;
  /** Of the device being simulated. A cap above it changes nothing. */
  devicePixelRatio: number;
  /** Null for the trace's own. */
  refreshHz: number | null;
  reallocateMsPerMegapixel: number;
  /** Null for the trace's own. */
  recompileMs: number | null;
  geometryMs: number;
  tiers: TierTable;
  /** The settings that a change of tier applies. */
  adjusted: readonly SettingName[];
}

export const DEFAULT_COST_MODEL: CostModel = {
  fit: null,
  pixelShare: 0.85,
  devicePixelRatio: 2,
  refreshHz: null,
  reallocateMsPerMegapixel: 8,
  recompileMs: null,
  geometryMs: 20,
  tiers: DEFAULT_TIER_TABLE,
  adjusted: CHEAP_SETTINGS,
};

export const COST_FIELDS = {
  pixelShare: { label: 'Share of GPU time that grows with pixels', range: [0, 1] },
  devicePixelRatio: { label: 'Device pixel ratio', range: [0.25, 8] },
  refreshHz: { label: 'Display', unit: 'Hz', range: [1, 1000] },
  reallocateMsPerMegapixel: { label: 'Reallocating', unit: 'ms a megapixel', range: [0, 10_000] },
  recompileMs: { label: 'Recompiling', unit: 'ms', range: [0, 600_000] },
  geometryMs: { label: 'Rebuilding geometry', unit: 'ms', range: [0, 600_000] },
} satisfies Partial<Record<keyof CostModel, Field>>;

export function pixelRatioAt({ tiers, adjusted, devicePixelRatio }: CostModel, tier: Tier): number {
  return adjusted.includes('pixelRatioCap')
    ? Math.min(devicePixelRatio, tiers[tier].pixelRatioCap)
    : devicePixelRatio;
}

export function recompileMsOf(model: CostModel, trace: Trace): number {
  return model.recompileMs ?? trace.compileMs ?? ASSUMED_RECOMPILE_MS;
}

/** How much of a frame's time beyond script is left at `ratio` times its pixels. */
export function pixelFactor({ fit, pixelShare }: CostModel, pixels: number, ratio: number): number {
  if (!fit) return 1 + pixelShare * (ratio - 1);
  const pixelsMs = (fit.msPerMegapixel * pixels) / PIXELS_PER_MEGAPIXEL;
  return (fit.fixedMs + pixelsMs * ratio) / (fit.fixedMs + pixelsMs) || 1;
}

/** The work of a paced frame at `ratio` times its pixels. */
export function modelWorkMs(
  model: CostModel,
  trace: Trace,
  index: number,
  ratio: number,
  refreshMs: number,
): number {
  const scriptMs = trace.scriptMs.at(index)!;
  const gpuMs = trace.gpuMs.at(index)!;
  const usualMs = trace.usualMs.at(index)!;
  const pixels = trace.pixels.at(index)!;
  const keptUp = usualMs <= refreshMs * AT_LIMIT_RATIO;
  if (model.fit) {
    // A page that runs slower or quicker than when it was calibrated stays so.
    const load = keptUp ? 1 : usualMs / predictWorkMs(model.fit, pixels);
    return predictWorkMs(model.fit, pixels * ratio) * load;
  }
  const factor = pixelFactor(model, pixels, ratio);
  const timedMs = Math.max(scriptMs, gpuMs || 0);
  const spareMs = Number.isNaN(gpuMs) ? (refreshMs - timedMs) * ASSUMED_USE : 0;
  const untimedMs = Math.max(0, keptUp ? spareMs : usualMs - timedMs);
  return Math.max(scriptMs, (gpuMs || 0) * factor) + untimedMs * factor;
}

export interface TierChange {
  from: Tier;
  to: Tier;
  /** Of the new drawing buffer; 0 if its size stays. */
  newPixels: number;
  /** An engine keeps the programs of a tier that it has been at. */
  isFirstVisit: boolean;
}

export function changeCostMs(
  model: CostModel,
  trace: Trace,
  { from, to, newPixels, isFirstVisit }: TierChange,
): number {
  const [before, after] = [model.tiers[from], model.tiers[to]];
  const costs = model.adjusted
    .filter((name) => before[name] !== after[name])
    .map((name) => SETTINGS[name].toChange);
  const shadowPixels = costs.includes('reallocates') && after.shadows ? after.shadowMapSize ** 2 : 0;
  return (
    ((newPixels + shadowPixels) / PIXELS_PER_MEGAPIXEL) * model.reallocateMsPerMegapixel +
    (costs.includes('recompiles') && isFirstVisit ? recompileMsOf(model, trace) : 0) +
    (costs.includes('rebuilds geometry') ? model.geometryMs : 0)
  );
}
