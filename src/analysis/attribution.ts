/**
 * Splits a long frame's extra time among its causes.
 *
 * Time in clocked WebGL calls and in script is measured, less what a usual frame spends there. A call that
 * only waited behind earlier GPU work hands its time to that work. What is left, the main thread spent
 * waiting: it goes to timed GPU work that overlaps the frame, then to suspects, and otherwise to `unknown`.
 * Nothing gets a share for merely being in the same frame.
 */
import type { CallSubject, Frame, RecordedDocument, TimedCall } from '../capture/model.ts';
import { between, lastBefore } from '../capture/timeline.ts';
import { type Baseline, CALL_COUNTERS, timedCallsMs } from './baseline.ts';
import { callEvidence, CAUSE_OF_CALL } from './evidence.ts';
import { frameTotal, leadInMs } from './frame-length.ts';
import { GpuBacklog, type GpuWork, type Suspect } from './gpu-backlog.ts';
import type { Evidence, Share } from './hitch.ts';
import { slowdownMsIn } from './override.ts';
import { scriptEvidence } from './script-evidence.ts';
import { largest, median, rankGroups, sum } from './statistics.ts';
import { MEDIAN_WINDOW_FRAMES } from './thresholds.ts';

/** A cause with less of the hitch than this is noise beside the others. */
const MIN_CAUSE_SHARE = 0.1;
/** Presenting a late frame and waiting for the next refresh take time too, so this much explains the whole wait. */
const ENOUGH_OF_THE_WAIT = 0.4;

/** The wait for the next refresh is part of whatever made the frame miss this one. */
const REFRESH_MS = 17;
/** Drivers differ this much in how long they take over one pipeline. */
const SLOW_DRIVER_FACTOR = 5;
/** A share with more inferred time than this is not called measured. */
const MAX_INFERRED_SHARE = 0.25;

function overlapMs(work: GpuWork, startMs: number, endMs: number): number {
  return Math.max(0, Math.min(work.endMs, endMs) - Math.max(work.startMs, startMs));
}

function scaled(shares: readonly Share[], totalMs: number): Share[] {
  const factor = totalMs / (sum(shares, ({ ms }) => ms) || 1);
  return shares.map((share) => ({ ...share, ms: share.ms * factor }));
}

/** Links are built in order, so a wait for one program is also a wait for those queued before it. */
function splitLinkWait(document: RecordedDocument, call: TimedCall, share: Share): Share[] {
  const lastWait = lastBefore(document.calls, call.atMs);
  const queued = between(
    document.links,
    Math.max(lastWait ? lastWait.atMs + lastWait.durationMs : 0, call.atMs - share.ms),
    call.atMs,
  ).filter(
    ({ program }) =>
      program.context === call.context && between(program.pipelines, -Infinity, call.atMs).length === 0,
  );
  if (queued.length < 2 || !queued.some(({ program }) => program === call.program)) return [share];
  const bySize = queued.map(({ program, vertexSource, fragmentSource }) => ({
    ...share,
    programIndex: program.index,
    ms: 1 + vertexSource.length + fragmentSource.length,
  }));
  return scaled(bySize, share.ms);
}

/** Render targets are made anew, and checked, as part of a resize. */
function remakesTargets({ kind, method }: CallSubject): boolean {
  return kind === 'allocate' || method === 'checkFramebufferStatus';
}

function callShares(
  document: RecordedDocument,
  frame: Frame,
  baseline: Baseline,
  gpuWork: readonly GpuWork[],
): Share[] {
  const endMs = frame.startMs + frame.intervalMs;
  const calls = between(document.calls, frame.startMs, endMs);
  const isResizing = between(document.resizes, frame.startMs, endMs).length > 0;
  return Object.entries(CALL_COUNTERS).flatMap(([cause, counter]) => {
    const totalMs = frameTotal(frame, counter);
    if (totalMs <= baseline[counter]) return [];
    const ownCalls = calls.filter((call) => callEvidence(call).cause === cause);
    const shares = ownCalls.flatMap((call): Share[] => {
      const behind = gpuWork
        .filter(({ evidence }) => evidence.atMs < call.atMs && evidence.how !== 'aftermath')
        .map((work) => ({ ...work.evidence, ms: overlapMs(work, call.atMs, call.atMs + call.durationMs) }));
      const share = { ...callEvidence(call), ms: call.durationMs - sum(behind, ({ ms }) => ms) };
      if (isResizing && remakesTargets(call)) share.cause = 'resize';
      return [...behind, ...(call.kind === 'compile' ? splitLinkWait(document, call, share) : [share])];
    });
    const quickCallsMs = totalMs - sum(ownCalls, ({ durationMs }) => durationMs);
    shares.push(
      quickCallsShare(
        document,
        frame,
        cause as keyof typeof CALL_COUNTERS,
        ownCalls,
        quickCallsMs,
        isResizing,
      ),
    );
    return scaled(shares, totalMs - baseline[counter]);
  });
}

/** Calls too quick for a record of their own are put down to the likeliest of their kind. */
function quickCallsShare(
  document: RecordedDocument,
  frame: Frame,
  cause: keyof typeof CALL_COUNTERS,
  slowCalls: readonly TimedCall[],
  ms: number,
  isResizing: boolean,
): Share {
  const work = largest(frame.work, (candidate) => candidate[CALL_COUNTERS[cause]])!;
  const calls =
    { compile: 0, resize: 0, sync: work.syncCalls, upload: work.uploads }[cause] - slowCalls.length;
  const counted = { ms: Math.max(0, ms), calls: Math.max(0, calls) };
  const slowest = largest(slowCalls, ({ durationMs }) => durationMs);
  const causeOf = (subject: CallSubject | undefined): Share['cause'] =>
    isResizing && subject && remakesTargets(subject) ? 'resize' : cause;
  if (slowest) return { ...callEvidence(slowest), cause: causeOf(slowest), bytes: 0, ...counted };
  const { tallies } = work.context;
  const remaking = tallies.filter((each) => causeOf(each) !== cause && CAUSE_OF_CALL[each.kind] === cause);
  const tally = largest(
    remaking.length > 0 ? remaking : tallies.filter(({ kind }) => kind === cause),
    ({ durationMs }) => durationMs,
  );
  const link = cause === 'compile' ? lastBefore(document.links, frame.startMs + frame.intervalMs) : undefined;
  return {
    cause: causeOf(tally),
    basis: 'measured',
    how: 'call',
    atMs: frame.startMs,
    contextIndex: work.context.index,
    programIndex: link?.program.index,
    method: tally?.method,
    stackIndex: (tally ?? link)?.stack?.index,
    ...counted,
  };
}

/** The recorder clocks frame callbacks; the browser's long-frame reports add every other task. */
function scriptShare(document: RecordedDocument, frameIndex: number, baseline: Baseline): Share {
  const frame = document.frames[frameIndex]!;
  const endMs = frame.startMs + frame.intervalMs;
  // The browser's clock for a frame callback can start a tick before ours.
  const scripts = between(
    document.longScripts,
    frame.startMs - leadInMs(document, frameIndex) - 1,
    endMs - 1,
  ).filter(({ atMs }) => slowdownMsIn(document, atMs - 1, atMs + 1) === 0);
  const reportedMs = sum(scripts, ({ atMs, durationMs }) => Math.min(durationMs, endMs - atMs));
  const usualMs = baseline.scriptMs - sum(Object.values(CALL_COUNTERS), (counter) => baseline[counter]);
  const ms = Math.max(frame.scriptMs, reportedMs) - timedCallsMs(frame) - Math.max(0, usualMs);
  const known = ms > 0 ? scriptEvidence(document, frame, ms) : undefined;
  if (known) return { ...known, ms };
  const longest = largest(scripts, ({ durationMs }) => durationMs);
  const atMs = longest?.atMs ?? frame.startMs;
  const culprit = { method: longest?.invoker, stackIndex: longest?.stack?.index };
  return { cause: 'script', basis: 'measured', how: 'script', atMs, ...culprit, ms: Math.max(0, ms) };
}

function slowdownShares(document: RecordedDocument, frameIndex: number): Share[] {
  if (!document.override?.waits.length) return [];
  const addedMs = document.frames
    .slice(Math.max(0, frameIndex - MEDIAN_WINDOW_FRAMES), frameIndex + 1)
    .map(({ startMs, intervalMs }) => slowdownMsIn(document, startMs, startMs + intervalMs));
  const ms = addedMs.at(-1)! - median(addedMs);
  const atMs = document.frames[frameIndex]!.startMs;
  return ms > 0 ? [{ cause: 'script', basis: 'measured', how: 'slowdown', atMs, ms }] : [];
}

function waitShares(
  frame: Frame,
  waitMs: number,
  gpuWork: readonly GpuWork[],
  suspects: readonly Suspect[],
): Share[] {
  const endMs = frame.startMs + frame.intervalMs;
  const timed = gpuWork.map((work) => ({
    ...work.evidence,
    ms: overlapMs(work, frame.startMs + frame.scriptMs, endMs),
  }));
  const timedMs = sum(timed, ({ ms }) => ms);
  if (timedMs >= waitMs - REFRESH_MS && timedMs >= waitMs * ENOUGH_OF_THE_WAIT) return scaled(timed, waitMs);
  if (timedMs >= waitMs * ENOUGH_OF_THE_WAIT) {
    return [
      ...timed,
      ...scaled(timed, waitMs - timedMs).map((share): Share => ({ ...share, basis: 'inferred' })),
    ];
  }

  const suspected = suspects.map(({ evidence, weightMs }) => ({ ...evidence, ms: weightMs }));
  const atMostMs = sum(suspected, ({ how, ms }) => ms * (how === 'firstDraw' ? SLOW_DRIVER_FACTOR : 1));
  const isPlausible = atMostMs + timedMs >= waitMs * ENOUGH_OF_THE_WAIT;
  const unknown: Share = { cause: 'unknown', basis: 'inferred', how: 'none', atMs: frame.startMs, ms: 1 };
  return [...timed, ...scaled(isPlausible ? suspected : [unknown], waitMs - timedMs)];
}

function sameCulprit({ cause, how, programIndex, pipelineIndex, textureIndex, method }: Evidence): string {
  return [cause, how, programIndex, pipelineIndex, textureIndex, method].join();
}

/** One share for each culprit, largest cause first. */
function ranked(shares: readonly Share[], excessMs: number): Share[] {
  const merged = rankGroups(shares, sameCulprit, ({ ms }) => ms).map(({ items, total }): Share => ({
    ...largest(items, ({ ms }) => ms)!,
    ms: total,
    basis:
      sum(items, ({ basis, ms }) => (basis === 'inferred' ? ms : 0)) > total * MAX_INFERRED_SHARE
        ? 'inferred'
        : 'measured',
    calls: sum(items, ({ calls }) => calls ?? 0) || undefined,
    bytes: sum(items, ({ bytes }) => bytes ?? 0) || undefined,
  }));
  return rankGroups(
    merged,
    ({ cause }) => cause,
    ({ ms }) => ms,
  )
    .filter(({ total }, rank) => rank === 0 || total >= excessMs * MIN_CAUSE_SHARE)
    .flatMap(({ items }) => items.filter(({ ms }) => ms >= items[0]!.ms * MIN_CAUSE_SHARE));
}

/** Never empty. The shares add up to at most `excessMs`. */
export function attribute(
  document: RecordedDocument,
  frameIndex: number,
  excessMs: number,
  baseline: Baseline,
): Share[] {
  const frame = document.frames[frameIndex]!;
  const backlog = new GpuBacklog(document, frameIndex, baseline);
  const gpuWork = backlog.replay();
  const busy = [
    ...callShares(document, frame, baseline, gpuWork),
    scriptShare(document, frameIndex, baseline),
    ...slowdownShares(document, frameIndex),
  ];
  const waitMs = excessMs - sum(busy, ({ ms }) => ms);
  const shares =
    waitMs > 0
      ? [...busy, ...waitShares(frame, waitMs, gpuWork, backlog.suspects())]
      : scaled(busy, excessMs);
  return ranked(shares, excessMs);
}
