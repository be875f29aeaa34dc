/**
 * Fits the cost model by measuring the running page at each tier.
 *
 * Where the tiers give too few sizes, as their caps do on a display of pixel ratio 1, or too few that are slow
 * enough to show their cost under vsync, it measures further sizes. The frames in which a change takes effect,
 * and a lone hitch, are left out. The scene is taken to stay as heavy throughout.
 */
import { sum } from '../analysis/statistics.ts';
import { traceOf } from './capture-trace.ts';
import { AT_LIMIT_RATIO, type CostFit, fitCostModel, type Measurement, predictFrameMs } from './cost-fit.ts';
import type { CostModel } from './cost-model.ts';
import { changeQuality, type LivePage, qualityAt, toldPixelRatio } from './live-page.ts';
import type { LiveQuality } from './override.ts';
import { type Tier, TIERS } from './tiers.ts';
import type { Trace } from './trace.ts';

/** New buffers, and the frames that the GPU still had queued, are over after both of these. */
const SETTLING = { ms: 300, frames: 4 };
/** Enough to average out whole refreshes. Frames that come in bursts need longer: so many times the longest. */
const MEASURING = { ms: 1200, longestFrames: 20 };
/** A very slow page gives fewer frames in this time, and one that draws on demand or keeps resizing gives none. */
const PATIENCE = { ms: 8000, frames: 5 };
/** Of the smallest pixel ratio that the tiers gave. */
const FURTHER_SCALES = [0.75, 0.5];
const MIN_CAP = 0.1;
const SIZES_WANTED = 3;
/** A fit that misses a measurement by more does not describe the page. */
const MAX_MISS = 0.15;

export interface CalibrationStep extends Measurement {
  tier: Tier;
  /** The pixel ratio that the page was told. */
  pixelRatio: number;
  /** Not one of the tiers' own sizes. */
  isFurther: boolean;
  frames: number;
}

export interface Calibration {
  steps: CalibrationStep[];
  /** Null if the page kept its size. */
  fit: CostFit | null;
  notes: { id: 'no-reaction' | 'same-size' | 'vsync' | 'poor-fit' | 'not-pixel-bound'; text: string }[];
}

export class CalibrationError extends Error {}

/** Undefined until there are enough frames at one size. */
export function measureFrom(
  trace: Trace,
  firstIndex: number,
): (Measurement & { frames: number }) | undefined {
  const { startMs, pixels, kind, intervalMs, scriptMs, gpuMs } = trace;
  let resizeIndex = trace.length - 1;
  while (resizeIndex > firstIndex && pixels.at(resizeIndex - 1) === pixels.at(resizeIndex)) resizeIndex--;
  const settled: number[] = [];
  for (let index = resizeIndex + SETTLING.frames; index < trace.length; index++)
    if (startMs.at(index)! >= startMs.at(resizeIndex)! + SETTLING.ms) settled.push(index);
  // A lone hitch is an accident. Several are how this page runs, as when frames queue up before a busy GPU.
  const countsHitches = settled.filter((index) => kind[index] === 'hitch').length > 1;
  const indexes = settled.filter(
    (index) => kind[index] === 'paced' || (countsHitches && kind[index] === 'hitch'),
  );
  const frames = indexes.length;
  const totalMs = sum(indexes, (index) => intervalMs.at(index)!);
  const isOutOfTime = trace.range.endMs - startMs.at(firstIndex)! >= PATIENCE.ms;
  if (isOutOfTime && frames < PATIENCE.frames) {
    throw new CalibrationError(
      resizeIndex > firstIndex + SETTLING.frames
        ? 'The page keeps resizing its canvas. Switch its own quality controller off while you calibrate.'
        : 'The page drew too few frames in a row. Keep it animating, and in sight, while you calibrate.',
    );
  }
  const longestMs = Math.max(0, ...indexes.map((index) => intervalMs.at(index)!));
  if (!isOutOfTime && totalMs < Math.max(MEASURING.ms, MEASURING.longestFrames * longestMs)) return undefined;
  const timed = indexes.filter((index) => gpuMs.at(index)! > 0);
  return {
    frames,
    pixels: pixels.at(-1)!,
    frameMs: totalMs / frames,
    scriptMs: sum(indexes, (index) => scriptMs.at(index)!) / frames,
    gpuMs: timed.length > frames / 2 ? sum(timed, (index) => gpuMs.at(index)!) / timed.length : null,
  };
}

export async function measureAt(
  page: LivePage,
  quality: LiveQuality,
): Promise<Measurement & { frames: number }> {
  for (const firstIndex = await changeQuality(page, quality); ; await page.nextBatch()) {
    const measurement = measureFrom(traceOf(page.context), firstIndex);
    if (measurement) return measurement;
  }
}

function countSizes(steps: readonly Measurement[]): number {
  return new Set(steps.map(({ pixels }) => pixels)).size;
}

export function judgeCalibration(steps: CalibrationStep[], refreshHz: number): Calibration {
  if (countSizes(steps) < 2) {
    const text =
      'The page kept its size at every pixel ratio, so there is nothing to fit. Have it read `devicePixelRatio` again when the window is resized, or follow the tier with `onForcedTier`.';
    return { steps, fit: null, notes: [{ id: 'no-reaction', text }] };
  }
  const fit = fitCostModel(steps, refreshHz);
  const notes: Calibration['notes'] = [];
  const tiers = steps.filter(({ isFurther }) => !isFurther);
  if (countSizes(tiers) < tiers.length) {
    const ratio = Number(Math.max(...tiers.map(({ pixelRatio }) => pixelRatio)).toFixed(2));
    notes.push({
      id: 'same-size',
      text: `At a pixel ratio of ${ratio}, ${countSizes(tiers) === 1 ? 'all three tiers' : 'two tiers'} gave this page the same size, so smaller sizes were measured too. A device profile can raise the ratio.`,
    });
  }
  const [quickestMs, slowestMs] = [Math.min, Math.max].map((pick) =>
    pick(...steps.map(({ frameMs }) => frameMs)),
  ) as [number, number];
  const isAlwaysSlow = quickestMs > (1000 / refreshHz) * AT_LIMIT_RATIO;
  if (isAlwaysSlow && slowestMs < quickestMs * (1 + MAX_MISS)) {
    notes.push({
      id: 'not-pixel-bound',
      text: 'Frames are about as slow at every size, so fewer pixels won’t help. Look for the cost in Overview and Draws.',
    });
  } else if (fit.basis !== 'frames') {
    const rest =
      fit.basis === 'gpu'
        ? 'The fit rests on the GPU’s timer.'
        : 'There is no GPU time either, so the fit is only an upper bound.';
    notes.push({
      id: 'vsync',
      text: `Vsync hides the cost: fewer than two sizes were slower than the display. ${rest} A slowdown or a higher pixel ratio, in Device, would show it.`,
    });
  }
  const worstMiss = Math.max(
    ...steps.map(({ pixels, frameMs }) => Math.abs(predictFrameMs(fit, pixels) / frameMs - 1)),
  );
  if (worstMiss > MAX_MISS) {
    notes.push({
      id: 'poor-fit',
      text: `The fit misses one measurement by ${Math.round(worstMiss * 100)}%. The scene changed meanwhile, or more than pixels differs between the tiers.`,
    });
  }
  return { steps, fit, notes };
}

/** Leaves the page at the last quality that it measured: whoever calls it puts the page back. */
export async function calibrate(
  page: LivePage,
  model: CostModel,
  onStep: (steps: readonly CalibrationStep[]) => void = () => {},
): Promise<Calibration> {
  const steps: CalibrationStep[] = [];
  const refreshHz = (): number => model.refreshHz ?? traceOf(page.context).refreshHz;
  const measure = async (tier: Tier, furtherCap?: number): Promise<void> => {
    const pixelRatioCap = Math.max(MIN_CAP, furtherCap ?? model.tiers[tier].pixelRatioCap);
    const measurement = await measureAt(page, { ...qualityAt(model, tier), pixelRatioCap });
    const pixelRatio = Math.min(pixelRatioCap, toldPixelRatio(page.context));
    steps.push({ ...measurement, tier, pixelRatio, isFurther: furtherCap !== undefined });
    onStep([...steps]);
  };
  for (const tier of TIERS.toReversed()) await measure(tier);
  const lowestRatio = Math.min(...steps.map(({ pixelRatio }) => pixelRatio));
  for (const scale of FURTHER_SCALES)
    if (countSizes(steps) < SIZES_WANTED) await measure('low', lowestRatio * scale);

  const slow = steps.filter(({ frameMs }) => frameMs > (1000 / refreshHz()) * AT_LIMIT_RATIO);
  const [onlySlow] = countSizes(slow) === 1 ? slow : [];
  const next = onlySlow && steps.find(({ pixels }) => pixels < onlySlow.pixels);
  // One slow size gives no slope. A size between it and the next may be slow too.
  if (next) await measure(onlySlow.tier, (onlySlow.pixelRatio + next.pixelRatio) / 2);
  return judgeCalibration(steps, refreshHz());
}
