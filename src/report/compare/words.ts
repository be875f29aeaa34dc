/** A comparison in the words that the panel, the terminal, Markdown and HTML share. */
import { CAUSES } from '../../analysis/hitch.ts';
import { listDifferences } from '../../analysis/shaders/differences.ts';
import { counted, formatBytes, formatCount, formatMs } from '../../analysis/wording.ts';
import { isClear, NOT_LOADED } from './counts.ts';
import type {
  Change,
  ComparedCapture,
  ComparedFigure,
  ComparedFinding,
  ComparedProgram,
  Comparison,
} from './types.ts';

export const FIGURE_HEADINGS = ['Before', 'After', 'Difference', 'Verdict'] as const;

export const METHOD =
  'The noise in a time is a 99% interval, from how up to ten consecutive stretches of each recording vary. It is at least 10% and 0.5 ms, and much more on a software renderer. Hitches have changed when an exact test of their rate says so, or when the count behind their cause has at least halved or doubled with them.';

export const CHANGE_WORDS: Record<Change, string> = {
  better: 'better',
  worse: 'worse',
  same: 'same',
  noise: 'within the noise',
  uncertain: 'too few to tell',
  unavailable: 'unavailable',
};

export const STATUS_WORDS: Record<ComparedFinding['status'], string> = {
  new: 'New',
  fixed: 'Fixed',
  changed: 'Changed',
  unchecked: 'Not checked',
  unchanged: 'Still there',
};

const SECTIONS = [
  ['pacing', 'Pacing after loading'],
  ['hitches', 'Hitches after loading'],
  ['shaders', 'Shaders'],
  ['draws', 'Draws'],
  ['memory', 'GPU memory'],
] as const;
/** These say nothing where both captures have none. */
const OPTIONAL_IDS = new Set<string>([
  ...CAUSES,
  'longestHitchMs',
  'stalledMs',
  'achievableDraws',
  'usualDraws2d',
  'mostSyncCalls',
  'resizes',
  'mostUploadBytes',
]);
/** In the order in which the summary would name them. */
const HEADLINE_IDS = [
  'hitches',
  'stalledMs',
  'p50Ms',
  'p95Ms',
  'pipelinesBuilt',
  'usualDraws',
  'peakTextureBytes',
  'scriptMs',
  'gpuMs',
];
const MAX_HEADLINES = 3;
const MIN_HEADLINE_BYTES = 500_000;
const FORMATS = { ms: formatMs, count: formatCount, bytes: formatBytes };

export function sectionsOf(
  comparison: Comparison,
): { id: string; title: string; figures: ComparedFigure[] }[] {
  return SECTIONS.map(([id, title]) => ({
    id,
    title,
    figures: comparison[id].filter((figure) => figure.before || figure.after || !OPTIONAL_IDS.has(figure.id)),
  }));
}

export function valueText({ unit }: ComparedFigure, value: number | null): string {
  if (value === null) return '–';
  return value === 0 && unit === 'ms' ? '0 ms' : FORMATS[unit](value);
}

export function differenceText(figure: ComparedFigure): string {
  const { before, after } = figure;
  if (before === null || after === null) return '';
  const size = valueText(figure, Math.abs(after - before));
  return Number.parseFloat(size) === 0 ? '' : `${after < before ? '−' : '+'}${size}`;
}

/** What follows the verdict. Empty if there is nothing to add. */
export function groundsText({ noiseMs, note, change }: ComparedFigure): string {
  if (noiseMs === null) return note ?? '';
  return `${change === 'noise' ? '' : 'noise '}±${formatMs(noiseMs)}`;
}

export function figureCells(figure: ComparedFigure): string[] {
  const grounds = groundsText(figure);
  return [
    figure.label,
    valueText(figure, figure.before),
    valueText(figure, figure.after),
    differenceText(figure),
    `${CHANGE_WORDS[figure.change]}${grounds && ` (${grounds})`}`,
  ];
}

export function programAside({ count, late, differsBy }: ComparedProgram): string {
  const differences = listDifferences(differsBy.map((text) => ({ text })));
  return [
    count > 1 && `${formatCount(count)} of them`,
    late && 'late',
    differences && `differs by ${differences}`,
  ]
    .filter(Boolean)
    .join(', ');
}

export function captureText({ name, url, durationMs }: ComparedCapture): string {
  return `${name}, ${(durationMs / 1000).toFixed(1)} s${url ? ` of ${url}` : ''}`;
}

export function findingAside({ status, before, after, mayBeChance, note }: ComparedFinding): string {
  const was =
    status === 'changed' &&
    (before!.title === after!.title ? `was ${before!.severity}` : `was “${before!.title}”`);
  return [(after ?? before)!.severity, was, mayBeChance && 'may be chance', note].filter(Boolean).join('; ');
}

function isWeighty({ unit, before, after }: ComparedFigure): boolean {
  return unit !== 'bytes' || Math.abs(after! - before!) >= MIN_HEADLINE_BYTES;
}

export function summaryOf(comparison: Omit<Comparison, 'summary'>, caveat: string | undefined): string {
  const { pacing, findings, mismatches } = comparison;
  const figures = SECTIONS.flatMap(([id]) => comparison[id]);
  if (comparison.before.durationMs === 0 || comparison.after.durationMs === 0)
    return 'There is nothing to compare: one capture or both hold no drawing.';
  if (comparison.before.playMs > 0 !== comparison.after.playMs > 0)
    return `Little can be compared, as “${comparison.after.playMs > 0 ? 'before' : 'after'}” ${NOT_LOADED}. Record it for longer.`;
  const headlines = (change: Change, lead: string): string[] => {
    const changed = figures.filter((figure) => figure.change === change && isWeighty(figure));
    const leading = HEADLINE_IDS.flatMap((id) => changed.filter((figure) => figure.id === id));
    const phrases = (leading.length > 0 ? leading : changed)
      .slice(0, MAX_HEADLINES)
      .map(
        (figure) =>
          `${figure.label.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase())} ${valueText(figure, figure.before)} → ${valueText(figure, figure.after)}`,
      );
    return phrases.length > 0 ? [`${lead}: ${phrases.join(', ')}.`] : [];
  };
  const tally = (status: ComparedFinding['status']): string[] => {
    const { length } = findings.filter((finding) => finding.status === status && !finding.mayBeChance);
    return length > 0 ? [`${counted(length, 'finding is', 'findings are')} ${status}`] : [];
  };
  const tallies = [...tally('fixed'), ...tally('new')].join(', and ');
  const isNoise =
    pacing.some(({ change }) => change === 'noise') && !pacing.some(({ change }) => isClear(change));
  const [total] = comparison.hitches;
  return [
    ...headlines('better', 'Better'),
    ...headlines('worse', 'Worse'),
    !figures.some((figure) => isClear(figure.change) && isWeighty(figure)) &&
      'Nothing that matters is clearly better or worse.',
    isNoise && 'The differences in frame time are within the noise.',
    pacing.some(({ change }) => isClear(change)) && caveat,
    total?.change === 'uncertain' &&
      `Hitches went from ${total.before} to ${total.after}, which may be chance.`,
    tallies && `${tallies}.`,
    mismatches.length > 0 &&
      `The two were not recorded alike: see ${mismatches.map(({ label }) => `“${label}”`).join(', ')}.`,
  ]
    .filter(Boolean)
    .join(' ');
}
