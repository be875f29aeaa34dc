/** A capture as a trace for Perfetto and Chrome's Performance panel. Times are the report's. */
import { callSite } from '../analysis/call-site.ts';
import { explainHitch, hitchSentence } from '../analysis/explain.ts';
import { frameGpuMs, frameLengthMs, frameTotal } from '../analysis/frame-length.ts';
import { HitchFinder, mergeHitches } from '../analysis/hitch-finder.ts';
import { CAUSES, type Hitch } from '../analysis/hitch.ts';
import { limitsOf } from '../analysis/limits.ts';
import { isAfterLoading, loadingEndsAtMs } from '../analysis/loading.ts';
import { linkName, programName } from '../analysis/program-names.ts';
import { rankGroups } from '../analysis/statistics.ts';
import { textureName } from '../analysis/textures/names.ts';
import type { Thresholds } from '../analysis/thresholds.ts';
import { CAUSE_LABELS, contextLabel } from '../analysis/wording.ts';
import type { Capture } from '../capture/capture.ts';
import type { Context, Frame, RecordedDocument, Stack, TimedCall } from '../capture/model.ts';
import { type Counter, type Entry, type Track, traceText } from './trace-events.ts';

const REALM_NAMES = { page: 'Page', frame: 'Frame', worker: 'Worker' };
const MEMORY_NAMES = { textureBytes: 'textures', targetBytes: 'render targets', bufferBytes: 'buffers' };

const siteOf = (stack: Stack | undefined): string | undefined => callSite(stack)?.label;

function frameEntries(document: RecordedDocument, hitches: readonly Hitch[]): Entry[] {
  const hitchIndexes = new Set(hitches.map(({ frameIndex }) => frameIndex));
  return document.frames.flatMap((frame, index, frames) => {
    const { number, startMs, intervalMs, scriptMs, isSuspended } = frame;
    const lengthMs = isSuspended ? intervalMs : frameLengthMs(document, index);
    if (lengthMs === null) return [];
    return {
      name: isSuspended ? 'Hidden, paused or inspected' : hitchIndexes.has(index) ? 'Hitch' : 'Frame',
      atMs: startMs,
      durationMs: Math.min(lengthMs, (frames[index + 1]?.startMs ?? Infinity) - startMs),
      details: { number, scriptMs, gpuMs: frameGpuMs(frame) ?? undefined, draws: frameTotal(frame, 'draws') },
    };
  });
}

function hitchEntry(capture: Capture, hitch: Hitch, thresholds: Thresholds): Entry {
  const { startMs, durationMs, cause, basis, usualMs, isRepeated } = hitch;
  const { text, site } = explainHitch(capture, hitch);
  return {
    name: `Hitch: ${text}`,
    atMs: startMs,
    durationMs,
    details: {
      sentence: hitchSentence(capture, hitch),
      cause,
      basis,
      usualMs,
      isRepeated,
      isDuringLoading: !isAfterLoading(capture.contexts[hitch.contextIndex]!, startMs, thresholds),
      callSite: site?.label,
    },
  };
}

function callEntry({ method, program, texture, atMs, durationMs, kind, bytes, stack }: TimedCall): Entry {
  const subject = program ? programName(program) : texture && textureName(texture);
  return {
    name: subject ? `${method}(): ${subject}` : `${method}()`,
    atMs,
    durationMs,
    details: { kind, bytes: bytes || undefined, callSite: siteOf(stack) },
  };
}

function contextEntries(context: Context, thresholds: Thresholds): Entry[] {
  const details = { context: contextLabel(context) };
  const loadedMs = context.framesDrawn > 0 ? loadingEndsAtMs(context, thresholds) : null;
  const notes = limitsOf(context).map(({ text }) => text);
  return [
    {
      name: `Context: ${details.context}`,
      atMs: context.atMs,
      details: { renderer: context.renderer, notes: notes.join(' ') || undefined },
    },
    ...(loadedMs !== null && !context.isPreexisting
      ? [{ name: 'Loading', atMs: context.atMs, durationMs: loadedMs - context.atMs, details }]
      : []),
    ...context.lostAtMs.map((atMs) => ({ name: 'Context lost', atMs, details })),
    ...context.restoredAtMs.map((atMs) => ({ name: 'Context restored', atMs, details })),
  ];
}

function tracksOf(
  capture: Capture,
  document: RecordedDocument,
  hitches: readonly Hitch[],
  thresholds: Thresholds,
): Track[] {
  const { links, pipelines, calls, longScripts, marks, resizes, contexts, warmupNotes, override } = document;
  const track = (name: string, category: string, entries: Entry[]): Track => ({ name, category, entries });
  const linkEntries = links.map((link) => ({
    name: `Link: ${linkName(link)}`,
    atMs: link.atMs,
    durationMs: (link.readyAtMs ?? link.atMs) - link.atMs,
    details: { hasFailed: link.logs.link.hasFailed || undefined, callSite: siteOf(link.stack) },
  }));
  const firstDraws = pipelines.map(({ program, atMs, doneAtMs, gpuMs, stack }) => ({
    name: `First draw: ${programName(program)}`,
    atMs,
    durationMs: (doneAtMs ?? atMs) - atMs,
    details: { gpuMs: gpuMs ?? undefined, callSite: siteOf(stack) },
  }));
  const scripts = longScripts.map(({ atMs, durationMs, invoker, stack }) => ({
    name: `Script: ${callSite(stack)?.functionName || invoker}`,
    atMs,
    durationMs,
    details: { invoker, callSite: siteOf(stack) },
  }));
  const resizeEntries = resizes.map(({ atMs, width, height, stack }) => ({
    name: `Resize to ${width} × ${height}`,
    atMs,
    details: { callSite: siteOf(stack) },
  }));
  const warming = warmupNotes
    .filter(({ step }) => step === 'slice')
    .map(({ atMs, durationMs }) => ({ name: 'Warming', atMs: atMs - durationMs, durationMs }));
  return [
    track('Frames', 'frame', frameEntries(document, hitches)),
    ...CAUSES.map((cause) =>
      track(
        `Hitches: ${CAUSE_LABELS[cause]}`,
        'hitch',
        hitches
          .filter((hitch) => hitch.cause === cause)
          .map((hitch) => hitchEntry(capture, hitch, thresholds)),
      ),
    ),
    track('Compiles', 'compile', [...linkEntries, ...calls.filter(isCompile).map(callEntry)]),
    track('First draws', 'first-draw', firstDraws),
    track('Slow calls', 'call', calls.filter((call) => !isCompile(call)).map(callEntry)),
    track('Long scripts', 'script', scripts),
    track('Warm-up', 'warm-up', warming),
    track('Forced slowdown', 'slowdown', override?.waits.map((wait) => ({ name: 'Held up', ...wait })) ?? []),
    track(
      'Marks',
      'mark',
      marks.map(({ name, atMs }) => ({ name: `Mark: ${name}`, atMs })),
    ),
    track('Canvases', 'canvas', [
      ...contexts.flatMap((context) => contextEntries(context, thresholds)),
      ...resizeEntries,
    ]),
  ];
}

function isCompile({ kind }: TimedCall): boolean {
  return kind === 'compile';
}

function countersOf({ frames, contexts }: RecordedDocument): Counter[] {
  const perFrame = (name: string, unit: string, valueOf: (frame: Frame) => number | null): Counter => ({
    name,
    unit,
    samples: frames.flatMap((frame) => {
      const value = frame.isSuspended ? null : valueOf(frame);
      return value === null ? [] : { atMs: frame.startMs, value };
    }),
  });
  const holders = contexts.filter(({ memory }) => memory.length > 0);
  const memory = holders.flatMap((context, index) =>
    (Object.keys(MEMORY_NAMES) as (keyof typeof MEMORY_NAMES)[]).map((kind) => ({
      name: `Memory${holders.length > 1 ? ` of context ${index + 1}` : ''}: ${MEMORY_NAMES[kind]}`,
      unit: '(MB)',
      samples: context.memory.map((sample) => ({ atMs: sample.atMs, value: sample[kind] / 1e6 })),
    })),
  );
  return [
    perFrame('Draws', '(a frame)', (frame) => frameTotal(frame, 'draws')),
    perFrame('GPU time', '(ms)', frameGpuMs),
    perFrame('Script time', '(ms)', ({ scriptMs }) => scriptMs),
    ...memory,
  ];
}

export function captureAsTrace(capture: Capture, thresholds: Thresholds): string {
  const hitches = rankGroups(
    mergeHitches([], new HitchFinder(capture, thresholds).update()),
    ({ documentIndex }) => documentIndex,
    () => 0,
  );
  const hitchesOf = new Map(hitches.map(({ key, items }) => [key, items]));
  const documents = capture.documents.filter(({ contexts, marks }) => contexts.length + marks.length > 0);
  return traceText(
    documents.map((document) => ({
      name: `${REALM_NAMES[document.realm]}: ${document.url}`,
      tracks: tracksOf(capture, document, hitchesOf.get(document.index) ?? [], thresholds),
      counters: countersOf(document),
    })),
  );
}
