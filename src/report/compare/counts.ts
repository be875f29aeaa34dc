/** The figures that don't depend on the machine's speed. */
import { latestBatching } from '../../analysis/batching/batching.ts';
import { isLate } from '../../analysis/loading.ts';
import { imageBytes, peakMemory } from '../../analysis/run/peak-memory.ts';
import { isWebGl } from '../../analysis/run/run.ts';
import { largest } from '../../analysis/statistics.ts';
import type { Side } from './side.ts';
import type { Change, ComparedFigure } from './types.ts';

/** A figure, or why there is none: words that follow the capture's name. */
export type Reading = number | string;

export const NOT_LOADED = 'never got past loading';
const NO_WEBGL = 'has no WebGL draws';

export function isClear(change: Change): boolean {
  return change === 'better' || change === 'worse';
}

function changeOf(before: number, after: number): Change {
  if (before === after) return 'same';
  return after < before ? 'better' : 'worse';
}

/** Lower is better in every figure. */
export function figureOf(
  [id, label, unit]: readonly [id: string, label: string, unit: ComparedFigure['unit']],
  before: Reading,
  after: Reading,
): ComparedFigure {
  const value = (reading: Reading): number | null => (typeof reading === 'number' ? reading : null);
  const figure = { id, label, unit, before: value(before), after: value(after), noiseMs: null };
  if (typeof before === 'number' && typeof after === 'number')
    return { ...figure, change: changeOf(before, after), note: null };
  const reasons =
    before === after
      ? [`each ${before}`]
      : Object.entries({ before, after }).flatMap(([side, why]) =>
          value(why) === null ? `“${side}” ${why}` : [],
        );
  return { ...figure, change: 'unavailable', note: reasons.join('; ') };
}

type Count = readonly [
  id: string,
  label: string,
  unit: ComparedFigure['unit'],
  read: (side: Side) => Reading,
  /** How far it ranges from frame to frame. */
  spread?: (side: Side) => number,
];

/** Culling and particles make a frame's counts wander, so two runs of one route differ by up to this share. */
export const WANDER_SHARE = 0.1;

function perFrame(
  counter: keyof Side['perFrame'],
  pick: 'usual' | 'most',
  none: Reading = NO_WEBGL,
): [Count[3], Count[4]] {
  return [
    (side) => side.perFrame[counter]?.[pick] ?? none,
    (side) => (side.perFrame[counter]?.most ?? 0) - (side.perFrame[counter]?.least ?? 0),
  ];
}

const inWebGl =
  (read: (side: Side) => Reading) =>
  (side: Side): Reading =>
    side.run.contexts.some(isWebGl) ? read(side) : 'has no WebGL context';
const inPlay = (read: (side: Side) => number): Count[3] =>
  inWebGl((side) => (side.hasLoaded ? read(side) : NOT_LOADED));

function achievableDraws({ run }: Side): Reading {
  const batchings = run.contexts.flatMap((context) => latestBatching(context) ?? []);
  return largest(batchings, ({ draws }) => draws.length)?.achievable ?? 'has no inspection';
}

const COUNTS: Record<'shaders' | 'draws' | 'memory', Count[]> = {
  shaders: [
    ['programs', 'Programs', 'count', inWebGl(({ run }) => run.programs.length)],
    [
      'latePrograms',
      'Late programs',
      'count',
      inPlay(({ run }) => run.programs.filter((program) => isLate(program, run.thresholds)).length),
    ],
    ['pipelinesBuilt', 'Pipelines built during play', 'count', inPlay((side) => side.pipelinesBuilt)],
  ],
  draws: [
    ['usualDraws', 'Draws in a usual frame', 'count', ...perFrame('draws', 'usual')],
    ['mostDraws', 'Most draws in a frame', 'count', ...perFrame('draws', 'most')],
    ['achievableDraws', 'Fewest draws achievable', 'count', achievableDraws],
    ['usualDraws2d', 'Canvas 2D draws in a usual frame', 'count', ...perFrame('draws2d', 'usual', 0)],
    ['usualPrimitives', 'Primitives in a usual frame', 'count', ...perFrame('primitives', 'usual')],
    ['usualTextureBinds', 'Texture binds in a usual frame', 'count', ...perFrame('textureBinds', 'usual')],
    ['mostSyncCalls', 'Most waits for the GPU in a frame', 'count', ...perFrame('syncCalls', 'most')],
    ['resizes', 'Canvas resizes during play', 'count', inPlay((side) => side.resizes)],
  ],
  memory: [
    [
      'peakTextureBytes',
      'Textures and targets at their peak',
      'bytes',
      inWebGl(({ run }) => peakMemory(run, imageBytes).bytes),
    ],
    [
      'peakBufferBytes',
      'Buffers at their peak',
      'bytes',
      inWebGl(({ run }) => peakMemory(run, (sample) => sample.bufferBytes).bytes),
    ],
    ['mostUploadBytes', 'Most uploaded in a frame', 'bytes', ...perFrame('uploadBytes', 'most')],
  ],
};

function compareCount([id, label, unit, read, spread]: Count, before: Side, after: Side): ComparedFigure {
  const figure = figureOf([id, label, unit], read(before), read(after));
  if (!isClear(figure.change)) return figure;
  // A page that stopped while loading has less of everything.
  if (before.hasLoaded !== after.hasLoaded)
    return {
      ...figure,
      change: 'uncertain',
      note: `“${before.hasLoaded ? 'after' : 'before'}” ${NOT_LOADED}`,
    };
  if (!spread) return figure;
  const allowance = Math.min(
    Math.max(spread(before), spread(after)),
    WANDER_SHARE * Math.max(figure.before!, figure.after!),
  );
  if (Math.abs(figure.after! - figure.before!) > allowance) return figure;
  return { ...figure, change: 'noise', note: 'it varies as much between frames' };
}

export function compareCounts(before: Side, after: Side): Record<keyof typeof COUNTS, ComparedFigure[]> {
  const figures = (counts: Count[]): ComparedFigure[] =>
    counts.map((count) => compareCount(count, before, after));
  return { shaders: figures(COUNTS.shaders), draws: figures(COUNTS.draws), memory: figures(COUNTS.memory) };
}
