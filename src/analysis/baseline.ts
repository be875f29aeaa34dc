import type { Frame } from '../capture/model.ts';
import { frameGpuMs, frameTotal } from './frame-length.ts';
import { median, sum } from './statistics.ts';

/** The counter that holds each cause's time in WebGL calls. */
export const CALL_COUNTERS = {
  compile: 'compileMs',
  upload: 'uploadMs',
  sync: 'syncMs',
  resize: 'resizeMs',
} as const;

export type Baseline = Record<
  | (typeof CALL_COUNTERS)[keyof typeof CALL_COUNTERS]
  | 'scriptMs'
  | 'gpuMs'
  | 'syncCalls'
  | 'primitives'
  | 'uploadBytes',
  number
>;

/** Time inside the WebGL calls that have a clock on them. */
export function timedCallsMs(frame: Frame): number {
  return sum(Object.values(CALL_COUNTERS), (counter) => frameTotal(frame, counter));
}

/** What a usual frame among these spends. Only what a hitch spends beyond it can be its cause. */
export function baselineOf(frames: readonly Frame[]): Baseline {
  const works = frames.map(({ work }) => work);
  const usual = (counter: Parameters<typeof frameTotal>[1]): number =>
    median(works.map((work) => sum(work, (each) => each[counter])));
  return {
    compileMs: usual('compileMs'),
    uploadMs: usual('uploadMs'),
    syncMs: usual('syncMs'),
    resizeMs: usual('resizeMs'),
    syncCalls: usual('syncCalls'),
    primitives: usual('primitives'),
    uploadBytes: usual('uploadBytes'),
    scriptMs: median(frames.map(({ scriptMs }) => scriptMs)),
    gpuMs: median(frames.flatMap((frame) => frameGpuMs(frame) ?? [])),
  };
}
