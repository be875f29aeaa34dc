import type { Capture } from '../capture/capture.ts';
import type { RecordedDocument } from '../capture/model.ts';
import { between, lastBefore } from '../capture/timeline.ts';
import { attribute } from './attribution.ts';
import { baselineOf } from './baseline.ts';
import { frameLengthMs, isPaced, leadInMs } from './frame-length.ts';
import type { Hitch } from './hitch.ts';
import { busiest } from './main-context.ts';
import { median, rankGroups, sum } from './statistics.ts';
import { MEDIAN_WINDOW_FRAMES, MIN_MEDIAN_FRAMES, type Thresholds } from './thresholds.ts';

/** Long-frame reports and the following frames come after a hitch, so it is explained anew for this long. */
const SETTLING_MS = 1500;

interface JudgedFrame {
  index: number;
  lengthMs: number;
}

interface LongFrame extends JudgedFrame {
  usualMs: number;
  /** The frames that it was judged against. */
  neighbours: readonly JudgedFrame[];
}

class DocumentHitches {
  readonly #capture: Capture;
  readonly #document: RecordedDocument;
  readonly #thresholds: Thresholds;
  readonly #window: JudgedFrame[] = [];
  /** Of the settled hitches. */
  readonly #culprits = new Set<string>();
  #unsettled: LongFrame[] = [];
  #nextIndex = 0;
  #inputCount = 0;

  constructor(capture: Capture, document: RecordedDocument, thresholds: Thresholds) {
    this.#capture = capture;
    this.#document = document;
    this.#thresholds = thresholds;
  }

  update(): Hitch[] {
    const { frames, longScripts, contexts } = this.#document;
    // A gap has swallowed them, and a hitch belongs to one.
    if (contexts.length === 0) return [];
    if (frames.length + longScripts.length === this.#inputCount) return [];
    this.#inputCount = frames.length + longScripts.length;
    for (; this.#nextIndex < frames.length; this.#nextIndex++) this.#addFrame(this.#nextIndex);

    const settledBeforeMs = (frames.at(-1)?.startMs ?? 0) - SETTLING_MS;
    const isSettled = ({ index, lengthMs }: LongFrame): boolean =>
      frames[index]!.startMs + lengthMs < settledBeforeMs;
    const unsettledCulprits = new Set<string>();
    const hitches = this.#unsettled.map((longFrame) => {
      const hitch = this.#explain(longFrame);
      const { cause, method, stackIndex } = hitch.shares[0]!;
      const culprit = [cause, method, stackIndex].join();
      hitch.isRepeated =
        cause === 'compile'
          ? this.#isRelinked(hitch.programIndexes[0], hitch.startMs + hitch.durationMs)
          : this.#culprits.has(culprit) || unsettledCulprits.has(culprit);
      (isSettled(longFrame) ? this.#culprits : unsettledCulprits).add(culprit);
      return hitch;
    });
    this.#unsettled = this.#unsettled.filter((longFrame) => !isSettled(longFrame));
    return hitches;
  }

  #addFrame(index: number): void {
    const lengthMs = frameLengthMs(this.#document, index);
    if (lengthMs === null) return;
    const window = this.#window;
    if (window.length >= MIN_MEDIAN_FRAMES) this.#judge({ index, lengthMs });
    window.push({ index, lengthMs });
    if (window.length === MIN_MEDIAN_FRAMES) for (const early of window) this.#judge(early);
    if (window.length > MEDIAN_WINDOW_FRAMES) window.shift();
  }

  #judge({ index, lengthMs }: JudgedFrame): void {
    const { hitchMs, hitchRatio } = this.#thresholds;
    if (lengthMs <= hitchMs) return;
    // On a slow page every frame gets this far, and counting is much quicker than finding the median.
    let farShorterCount = 0;
    for (const other of this.#window) if (lengthMs > hitchRatio * other.lengthMs) farShorterCount++;
    if (farShorterCount <= this.#window.length >> 1) return;
    const usualMs = median(this.#window.map((frame) => frame.lengthMs));
    const { frames } = this.#document;
    const { stallMs, isAsked } = frames[index]!;
    // In a loop on timers or input, a long interval through which the browser kept refreshing was a pause.
    if (!isAsked && isPaced(frames, index)) {
      const usualStallMs = median(this.#window.map((frame) => frames[frame.index]!.stallMs));
      if (stallMs <= Math.max(hitchMs, (hitchRatio - 1) * Math.max(usualStallMs, usualMs))) return;
    }
    this.#unsettled.push({ index, lengthMs, usualMs, neighbours: [...this.#window] });
  }

  #explain({ index, lengthMs, usualMs, neighbours }: LongFrame): Hitch {
    const document = this.#document;
    const frame = document.frames[index]!;
    const usualFrames = neighbours.map((neighbour) => document.frames[neighbour.index]!);
    // Under a ratio of less than 1, a long frame can be shorter than the usual.
    const shares = attribute(document, index, Math.max(0, lengthMs - usualMs), baselineOf(usualFrames));
    const { cause, contextIndex } = shares[0]!;
    const causeShares = shares.filter((share) => share.cause === cause);
    const signedMs = sum(causeShares, ({ ms, basis }) => (basis === 'measured' ? ms : -ms));
    const nearbyWork = [frame, ...usualFrames.slice(-MIN_MEDIAN_FRAMES)].flatMap(({ work }) => work);
    const busiestContext =
      busiest(
        nearbyWork,
        ({ context }) => context,
        ({ draws }) => draws,
      )?.context ?? document.contexts[0]!;
    const compileShares = shares.filter((share) => share.cause === 'compile');
    return {
      documentIndex: document.index,
      frameIndex: index,
      frameNumber: frame.number,
      contextIndex: contextIndex ?? busiestContext.index,
      startMs: frame.startMs - leadInMs(document, index),
      durationMs: lengthMs,
      usualMs,
      cause,
      basis: signedMs > 0 ? 'measured' : 'inferred',
      shares,
      programIndexes: rankGroups(
        compileShares,
        (share) => share.programIndex,
        ({ ms }) => ms,
      ).flatMap(({ key }) => key ?? []),
      isRepeated: false,
    };
  }

  /** Compiling comes back only if the same source is linked anew. A link and its first draw are one event. */
  #isRelinked(programIndex: number | undefined, beforeMs: number): boolean {
    const latest = lastBefore(this.#capture.programs[programIndex ?? -1]?.links ?? [], beforeMs);
    return between(this.#document.links, -Infinity, latest?.atMs ?? -Infinity).some(
      ({ program, vertexSource, fragmentSource }) =>
        fragmentSource === latest?.fragmentSource &&
        vertexSource === latest.vertexSource &&
        between(program.pipelines, -Infinity, latest.atMs).length > 0,
    );
  }
}

/** Finds and explains hitches as a capture grows. An update costs the same however long the capture is. */
export class HitchFinder {
  readonly #capture: Capture;
  readonly #thresholds: Thresholds;
  readonly #documents: DocumentHitches[] = [];

  constructor(capture: Capture, thresholds: Thresholds) {
    this.#capture = capture;
    this.#thresholds = thresholds;
  }

  /** The hitches that are new, or may have changed, since the last call. `mergeHitches` merges them. */
  update(): Hitch[] {
    return this.#capture.documents.flatMap((document, index) =>
      (this.#documents[index] ??= new DocumentHitches(this.#capture, document, this.#thresholds)).update(),
    );
  }
}

/** The same for every explanation of one hitch. */
export function hitchKey({ documentIndex, frameIndex }: Hitch): string {
  return `${documentIndex} ${frameIndex}`;
}

/** Hitches in order of time, each in its latest explanation. */
export function mergeHitches(known: readonly Hitch[], updates: readonly Hitch[]): Hitch[] {
  const byFrame = new Map([...known, ...updates].map((hitch) => [hitchKey(hitch), hitch]));
  return [...byFrame.values()].sort((a, b) => a.startMs - b.startMs);
}
