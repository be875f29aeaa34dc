/** The chart's values in words, for its read-out and its table. */
import { formatMs } from '../../analysis/wording.ts';
import type { Gauge } from '../../tiers/catalogue.ts';
import { GAP } from '../chart/max-pyramid.ts';
import type { Sample } from './plotted-run.ts';

export function frameText({ recordedMs, modelledMs }: Sample): string {
  if (modelledMs > recordedMs) return `${formatMs(modelledMs)} (modelled)`;
  return recordedMs === GAP ? 'none' : formatMs(recordedMs);
}

export function statisticText({ statisticMs }: Sample, { unit, toMs }: Gauge): string {
  if (statisticMs === GAP) return 'none';
  const statistic = unit === 'fps' ? 1000 / statisticMs : statisticMs / toMs(1);
  return `${Number(statistic.toFixed(1))} ${unit}`.trim();
}

export function thresholdText(timeMs: number): string {
  return `${timeMs.toFixed(timeMs < 100 ? 1 : 0)} ms`;
}

export function scaleText(scale: number): string {
  return `${Math.round(scale * 100)}%`;
}
