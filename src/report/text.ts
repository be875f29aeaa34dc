import { ONE_PERCENT_LOW_DEFINITION, type Pacing } from '../analysis/pacing.ts';
import { rankGroups } from '../analysis/statistics.ts';
import { CAUSE_LABELS, counted, formatCount, formatMs } from '../analysis/wording.ts';
import { batchingSection } from './batching-text.ts';
import { checklistTally, STATUS_LABELS } from './checklist.ts';
import { deviceSection } from './device.ts';
import { overrideLines } from './override.ts';
import type { Report, ReportedContext, ReportedFinding, ReportedHitch } from './report-types.ts';
import { escapeControls } from './terminal.ts';
import { textureLines } from './textures.ts';
import { warmupSection } from './warmup-text.ts';

/** The longest are listed; the JSON has them all. */
const MAX_HITCHES_LISTED = 20;

function indented(lines: readonly string[]): string[] {
  return lines.map((line) => `  ${line}`);
}

export function pacingLines(pacing: Pacing | null): string[] {
  if (!pacing) return ['Pacing is unavailable: no loop ran.'];
  const percentiles = {
    p50: pacing.p50Ms,
    p90: pacing.p90Ms,
    p95: pacing.p95Ms,
    p99: pacing.p99Ms,
    worst: pacing.worstMs,
  };
  return [
    `${counted(pacing.frames, 'frame')} in ${(pacing.durationMs / 1000).toFixed(1)} s: ` +
      Object.entries(percentiles)
        .map(([name, timeMs]) => `${name} ${formatMs(timeMs)}`)
        .join(', '),
    `1% low ${pacing.onePercentLowFps.toFixed(1)} fps (${ONE_PERCENT_LOW_DEFINITION}), ` +
      `${counted(pacing.missedRefreshes, 'missed refresh', 'missed refreshes')} at an inferred ${pacing.refreshHz} Hz, ` +
      `${pacing.hitchesPerMinute.toFixed(1)} hitches a minute`,
  ];
}

function contextLine({ api, label, draws, textureBinds, links }: ReportedContext): string {
  if (api === '2d') return `${label}: ${counted(draws, 'draw')}`;
  return `${label}: ${counted(draws, 'draw')}, ${counted(textureBinds, 'texture bind')}, ${counted(links, 'link')}`;
}

function documentLines(report: Report): string[] {
  return report.documents.flatMap(({ url, pacing, override }, index) => {
    const contexts = report.contexts.filter(({ documentIndex }) => documentIndex === index);
    // The main context comes first. Canvases outside the document draw in no frame, and come last.
    const rank = (context: ReportedContext): number =>
      context === report.contexts[report.mainContextIndex ?? -1] ? -1 : Number(context.framesDrawn === 0);
    const drawing = contexts.filter(({ draws }) => draws > 0).sort((a, b) => rank(a) - rank(b));
    const overridden = overrideLines(override);
    if (contexts.length === 0 && overridden.length === 0) return [];
    const idleCount = contexts.length - drawing.length;
    const framed = drawing.filter(({ framesDrawn }) => framesDrawn > 0);
    const limits = new Set(
      (framed.length > 0 ? framed : contexts).flatMap((context) =>
        context.limits.map(({ text }) => `Note: ${text}`),
      ),
    );
    const idle = idleCount > 0 ? [`${counted(idleCount, 'context')} never drew`] : [];
    return [
      url,
      ...indented([...overridden, ...drawing.map(contextLine), ...idle, ...pacingLines(pacing), ...limits]),
      '',
    ];
  });
}

function hitchLines(hitch: ReportedHitch): string[] {
  const causes = rankGroups(
    hitch.shares,
    ({ cause }) => cause,
    ({ ms }) => ms,
  );
  const split = causes
    .map(({ key, total }) => `${CAUSE_LABELS[key].toLowerCase()} ${formatMs(total)}`)
    .join(' + ');
  const facts = [
    `at ${(hitch.startMs / 1000).toFixed(1)} s`,
    causes.length > 1 ? split : CAUSE_LABELS[hitch.cause].toLowerCase(),
    hitch.basis,
    hitch.isRepeated ? 'repeated' : 'first time',
    ...(hitch.context.mark === null ? [] : [`after the mark “${hitch.context.mark}”`]),
  ];
  return [hitch.sentence, `  ${facts.join(', ')}`];
}

function hitchSection({ hitches }: Report): string[] {
  const inPlay = hitches.filter(({ isDuringLoading }) => !isDuringLoading);
  const whileLoading = hitches.filter(({ isDuringLoading }) => isDuringLoading);
  const list = (title: string, all: ReportedHitch[], limit: number): string[] => {
    const longest = new Set(all.toSorted((a, b) => b.durationMs - a.durationMs).slice(0, limit));
    const more =
      all.length > limit
        ? [`… and ${formatCount(all.length - limit)} shorter; --format json lists them all`]
        : [];
    return [
      `${title}: ${formatCount(all.length)}`,
      ...indented([...all.filter((hitch) => longest.has(hitch)).flatMap(hitchLines), ...more]),
      '',
    ];
  };
  return [
    ...list('Hitches after loading', inPlay, MAX_HITCHES_LISTED),
    ...(whileLoading.length > 0 ? list('Hitches while loading', whileLoading, MAX_HITCHES_LISTED / 4) : []),
  ];
}

function findingLines(finding: ReportedFinding, rank: number, place: string): string[] {
  return [
    `${rank}. ${finding.title}${place} (${finding.severity}, ${finding.basis})`,
    ...indented([
      finding.detail,
      ...finding.evidence.map(({ text, callSite }) => `- ${text}${callSite ? ` at ${callSite.label}` : ''}`),
      `Saving: ${finding.saving}`,
      `Fix: ${finding.fix}`,
    ]),
  ];
}

function findingSection({ findings, contexts }: Report): string[] {
  const isPlaceNeeded = contexts.filter(({ framesDrawn }) => framesDrawn > 0).length > 1;
  const lines = findings.flatMap((finding, index) =>
    findingLines(finding, index + 1, isPlaceNeeded ? `, in ${contexts[finding.contextIndex]?.label}` : ''),
  );
  return [`Findings: ${findings.length}`, ...indented(lines)];
}

function checklistSection({ checklist }: Report): string[] {
  const lines = checklist.flatMap(({ status, title, evidence }) => [
    `${STATUS_LABELS[status]}: ${title}`,
    `  ${evidence}`,
  ]);
  return ['', `Release checklist: ${checklistTally(checklist)}`, ...indented(lines)];
}

export function pageNotes({ documents }: Report): string[] {
  return [...new Set(documents.flatMap(({ limits }) => limits.map(({ text }) => text)))];
}

export function reportAsText(report: Report): string {
  const notes = pageNotes(report).map((text) => `Note: ${text}`);
  const lines =
    report.contexts.length > 0
      ? [
          report.title,
          report.summary,
          ...notes,
          '',
          ...documentLines(report),
          ...deviceSection(report.device),
          ...warmupSection(report.warmup),
          ...hitchSection(report),
          ...batchingSection(report.batching),
          ...textureLines(report.textures),
          ...findingSection(report),
          ...checklistSection(report),
        ]
      : [
          ...overrideLines(report.documents[0]?.override ?? null),
          ...deviceSection(report.device),
          `No WebGL context was recorded${report.documents[0] ? ` on ${report.documents[0].url}` : ''}.`,
          ...notes,
        ];
  return `${lines.map(escapeControls).join('\n')}\n`;
}
