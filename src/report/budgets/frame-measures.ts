import { hitchSentence } from '../../analysis/explain.ts';
import type { Hitch } from '../../analysis/hitch.ts';
import { canJudgeHitches, countPerFrame, frameTimes } from '../../analysis/run/frames.ts';
import { drawingContexts, playStartsAtMs, type Run } from '../../analysis/run/run.ts';
import { statisticOf } from '../../analysis/run/noise.ts';
import { largest, median } from '../../analysis/statistics.ts';
import { MIN_MEDIAN_FRAMES } from '../../analysis/thresholds.ts';
import { contextLabel, counted, formatCount, formatMs } from '../../analysis/wording.ts';
import type { RecordedDocument } from '../../capture/model.ts';
import { lastBefore } from '../../capture/timeline.ts';
import { reportBatching } from '../batching.ts';
import { atSeconds, firstFew, inPlay, type Measure } from './measure.ts';

/** With fewer, the 95th percentile is just the worst frame. */
const MIN_PERCENTILE_FRAMES = 20;

function drawingDocuments(run: Run): RecordedDocument[] {
  return [...new Set(drawingContexts(run).map(({ document }) => document))];
}

function batchingAdvice({ capture }: Run): string[] {
  const batching = reportBatching(capture);
  if (!batching) return ['Record with --inspect to learn which draws could be joined'];
  return [
    batching.headline,
    ...firstFew(batching.opportunities, ({ title, saved }) => `${title} to save ${formatCount(saved)}`),
  ];
}

export const drawsPerFrame: Measure = {
  read(run) {
    const draws = countPerFrame(run, 'draws');
    if (!draws) return { value: null };
    const { document, number, startMs, work } = draws.peak;
    const mark = lastBefore(document.marks, startMs);
    const shares = work.filter((each) => each.draws > 0).sort((a, b) => b.draws - a.draws);
    return {
      value: draws.most,
      blame: (limit) => [
        `${formatCount(draws.framesOver(limit))} of ${counted(draws.frames, 'frame')} went over; the usual one has ${counted(draws.usual, 'draw')}`,
        `The busiest is frame ${formatCount(number)}, ${atSeconds(startMs)}${mark ? `, after the mark “${mark.name}”` : ''}`,
        ...firstFew(shares, (each) => `${counted(each.draws, 'draw')} in ${contextLabel(each.context)}`),
        ...batchingAdvice(run),
      ],
      note:
        playStartsAtMs(document, run.thresholds) === null
          ? 'The page never got past loading, so drawsPerFrame covers its loading frames.'
          : undefined,
    };
  },
};

function hitchMeasure(counts: (hitch: Hitch) => boolean): Measure {
  return {
    isTimed: true,
    read: inPlay((run) => {
      if (!drawingDocuments(run).some((document) => canJudgeHitches(document, run.thresholds))) {
        return {
          value: null,
          doubt: `Hitches are judged once there are ${MIN_MEDIAN_FRAMES} frames to compare. Record for longer, with the page in sight.`,
        };
      }
      const hitches = run.hitches.filter(counts).sort((a, b) => b.durationMs - a.durationMs);
      return {
        value: hitches.length,
        blame: () => firstFew(hitches, (hitch) => hitchSentence(run.capture, hitch)),
      };
    }),
  };
}

export const hitches = hitchMeasure(() => true);
export const compileHitches = hitchMeasure(({ cause }) => cause === 'compile');

export const p95FrameMs: Measure = {
  isTimed: true,
  read: inPlay((run) => {
    const loops = drawingDocuments(run)
      .map((document) => frameTimes(document, run.thresholds))
      .filter(({ intervalsMs }) => intervalsMs.length >= MIN_PERCENTILE_FRAMES)
      .map((times) => ({ ...times, p95Ms: statisticOf(times.intervalsMs, 0.95) }));
    const slowest = largest(loops, ({ p95Ms }) => p95Ms);
    if (!slowest) {
      return {
        value: null,
        doubt: `No loop ran for ${MIN_PERCENTILE_FRAMES} frames after loading. Record for longer, with the page animating; for a page that draws on demand, limit hitches instead.`,
      };
    }
    const { intervalsMs, scriptMs, gpuMs, p95Ms } = slowest;
    // To the clock's step, or an interval of 16.700001 would break a limit of 16.7.
    const rounded = (timeMs: number): number => Math.round(timeMs * 10) / 10;
    const spread = (timesMs: number[]): string =>
      timesMs.length === 0
        ? 'unavailable'
        : `usually ${formatMs(median(timesMs))}, p95 ${formatMs(statisticOf(timesMs, 0.95))}`;
    return {
      value: rounded(p95Ms),
      blame: (limit) => [
        `${formatCount(intervalsMs.filter((timeMs) => rounded(timeMs) > limit).length)} of ${counted(intervalsMs.length, 'frame')} took longer; the usual one takes ${formatMs(median(intervalsMs))}`,
        `Script time a frame: ${spread(scriptMs)}`,
        `GPU time a frame: ${spread(gpuMs)}`,
      ],
    };
  }),
};
