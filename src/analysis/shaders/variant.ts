/** A variant, and the facts about it that change as the capture grows. */
import type { BuildLog, Link, Pipeline, TimedCall } from '../../capture/model.ts';
import { between, frameIndexAt } from '../../capture/timeline.ts';
import { isAfterLoading } from '../loading.ts';
import { sum } from '../statistics.ts';
import type { Thresholds } from '../thresholds.ts';
import type { Difference } from './differences.ts';
import type { ProgramCode } from './program-code.ts';

export interface Family {
  /** Among its context's. */
  index: number;
  name: string;
  /** Nothing in the source names it: its members were matched by their code. */
  isInferred: boolean;
  variants: Variant[];
  /** The macros that its members' conditions test. */
  gates: Set<string>;
}

export interface Comparison {
  variant: Variant;
  differences: Difference[];
}

/** What little sets a copy apart from the program whose code it repeats. */
export type CopyKind = 'source' | 'name' | 'comments' | 'restore';

/** One building of a program. A program object that is linked anew is a new variant. */
export interface Variant {
  /** Among its context's. */
  index: number;
  name: string;
  link: Link;
  /** PixiJS links again before it draws, to fix the attributes' locations. Both links are one variant. */
  lastLink: Link;
  /** The program object's next variant, which replaced this one. */
  replacedBy?: Variant;
  family: Family;
  code: ProgramCode;
  /** Variants that were linked in one go share this number. */
  burst: number;
  /** The most alike earlier variant. */
  sibling?: Comparison;
  /** The most alike from before its burst: the one that it replaced, if it replaced any. */
  predecessor?: Comparison;
  /** Set where `sibling` has the very same code. `original` is the first that had it. */
  copy?: { kind: CopyKind; original: Variant };
}

function spanMs({ link, replacedBy }: Variant): [from: number, to: number] {
  return [link === link.program.links[0] ? -Infinity : link.atMs, replacedBy?.link.atMs ?? Infinity];
}

export function pipelinesOf(variant: Variant): Pipeline[] {
  return between(variant.link.program.pipelines, ...spanMs(variant));
}

export function drawsOf({ link, lastLink }: Variant): number {
  return link === lastLink ? link.draws : link.draws + lastLink.draws;
}

/** Only calls of a millisecond or more are recorded one by one. */
export function buildCallsOf(variant: Variant): TimedCall[] {
  const [fromMs, toMs] = spanMs(variant);
  return variant.link.program.calls.filter(({ atMs }) => atMs >= fromMs && atMs < toMs);
}

export function scriptWaitMs(variant: Variant): number {
  return sum(buildCallsOf(variant), ({ durationMs }) => durationMs);
}

/** Null where the GPU timed none of them. */
export function firstDrawsGpuMs(variant: Variant): number | null {
  const timed = pipelinesOf(variant).filter(({ gpuMs }) => gpuMs !== null);
  return timed.length > 0 ? sum(timed, ({ gpuMs }) => gpuMs!) : null;
}

/** False where it was linked before the recorder arrived. */
export function wasSeenLinking({ link }: Variant): boolean {
  return !link.program.isPreexisting || link !== link.program.links[0];
}

export function isLinkedLate(variant: Variant, thresholds: Thresholds): boolean {
  const { program, atMs } = variant.link;
  return wasSeenLinking(variant) && isAfterLoading(program.context, atMs, thresholds);
}

export function isLateVariant(variant: Variant, thresholds: Thresholds): boolean {
  const { program, atMs } = variant.link;
  const lastStepMs = pipelinesOf(variant)[0]?.atMs ?? atMs;
  return wasSeenLinking(variant) && isAfterLoading(program.context, lastStepMs, thresholds);
}

/** A warm-up script drew it before the page did, so it was built while loading whenever the page linked it. */
export function wasWarmed(variant: Variant): boolean {
  const { program, atMs } = variant.link;
  const [first] = pipelinesOf(variant);
  // The tick lets in a note with the draw's own time.
  const notes = first ? between(program.context.document.warmupNotes, atMs, first.atMs + 1e-6) : [];
  return notes.some((note) => note.step === 'ready' && note.program === program);
}

/** The steps of its build that failed or had something to say. */
export function logsOf({ lastLink }: Variant): (BuildLog & { step: string })[] {
  return Object.entries(lastLink.logs)
    .map(([step, log]) => ({ step, ...log, hasFailed: log.hasFailed || /^ERROR:/m.test(log.text) }))
    .filter(({ hasFailed, text }) => hasFailed || text);
}

export function hasFailed(variant: Variant): boolean {
  return logsOf(variant).some((log) => log.hasFailed);
}

/** Undefined before the first frame. */
export function frameNumberAt({ link }: Variant, atMs = link.atMs): number | undefined {
  const { frames } = link.program.context.document;
  return frames[frameIndexAt(frames, atMs)]?.number;
}
