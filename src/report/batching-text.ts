import { redundantSentence } from '../analysis/batching/words.ts';
import { counted, formatCount, formatMs } from '../analysis/wording.ts';
import type { ReportedBatching, ReportedOpportunity } from './batching.ts';

/** The JSON has them all. */
const MAX_LISTED = 5;

function listed<Item>(items: readonly Item[], linesOf: (item: Item) => string | string[]): string[] {
  const more = items.length - MAX_LISTED;
  return [
    ...items.slice(0, MAX_LISTED).flatMap(linesOf),
    ...(more > 0 ? [`… and ${formatCount(more)} more; --format json lists them all`] : []),
  ];
}

function opportunityLines(
  { title, saved, detail, fix, callSite }: ReportedOpportunity,
  label = '',
): string[] {
  const site = callSite ? `, at ${callSite.label}` : '';
  return [`${label}${title}: saves ${formatCount(saved)}${site}`, `  ${detail}`, `  Fix: ${fix}`];
}

function passLine({ target, draws, runs, gpuMs, whyNoGpuMs }: ReportedBatching['passes'][number]): string {
  const time = gpuMs === null ? `GPU time unavailable: ${whyNoGpuMs}` : `${formatMs(gpuMs)} on the GPU`;
  return `Pass to ${target}: ${counted(draws, 'draw')} in ${counted(runs, 'run')}, ${time}`;
}

/** Those that draw: in their own order if all fit, and else the costliest first. */
function weightiest(passes: ReportedBatching['passes']): ReportedBatching['passes'] {
  const drawing = passes.filter(({ draws }) => draws > 0);
  return drawing.length > MAX_LISTED
    ? drawing.sort((a, b) => (b.gpuMs ?? 0) - (a.gpuMs ?? 0) || b.draws - a.draws)
    : drawing;
}

function repeatLines(batching: ReportedBatching): string[] {
  const { whyNoComparison, isStill, staticLayers, afterCaching, unchangedTargets, unreadTargets } = batching;
  if (whyNoComparison) return [`Static layers are unavailable: ${whyNoComparison}.`];
  const layers = staticLayers.filter(({ saved }) => saved > 0).length;
  return [
    ...(isStill ? ['Nothing changed between the inspected frames.'] : []),
    ...(layers > 0
      ? [`Caching ${counted(layers, 'static layer')} would leave ${counted(afterCaching!, 'draw')}`]
      : []),
    ...listed(unchangedTargets, ({ text }) => `Redrawn unchanged: ${text}`),
    ...listed(unreadTargets, ({ text }) => `Never read: ${text}`),
  ];
}

export function batchingSection(batching: ReportedBatching | null): string[] {
  if (!batching) return [];
  const { headline, basis, limits, passes, reasons, redundantCalls } = batching;
  const counts = reasons.map(({ label, draws }) => `${label.toLowerCase()} ${formatCount(draws)}`);
  const lines = [
    ...limits.map((text) => `Note: ${text}`),
    ...listed(batching.opportunities, (each) => opportunityLines(each)),
    ...listed(batching.unsafeReorders, (each) =>
      opportunityLines(each, 'May change the picture, and not counted: '),
    ),
    ...listed(batching.variants, ({ text }) => text),
    ...(counts.length > 0 ? [`Differences from the draw before: ${counts.join(', ')}`] : []),
    ...listed(weightiest(passes), passLine),
    ...repeatLines(batching),
    redundantSentence(redundantCalls),
  ];
  return [`Batching: ${headline} (${basis})`, ...lines.map((line) => `  ${line}`), ''];
}
