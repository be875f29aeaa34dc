/** The figures that depend on the machine's speed, each set against its noise. */
import { CAUSES, type Cause, type Hitch } from '../../analysis/hitch.ts';
import type { FrameTimes } from '../../analysis/run/frames.ts';
import {
  MIN_TESTED_FRAMES,
  NOISE_FLOORS,
  noiseMarginMs,
  statisticOf,
  rateChange,
  type Statistic,
} from '../../analysis/run/noise.ts';
import { largest, sum } from '../../analysis/statistics.ts';
import { CAUSE_LABELS } from '../../analysis/wording.ts';
import { figureOf, isClear, NOT_LOADED, type Reading } from './counts.ts';
import type { Side } from './side.ts';
import type { ComparedFigure } from './types.ts';

const TIMES: readonly [id: string, label: string, series: keyof FrameTimes, statistic: Statistic][] = [
  ['meanMs', 'Mean frame', 'intervalsMs', 'mean'],
  ['p50Ms', 'Usual frame (p50)', 'intervalsMs', 0.5],
  ['p95Ms', 'Slow frame (p95)', 'intervalsMs', 0.95],
  ['p99Ms', 'Very slow frame (p99)', 'intervalsMs', 0.99],
  ['scriptMs', 'Script in a usual frame', 'scriptMs', 0.5],
  ['gpuMs', 'GPU time in a usual frame', 'gpuMs', 0.5],
];

/** The count that makes each kind of hitch. Where it moves with the hitches, they did not move by chance. */
const WITNESSES: Partial<Record<Cause, string>> = {
  compile: 'pipelinesBuilt',
  upload: 'mostUploadBytes',
  sync: 'mostSyncCalls',
  resize: 'resizes',
};
/** A count that has not at least halved or doubled is too weak a witness. */
const WITNESS_RATIO = 2;

function readTime({ hasLoaded, times }: Side, series: keyof FrameTimes, statistic: Statistic): Reading {
  if (!hasLoaded) return NOT_LOADED;
  if (times.intervalsMs.length === 0) return 'ran no loop';
  return times[series].length > 0 ? statisticOf(times[series], statistic) : 'has no such time';
}

function compareTimes(before: Side, after: Side, floorShare: number): ComparedFigure[] {
  return TIMES.map(([id, label, series, statistic]) => {
    const figure = figureOf(
      [id, label, 'ms'],
      readTime(before, series, statistic),
      readTime(after, series, statistic),
    );
    if (figure.change === 'unavailable') return figure;
    const noiseMs = noiseMarginMs(before.times[series], after.times[series], statistic, floorShare);
    if (noiseMs === null)
      return { ...figure, change: 'uncertain', note: `it takes ${MIN_TESTED_FRAMES} frames after loading` };
    const isNoise = Math.abs(figure.after! - figure.before!) <= noiseMs;
    return { ...figure, noiseMs, change: isNoise ? 'noise' : figure.change };
  });
}

/** `isSameWork`: the two gave the GPU the same to do, as far as counts and shaders can tell. */
export function comparePacing(before: Side, after: Side, isSameWork: boolean): ComparedFigure[] {
  if (!before.isSoftwareRendered && !after.isSoftwareRendered)
    return compareTimes(before, after, NOISE_FLOORS.gpu);
  const figures = compareTimes(before, after, NOISE_FLOORS.software);
  const script = figures.find(({ id }) => id === 'scriptMs')!;
  if (!isSameWork || isClear(script.change)) return figures;
  return compareTimes(before, after, NOISE_FLOORS.softwareWithSameWork).map((figure) =>
    figure.id === script.id ? script : figure,
  );
}

function readHitches(side: Side, read: (hitches: readonly Hitch[]) => number): Reading {
  if (side.canJudgeHitches) return read(side.run.hitches);
  return side.hasLoaded ? 'has too few frames to find hitches in' : NOT_LOADED;
}

function countHitches(
  id: string,
  label: string,
  counts: (hitch: Hitch) => boolean,
  sides: Side[],
): ComparedFigure {
  const [before, after] = sides.map((side) => readHitches(side, (all) => all.filter(counts).length));
  const figure = figureOf([id, label, 'count'], before!, after!);
  if (figure.change === 'unavailable') return figure;
  const [first, second] = sides.map(({ run, playMs }) => ({
    events: run.hitches.filter(counts),
    durationMs: playMs,
  }));
  const direction = rateChange(first!, second!);
  // A longer recording of the same hitches has a lower rate, and is no better.
  if (direction !== 0 && direction === Math.sign(figure.after! - figure.before!))
    return { ...figure, note: 'by their rate' };
  return { ...figure, change: figure.change === 'same' ? 'same' : 'uncertain' };
}

function withWitness(figure: ComparedFigure, witness: ComparedFigure | undefined): ComparedFigure {
  if (figure.change !== 'uncertain' || !witness || !isClear(witness.change)) return figure;
  const hasFallen = figure.after! < figure.before!;
  const [low, high] = hasFallen ? [witness.after!, witness.before!] : [witness.before!, witness.after!];
  if (high < WITNESS_RATIO * low) return figure;
  return { ...figure, change: witness.change, note: `“${witness.label}” ${hasFallen ? 'fell' : 'rose'} too` };
}

/** A total is as sure as the causes that make up most of its change. */
function withCauses(
  figure: ComparedFigure,
  causes: readonly ComparedFigure[],
  valueOf: (hitches: readonly Hitch[]) => number,
  [before, after]: Side[],
): ComparedFigure {
  if (figure.change !== 'uncertain') return figure;
  const difference = figure.after! - figure.before!;
  const change = difference < 0 ? 'better' : 'worse';
  const sure = causes.filter((cause) => cause.change === change);
  const partOf = ({ run }: Side): number =>
    valueOf(run.hitches.filter(({ cause }) => sure.some(({ id }) => id === cause)));
  if ((partOf(after!) - partOf(before!)) / difference <= 0.5) return figure;
  return {
    ...figure,
    change,
    note: `from ${sure.map(({ label }) => label.toLowerCase()).join(' and ')} hitches`,
  };
}

export function compareHitches(
  before: Side,
  after: Side,
  counts: readonly ComparedFigure[],
): ComparedFigure[] {
  const sides = [before, after];
  const causes = CAUSES.map((cause) =>
    withWitness(
      countHitches(cause, CAUSE_LABELS[cause], (hitch) => hitch.cause === cause, sides),
      counts.find(({ id }) => id === WITNESSES[cause]),
    ),
  );
  const time = (
    id: string,
    label: string,
    valueOf: (hitches: readonly Hitch[]) => number,
  ): ComparedFigure => {
    const figure = figureOf([id, label, 'ms'], readHitches(before, valueOf), readHitches(after, valueOf));
    return isClear(figure.change)
      ? withCauses({ ...figure, change: 'uncertain' }, causes, valueOf, sides)
      : figure;
  };
  return [
    withCauses(
      countHitches('hitches', 'All hitches', () => true, sides),
      causes,
      ({ length }) => length,
      sides,
    ),
    ...causes,
    time(
      'longestHitchMs',
      'Longest hitch',
      (all) => largest(all, ({ durationMs }) => durationMs)?.durationMs ?? 0,
    ),
    time('stalledMs', 'Time lost to hitches', (all) =>
      sum(all, ({ durationMs, usualMs }) => durationMs - usualMs),
    ),
  ];
}
