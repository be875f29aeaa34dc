/** The chart's values in words, for its read-out and its table. */
import { formatMs } from '../../analysis/wording.ts';
import type { Gauge } from '../../tiers/catalogue.ts';
import { GAP } from '../chart/max-pyramid.ts';
import type { Sample } from './plotted-run.ts';

export function frameText({ recordedMs, modelledMs }: Sample): string {
  if (modelledMs > recordedMs) return `${formatMs(modelledMs)} (modelled)`;
  return recordedMs === GAP ? 'none' : formatMs(recordedMs);
}

export function statisticText({ statistic }: Sample, { unit }: Gauge): string {
  return Number.isFinite(statistic) ? `${Number(statistic.toFixed(1))} ${unit}`.trim() : 'none';
}

export function scaleText(scale: number): string {
  return `${Math.round(scale * 100)}%`;
}
