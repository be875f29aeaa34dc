/** A recording taken as a whole, for budgets and comparisons. */
import type { Capture } from '../../capture/capture.ts';
import type { Context, Program, RecordedDocument } from '../../capture/model.ts';
import { HitchFinder, mergeHitches } from '../hitch-finder.ts';
import type { Hitch } from '../hitch.ts';
import { isAfterLoading, loadingEndsAtMs } from '../loading.ts';
import type { Thresholds } from '../thresholds.ts';

export interface Run {
  capture: Capture;
  thresholds: Thresholds;
  documents: readonly RecordedDocument[];
  /** Those of `documents`, Canvas 2D included. */
  contexts: readonly Context[];
  /** Those that were linked. */
  programs: readonly Program[];
  /** After loading, in order of time. */
  hitches: readonly Hitch[];
}

/** `known` are the capture's hitches, where someone has found them already. */
export function runOf(
  capture: Capture,
  thresholds: Thresholds,
  documents: readonly RecordedDocument[] = capture.documents,
  known: readonly Hitch[] = mergeHitches([], new HitchFinder(capture, thresholds).update()),
): Run {
  const contexts = documents.flatMap((document) => document.contexts);
  const indexes = new Set(contexts.map(({ index }) => index));
  return {
    capture,
    thresholds,
    documents,
    contexts,
    programs: contexts.flatMap(({ programs }) => programs).filter(({ links }) => links.length > 0),
    hitches: known.filter(
      ({ contextIndex, startMs }) =>
        indexes.has(contextIndex) && isAfterLoading(capture.contexts[contextIndex]!, startMs, thresholds),
    ),
  };
}

export function isWebGl({ api }: Context): boolean {
  return api !== '2d';
}

export function drawingContexts({ contexts }: Pick<Run, 'contexts'>): Context[] {
  return contexts.filter((context) => isWebGl(context) && context.totals.draws > 0);
}

/** When the first of its contexts had loaded; WebGL's, if any drew. Null if no frame followed that. */
export function playStartsAtMs(document: RecordedDocument, thresholds: Thresholds): number | null {
  const webGl = drawingContexts(document);
  const contexts = webGl.length > 0 ? webGl : document.contexts.filter(({ framesDrawn }) => framesDrawn > 0);
  const startMs = contexts.reduce((earliestMs, context) => {
    const wasRunning = isAfterLoading(context, -Infinity, thresholds);
    return Math.min(earliestMs, wasRunning ? -Infinity : (loadingEndsAtMs(context, thresholds) ?? Infinity));
  }, Infinity);
  return contexts.some(({ lastDrawnAtMs }) => lastDrawnAtMs! >= startMs) ? startMs : null;
}

/** The top pages, each with the frames and workers that began while it was showing. */
export function pageLoads(documents: readonly RecordedDocument[]): RecordedDocument[][] {
  const loads: RecordedDocument[][] = [];
  for (const document of documents.toSorted((a, b) => a.timeOriginMs - b.timeOriginMs)) {
    if (document.realm === 'page' || loads.length === 0) loads.push([]);
    loads.at(-1)!.push(document);
  }
  return loads;
}
