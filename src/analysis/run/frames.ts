/** What a run's frames held after loading. */
import type { RecordedDocument, Work } from '../../capture/model.ts';
import type { Counters } from '../../capture/tables.ts';
import { frameGpuMs, frameLengthMs, isPaced } from '../frame-length.ts';
import { largest, sum } from '../statistics.ts';
import { MIN_MEDIAN_FRAMES, type Thresholds } from '../thresholds.ts';
import { isWebGl, playStartsAtMs, type Run } from './run.ts';

export interface FrameCount {
  /** Of the frames that have any; the lower of the two middle ones. */
  usual: number;
  least: number;
  most: number;
  /** The first that reached `most`. */
  peak: { document: RecordedDocument; number: number; startMs: number; work: Work[] };
  frames: number;
  framesOver(limit: number): number;
}

/**
 * One counter of every frame that has a draw of the wanted kind, after loading. Where a document never got
 * past loading, as one that draws on demand may not, all its frames count. Null if there are none.
 */
export function countPerFrame(
  { documents, thresholds }: Run,
  counter: keyof Counters,
  api: 'webgl' | '2d' = 'webgl',
): FrameCount | null {
  const isWanted = ({ context }: Work): boolean => isWebGl(context) === (api === 'webgl');
  const framesByCount = new Map<number, number>();
  let peak: FrameCount['peak'] | undefined;
  let most = -1;
  for (const document of documents) {
    const fromMs = playStartsAtMs(document, thresholds) ?? -Infinity;
    for (const { number, startMs, work } of document.frames) {
      if (startMs < fromMs) continue;
      const count = sum(work, (each) => (isWanted(each) ? each[counter] : 0));
      if (count === 0 && !work.some((each) => isWanted(each) && each.draws > 0)) continue;
      framesByCount.set(count, (framesByCount.get(count) ?? 0) + 1);
      if (count > most) [most, peak] = [count, { document, number, startMs, work: work.filter(isWanted) }];
    }
  }
  if (!peak) return null;
  const counts = [...framesByCount].sort(([a], [b]) => a - b);
  const framesOver = (limit: number): number => sum(counts, ([count, each]) => (count > limit ? each : 0));
  const frames = framesOver(-1);
  let seen = 0;
  return {
    usual: counts.find(([, each]) => (seen += each) >= frames / 2)![0],
    least: counts[0]![0],
    most,
    peak,
    frames,
    framesOver,
  };
}

/** In order of time. */
export interface FrameTimes {
  intervalsMs: number[];
  scriptMs: number[];
  /** Only of the frames that the GPU timed. */
  gpuMs: number[];
}

/** Of the frames after loading in which a loop was running. */
export function frameTimes(document: RecordedDocument, thresholds: Thresholds): FrameTimes {
  const times: FrameTimes = { intervalsMs: [], scriptMs: [], gpuMs: [] };
  const fromMs = playStartsAtMs(document, thresholds) ?? Infinity;
  const { frames } = document;
  for (let index = 0; index < frames.length; index++) {
    const frame = frames[index]!;
    if (frame.startMs < fromMs || !isPaced(frames, index)) continue;
    times.intervalsMs.push(frame.intervalMs);
    if (frame.work.length === 0) continue;
    times.scriptMs.push(frame.scriptMs);
    const gpuMs = frameGpuMs(frame);
    if (gpuMs !== null) times.gpuMs.push(gpuMs);
  }
  return times;
}

/** Hitches are found only once there are enough frames to take a median of, and count only after loading. */
export function canJudgeHitches(document: RecordedDocument, thresholds: Thresholds): boolean {
  if (playStartsAtMs(document, thresholds) === null) return false;
  let judged = 0;
  for (let index = 0; index < document.frames.length && judged < MIN_MEDIAN_FRAMES; index++)
    if (frameLengthMs(document, index) !== null) judged++;
  return judged === MIN_MEDIAN_FRAMES;
}

/** That of the context with most draws: a WebGL one, if any drew. */
export function busiestDocument({ contexts }: Run): RecordedDocument | undefined {
  const drawing = contexts.filter(({ framesDrawn }) => framesDrawn > 0);
  const webGl = drawing.filter(isWebGl);
  return largest(webGl.length > 0 ? webGl : drawing, ({ totals }) => totals.draws)?.document;
}
