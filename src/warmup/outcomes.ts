/** What a warm-up script did in a capture, from the notes that it gave the recorder. */
import { isAfterLoading } from '../analysis/loading.ts';
import { programName } from '../analysis/program-names.ts';
import { largest, sum } from '../analysis/statistics.ts';
import type { Thresholds } from '../analysis/thresholds.ts';
import type { Capture } from '../capture/capture.ts';
import type { RecordedDocument, RecordedWarmupNote } from '../capture/model.ts';
import { OVERRUN_MS } from './facts.ts';
import { linkOf, pipelineId } from './identity.ts';

/**
 * - `ready`: warmed for that very program before the page drew it
 * - `too late`: listed, but the page drew it first, or warming it failed
 * - `missed`: drawn, but not listed
 * - `never drawn`: listed, but this route didn't draw it
 */
export const PIPELINE_STATUSES = ['ready', 'too late', 'missed', 'never drawn'] as const;

export interface PipelineOutcome {
  id: string;
  name: string;
  status: (typeof PIPELINE_STATUSES)[number];
  hasFailed: boolean;
  /** In `capture.programs`. Null, like the next two, for one that was never drawn. */
  programIndex: number | null;
  firstDrawnAtMs: number | null;
  isAfterLoading: boolean | null;
}

export interface WarmingSummary {
  /** Why the script didn't use its list, or null. */
  rejection: string | null;
  /** Why it didn't use the list's timings, or null. */
  timingsRejection: string | null;
  contextsWarmed: number;
  /** The frames in which it had work left, end to end, and its own script time within them. */
  frames: number;
  elapsedMs: number;
  scriptMs: number;
  worstFrameMs: number | null;
  /** Those over the hitch threshold, whether or not the page had loaded. */
  longFrames: number;
  /** Pipelines that were being linked or drawn in a frame over 20 ms, worst first. */
  overran: { id: string; name: string; frameMs: number }[];
}

function notesOf(
  capture: Pick<Capture, 'documents'>,
  step: RecordedWarmupNote['step'],
): RecordedWarmupNote[] {
  return capture.documents.flatMap(({ warmupNotes }) => warmupNotes.filter((note) => note.step === step));
}

function listedNames(capture: Pick<Capture, 'documents'>): Map<string, string> {
  return new Map(notesOf(capture, 'listed').map(({ key, text }) => [key, text]));
}

/** A program's name for each pipeline that the script worked on and the page has not drawn. */
export function warmedButUndrawn(document: RecordedDocument): string[] {
  const load = { documents: [document] };
  const ids = new Set(notesOf(load, 'frame').flatMap(({ text }) => text.split(' ')));
  if (ids.size === 0) return [];
  for (const { key } of notesOf(load, 'failed')) ids.delete(key);
  for (const pipeline of document.pipelines) {
    const link = linkOf(pipeline);
    if (link) ids.delete(pipelineId(link, pipeline));
  }
  const names = listedNames(load);
  return [...ids].flatMap((id) => names.get(id) ?? []);
}

export function warmingSummary(capture: Capture, { hitchMs }: Thresholds): WarmingSummary {
  const names = listedNames(capture);
  const starts = notesOf(capture, 'started');
  const frames = notesOf(capture, 'frame');
  const overran = new Map<string, number>();
  for (const { text, durationMs } of frames.toSorted((a, b) => b.durationMs - a.durationMs)) {
    for (const id of text.split(' '))
      if (durationMs > OVERRUN_MS && names.has(id) && !overran.has(id)) overran.set(id, durationMs);
  }
  return {
    rejection: notesOf(capture, 'rejected')[0]?.text ?? null,
    timingsRejection: starts.some(({ text }) => text) ? 'the GPU or driver differs or is unknown' : null,
    contextsWarmed: starts.length,
    frames: frames.length,
    elapsedMs: sum(frames, ({ durationMs }) => durationMs),
    scriptMs: sum(notesOf(capture, 'slice'), ({ durationMs }) => durationMs),
    worstFrameMs: largest(frames, ({ durationMs }) => durationMs)?.durationMs ?? null,
    longFrames: frames.filter(({ durationMs }) => durationMs > hitchMs).length,
    overran: [...overran].map(([id, frameMs]) => ({ id, name: names.get(id)!, frameMs })),
  };
}

/** Every pipeline that the page drew, in order of first use, and then the listed ones that it didn't. */
export function pipelineOutcomes(capture: Capture, thresholds: Thresholds): PipelineOutcome[] {
  const names = listedNames(capture);
  const failedIds = new Set(notesOf(capture, 'failed').map(({ key }) => key));
  const readyTimesMs = new Map<string, number[]>();
  for (const { key, program, atMs } of notesOf(capture, 'ready')) {
    const subject = `${program?.index} ${key}`;
    readyTimesMs.set(subject, [...(readyTimesMs.get(subject) ?? []), atMs]);
  }
  const drawn = capture.documents
    .flatMap(({ pipelines }) => pipelines)
    .flatMap((pipeline): PipelineOutcome[] => {
      const { program, atMs } = pipeline;
      const link = linkOf(pipeline);
      if (!link) return [];
      const id = pipelineId(link, pipeline);
      const isReady = readyTimesMs
        .get(`${program.index} ${id}`)
        ?.some((readyAtMs) => readyAtMs >= link.atMs && readyAtMs <= atMs);
      return [
        {
          id,
          name: programName(program),
          status: isReady ? 'ready' : names.has(id) ? 'too late' : 'missed',
          hasFailed: failedIds.has(id),
          programIndex: program.index,
          firstDrawnAtMs: atMs,
          isAfterLoading: isAfterLoading(program.context, atMs, thresholds),
        },
      ];
    });
  const drawnIds = new Set(drawn.map(({ id }) => id));
  const unused = [...names]
    .filter(([id]) => !drawnIds.has(id))
    .map(([id, name]): PipelineOutcome => ({
      id,
      name,
      status: 'never drawn',
      hasFailed: failedIds.has(id),
      programIndex: null,
      firstDrawnAtMs: null,
      isAfterLoading: null,
    }));
  return [...drawn, ...unused];
}
