/** All that a comparison needs to know of one capture. */
import type { Hitch } from '../../analysis/hitch.ts';
import { isAfterLoading } from '../../analysis/loading.ts';
import { isSoftwareRendered } from '../../analysis/renderer.ts';
import {
  busiestDocument,
  canJudgeHitches,
  countPerFrame,
  type FrameCount,
  type FrameTimes,
  frameTimes,
} from '../../analysis/run/frames.ts';
import { pageLoads, playStartsAtMs, type Run, runOf } from '../../analysis/run/run.ts';
import { sum } from '../../analysis/statistics.ts';
import type { Thresholds } from '../../analysis/thresholds.ts';
import type { Capture } from '../../capture/capture.ts';
import type { RecordedDocument } from '../../capture/model.ts';
import { bareUrl } from '../../capture/url-details.ts';
import type { Finding } from '../../findings/finding.ts';
import { findingsFor } from '../../findings/findings.ts';
import { pipelineOutcomes } from '../../warmup/outcomes.ts';

export interface CaptureToCompare {
  name: string;
  capture: Capture;
  thresholds: Thresholds;
  /** All of its hitches, where they have been found already. */
  hitches?: readonly Hitch[];
}

export interface Side {
  name: string;
  run: Run;
  /** The one whose frames are timed. Undefined if nothing drew. */
  document: RecordedDocument | undefined;
  /** Earlier loads of a page that was loaded again. */
  skippedLoads: number;
  durationMs: number;
  playMs: number;
  /** It got past loading, so what happens in play can be counted. */
  hasLoaded: boolean;
  canJudgeHitches: boolean;
  isSoftwareRendered: boolean;
  times: FrameTimes;
  perFrame: Record<
    'draws' | 'draws2d' | 'primitives' | 'textureBinds' | 'uploadBytes' | 'syncCalls',
    FrameCount | null
  >;
  /** These two are after loading. A pipeline that a warm-up had ready doesn't count. */
  pipelinesBuilt: number;
  resizes: number;
  findings: Finding[];
}

export function addressOf({ url }: RecordedDocument): string {
  return bareUrl(url);
}

/** A panel's capture keeps what came before each reload, which is the code from before the change. */
function latestLoads({ documents }: Capture): { documents: RecordedDocument[]; skippedLoads: number } {
  const loads = pageLoads(documents).filter((load) => load.some(({ contexts }) => contexts.length > 0));
  const kept = loads.filter((_, index) => !loads[index + 1]?.[0]!.isReload);
  return { documents: kept.flat(), skippedLoads: loads.length - kept.length };
}

function spanMs({ frames }: RecordedDocument, fromMs: number): number {
  const last = frames.at(-1);
  return last ? Math.max(0, last.startMs + last.intervalMs - Math.max(fromMs, frames[0]!.startMs)) : 0;
}

function countPipelinesBuilt({ capture, thresholds, programs }: Run): number {
  const indexes = new Set(programs.filter(({ isPreexisting }) => !isPreexisting).map(({ index }) => index));
  return pipelineOutcomes(capture, thresholds).filter(
    (outcome) => outcome.isAfterLoading && outcome.status !== 'ready' && indexes.has(outcome.programIndex!),
  ).length;
}

export function readSide({ name, capture, thresholds, hitches }: CaptureToCompare): Side {
  const { documents, skippedLoads } = latestLoads(capture);
  const run = runOf(capture, thresholds, documents, hitches);
  const document = busiestDocument(run);
  /** The frames and workers of one page run side by side, and pages one after another. */
  const totalMs = (fromMs: (each: RecordedDocument) => number): number =>
    sum(pageLoads(documents), (load) =>
      load.reduce((most, each) => Math.max(most, spanMs(each, fromMs(each))), 0),
    );
  const playMs = totalMs((each) => playStartsAtMs(each, thresholds) ?? Infinity);
  return {
    name,
    run,
    document,
    skippedLoads,
    durationMs: totalMs(() => -Infinity),
    playMs,
    hasLoaded: playMs > 0,
    canJudgeHitches: documents.some((each) => canJudgeHitches(each, thresholds)),
    isSoftwareRendered: run.contexts.some(
      (context) => context.framesDrawn > 0 && isSoftwareRendered(context),
    ),
    times: document ? frameTimes(document, thresholds) : { intervalsMs: [], scriptMs: [], gpuMs: [] },
    perFrame: {
      draws: countPerFrame(run, 'draws'),
      draws2d: countPerFrame(run, 'draws', '2d'),
      primitives: countPerFrame(run, 'primitives'),
      textureBinds: countPerFrame(run, 'textureBinds'),
      uploadBytes: countPerFrame(run, 'uploadBytes'),
      syncCalls: countPerFrame(run, 'syncCalls'),
    },
    pipelinesBuilt: countPipelinesBuilt(run),
    resizes: documents
      .flatMap(({ resizes }) => resizes)
      .filter(({ context, atMs }) => isAfterLoading(context, atMs, thresholds)).length,
    findings: findingsFor(capture, run.contexts, run.hitches, thresholds),
  };
}
