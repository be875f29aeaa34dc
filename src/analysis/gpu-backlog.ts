/**
 * What the GPU process was busy with around a frame.
 *
 * WebGL calls only queue work. The page runs on until it is two or three frames ahead or makes a blocking
 * call, so the stall comes after its cause. Timer queries say how long each piece of work took, and the
 * GPU takes pieces in order, so replaying the queue says which of them the long frame was waiting for.
 *
 * Limits: many drivers build pipelines where no timer sees it, and some browsers have no timer. Work that
 * could have been costly and wasn't timed is returned as suspects, with a weight instead of a time.
 */
import type { Frame, Link, Pipeline, RecordedDocument } from '../capture/model.ts';
import { between, type List } from '../capture/timeline.ts';
import type { Baseline } from './baseline.ts';
import { callEvidence, firstDrawEvidence, linkEvidence, resizeEvidence } from './evidence.ts';
import { frameGpuMs, frameTotal } from './frame-length.ts';
import type { Evidence } from './hitch.ts';
import { isSoftwareRendered } from './renderer.ts';
import { largest, sum } from './statistics.ts';

/** How far the page can run ahead of the GPU. */
const FRAMES_AHEAD = 3;
/** The replay starts earlier still, to know what the queue already held. */
const FRAMES_REPLAYED = 8;

// The most that such work plausibly costs. They rank suspects, and keep a small upload from being blamed
// for a long stall; they are never reported as times.
const MS_PER_SOURCE_CHAR = 0.02;
const MS_PER_BYTE = 1e-5;
const MS_PER_PIXEL = 2e-4;
const MIN_COMPILE_MS = 20;
/** Without a timer, this many times the usual primitives is the only sign of GPU load. */
const HEAVY_FRAME_RATIO = 2;

const GETTING_ACQUAINTED_MS = 1000;
/** Of a long frame. */
const QUICK_SHARE = 0.25;

export interface GpuWork {
  evidence: Evidence;
  startMs: number;
  endMs: number;
}

export interface Suspect {
  evidence: Evidence;
  weightMs: number;
}

function compileWeightMs(link: Link | undefined): number {
  return (
    MIN_COMPILE_MS + (link ? link.vertexSource.length + link.fragmentSource.length : 0) * MS_PER_SOURCE_CHAR
  );
}

function within<Item extends { atMs: number }>(items: List<Item>, frame: Frame): Item[] {
  return between(items, frame.startMs, frame.startMs + frame.intervalMs);
}

export class GpuBacklog {
  readonly #document: RecordedDocument;
  readonly #frameIndex: number;
  readonly #baseline: Baseline;

  constructor(document: RecordedDocument, frameIndex: number, baseline: Baseline) {
    this.#document = document;
    this.#frameIndex = frameIndex;
    this.#baseline = baseline;
  }

  /** Timed work beyond the usual, placed where the GPU would have done it. */
  replay(): GpuWork[] {
    const { frames } = this.#document;
    const work: GpuWork[] = [];
    let freeAtMs = 0;
    const queue = (evidence: Evidence, submittedAtMs: number, durationMs: number): void => {
      const startMs = Math.max(freeAtMs, submittedAtMs);
      freeAtMs = startMs + durationMs;
      if (durationMs > 0) work.push({ evidence, startMs, endMs: freeAtMs });
    };
    for (let index = Math.max(0, this.#frameIndex - FRAMES_REPLAYED); index <= this.#frameIndex; index++) {
      const frame = frames[index]!;
      const firstDraws = within(this.#document.pipelines, frame);
      const firstDrawsMs = sum(firstDraws, ({ gpuMs }) => gpuMs ?? 0);
      // A cost that comes back when the same pipelines are drawn again was drawing, not compiling.
      const lastingMs = this.#lastingLoadMs(index);
      const returningMs = Math.min(firstDrawsMs, lastingMs);
      for (const pipeline of firstDraws) {
        const compileMs = (pipeline.gpuMs ?? 0) * (1 - returningMs / (firstDrawsMs || 1));
        queue(firstDrawEvidence(pipeline, 'measured'), pipeline.atMs, compileMs);
      }
      const extraMs = this.#extraGpuMs(frame, firstDrawsMs);
      let passingMs = Math.max(0, extraMs - (firstDraws.length > 0 ? lastingMs : 0));
      let loadMs = returningMs + extraMs;
      for (const { evidence, weightMs } of [...this.#transfers(index), ...this.#compileTails(index)]) {
        const durationMs = Math.min(passingMs, weightMs);
        queue(evidence, evidence.atMs, durationMs);
        passingMs -= durationMs;
        loadMs -= durationMs;
      }
      queue(this.#loadEvidence(frame, 'measured'), frame.startMs, loadMs);
    }
    return work;
  }

  /** Untimed work from this frame and the few before, that the GPU had not been seen to finish. */
  suspects(): Suspect[] {
    const { frames, pipelines, links } = this.#document;
    const hitchFrame = frames[this.#frameIndex]!;
    const suspects: Suspect[] = [];
    for (let index = this.#frameIndex; index >= Math.max(0, this.#frameIndex - FRAMES_AHEAD); index--) {
      const frame = frames[index]!;
      if (frame.isRested && frame !== hitchFrame) break;
      for (const pipeline of within(pipelines, frame)) {
        if (!this.#mayHaveStalled(pipeline, hitchFrame)) continue;
        const weightMs = compileWeightMs(pipeline.program.links.at(-1));
        suspects.push({ evidence: firstDrawEvidence(pipeline, 'inferred'), weightMs });
      }
      for (const link of within(links, frame)) {
        if (!this.#wasAwaited(link, hitchFrame))
          suspects.push({ evidence: linkEvidence(link), weightMs: compileWeightMs(link) });
      }
      suspects.push(...this.#transfers(index));
      const ratio = frameTotal(frame, 'primitives') / Math.max(1, this.#baseline.primitives);
      if (frameGpuMs(frame) === null && ratio >= HEAVY_FRAME_RATIO && this.#baseline.primitives > 0) {
        suspects.push({ evidence: this.#loadEvidence(frame, 'inferred'), weightMs: MIN_COMPILE_MS * ratio });
      }
    }
    return suspects;
  }

  #mayHaveStalled({ atMs, doneAtMs, gpuMs, program }: Pipeline, hitchFrame: Frame): boolean {
    // To a recorder that has just arrived, everything that a running page draws looks new.
    if (program.isPreexisting && atMs < program.context.atMs + GETTING_ACQUAINTED_MS) return false;
    // A software renderer builds pipelines under the timer, so one that was quick there was quick.
    const isQuick = gpuMs !== null && gpuMs < hitchFrame.intervalMs * QUICK_SHARE;
    if (isQuick && isSoftwareRendered(program.context)) return false;
    return doneAtMs === null || doneAtMs > hitchFrame.startMs + hitchFrame.scriptMs;
  }

  /** A link that script has waited for, or that has been drawn with, has had its cost counted. An adopted one has none. */
  #wasAwaited({ program, atMs }: Link, hitchFrame: Frame): boolean {
    const endMs = hitchFrame.startMs + hitchFrame.intervalMs;
    return (
      between(program.pipelines, atMs, endMs).length > 0 ||
      between(this.#document.warmupNotes, atMs, endMs).some(
        (note) => note.step === 'adopted' && note.program === program,
      ) ||
      between(this.#document.calls, atMs, endMs).some((call) => call.program === program)
    );
  }

  /** A frame's GPU time beyond the usual. The timer runs on while script is slow, so that is taken off. */
  #extraGpuMs(frame: Frame, firstDrawsMs: number): number {
    const baseline = this.#baseline;
    // A blocking call that every frame makes is only where the page happens to wait for the GPU.
    const isSyncRoutine = baseline.syncCalls > 0 && frameTotal(frame, 'syncCalls') <= baseline.syncCalls;
    const routineWaitMs = isSyncRoutine ? frameTotal(frame, 'syncMs') - baseline.syncMs : 0;
    const slowScriptMs = Math.max(0, frame.scriptMs - baseline.scriptMs - routineWaitMs);
    return Math.max(0, (frameGpuMs(frame) ?? 0) - firstDrawsMs - baseline.gpuMs - slowScriptMs);
  }

  /** The extra GPU time that both of the next two frames have, their own first draws aside. */
  #lastingLoadMs(index: number): number {
    const extraMs = [1, 2].map((ahead) => {
      const frame = this.#document.frames[index + ahead];
      if (!frame) return 0;
      return this.#extraGpuMs(
        frame,
        sum(within(this.#document.pipelines, frame), ({ gpuMs }) => gpuMs ?? 0),
      );
    });
    return Math.min(...extraMs);
  }

  /** Drivers go on building a pipeline after its first draw, for up to about as long again. */
  #compileTails(index: number): Suspect[] {
    const { frames, pipelines } = this.#document;
    return [index, index - 1]
      .flatMap((drawnIndex) => {
        const lastingMs = this.#lastingLoadMs(drawnIndex);
        return (frames[drawnIndex] ? within(pipelines, frames[drawnIndex]) : []).map((pipeline) => ({
          evidence: firstDrawEvidence(pipeline, 'inferred'),
          weightMs: Math.max(0, (pipeline.gpuMs ?? 0) - lastingMs),
        }));
      })
      .sort((a, b) => b.weightMs - a.weightMs);
  }

  /** Resizes and large uploads, which the GPU process carries on with after the call. */
  #transfers(index: number): Suspect[] {
    const { frames, resizes, calls } = this.#document;
    const frame = frames[index]!;
    // A canvas has a buffer for each frame in flight, and each is made anew when its turn comes.
    const resize = between(
      resizes,
      frames[Math.max(0, index - 2)]!.startMs,
      frame.startMs + frame.intervalMs,
    ).at(-1);
    const previous =
      resize &&
      between(resizes, -Infinity, resize.atMs).findLast(({ context }) => context === resize.context);
    const pixels = Math.max(...[resize, previous].map((size) => (size ? size.width * size.height : 0)));
    const uploads = within(calls, frame).filter(({ bytes }) => bytes > 0);
    const unusualBytes = sum(uploads, ({ bytes }) => bytes) - this.#baseline.uploadBytes;
    // Storage is as large as the pixels that fill it, and they say more about where it came from.
    const largestUpload = largest(uploads, ({ bytes, kind }) => bytes * (kind === 'upload' ? 2 : 1));
    const transfers: Suspect[] = [];
    if (resize) {
      transfers.push({ evidence: resizeEvidence(resize), weightMs: pixels * MS_PER_PIXEL });
    }
    if (largestUpload && unusualBytes > 0) {
      const evidence: Evidence = { ...callEvidence(largestUpload), basis: 'inferred', how: 'aftermath' };
      if (resize && largestUpload.kind === 'allocate') evidence.cause = 'resize';
      transfers.push({ evidence, weightMs: unusualBytes * MS_PER_BYTE });
    }
    return transfers;
  }

  #loadEvidence(frame: Frame, basis: Evidence['basis']): Evidence {
    const busiest = largest(frame.work, ({ gpuMs, primitives }) => gpuMs ?? primitives);
    return { cause: 'gpu', basis, how: 'load', atMs: frame.startMs, contextIndex: busiest?.context.index };
  }
}
