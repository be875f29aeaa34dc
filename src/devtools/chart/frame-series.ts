import { frameGpuMs, frameLengthMs } from '../../analysis/frame-length.ts';
import type { TimeRange } from '../../analysis/pacing.ts';
import type { RecordedDocument } from '../../capture/model.ts';
import { firstIndexWhere } from '../../capture/timeline.ts';
import { spanMs } from '../state/ranges.ts';
import { GAP, MaxPyramid } from './max-pyramid.ts';

type Times = (number | null)[];

/** One entry for each column of the chart. Null is a gap. */
export type Columns = [startMs: number[], frameMs: Times, scriptMs: Times, gpuMs: Times];

/** A document's frame times, reduced to the chart's width at a cost that the capture's length barely moves. */
export class FrameSeries {
  readonly #document: RecordedDocument;
  readonly #frameMs = new MaxPyramid();
  readonly #scriptMs = new MaxPyramid();
  readonly #gpuMs = new MaxPyramid();

  constructor(document: RecordedDocument) {
    this.#document = document;
  }

  /** Each column holds the longest of its frames, so no spike is lost. */
  columns(visible: TimeRange, columnCount: number): Columns {
    this.#addNewFrames();
    const columnMs = spanMs(visible) / columnCount;
    // On a fixed grid, a frame stays in its column as the chart scrolls, and nothing shimmers.
    const firstColumn = Math.floor(visible.startMs / columnMs);
    const [starts, ...times]: Columns = [[], [], [], []];
    const pyramids = [this.#frameMs, this.#scriptMs, this.#gpuMs];
    let end = this.#firstFrom(firstColumn * columnMs);
    for (let column = firstColumn; column <= firstColumn + columnCount + 1; column++) {
      const startMs = column * columnMs;
      const first = this.#withRunningFrame(end, startMs);
      end = this.#firstFrom((column + 1) * columnMs);
      starts.push(startMs);
      for (const [series, pyramid] of pyramids.entries()) {
        const timeMs = pyramid.max(first, end);
        times[series]!.push(timeMs === GAP ? null : timeMs);
      }
    }
    return [starts, ...times];
  }

  /** The index of the longest frame in a range; undefined in a gap. */
  longestFrameIn(range: TimeRange): number | undefined {
    this.#addNewFrames();
    let first = this.#withRunningFrame(this.#firstFrom(range.startMs), range.startMs);
    let end = this.#firstFrom(range.endMs);
    const longestMs = this.#frameMs.max(first, end);
    if (longestMs === GAP) return undefined;
    while (end - first > 1) {
      const middle = (first + end) >> 1;
      if (this.#frameMs.max(first, middle) === longestMs) end = middle;
      else first = middle;
    }
    return first;
  }

  #firstFrom(fromMs: number): number {
    return firstIndexWhere(this.#document.frames, ({ startMs }) => startMs >= fromMs);
  }

  /** One less if the frame before lasts past that time, and not only the pause after it. */
  #withRunningFrame(index: number, atMs: number): number {
    const before = this.#document.frames[index - 1];
    return before && before.startMs + this.#frameMs.at(index - 1) > atMs ? index - 1 : index;
  }

  #addNewFrames(): void {
    const { frames } = this.#document;
    for (let index = this.#frameMs.length; index < frames.length; index++) {
      const frame = frames[index]!;
      const lengthMs = frameLengthMs(this.#document, index);
      this.#frameMs.push(lengthMs ?? GAP);
      this.#scriptMs.push(lengthMs === null ? GAP : frame.scriptMs);
      this.#gpuMs.push(lengthMs === null ? GAP : (frameGpuMs(frame) ?? GAP));
    }
  }
}

const allSeries = new WeakMap<RecordedDocument, FrameSeries>();

/** It outlives the chart, so that coming back to it reads no frame twice. */
export function frameSeriesOf(document: RecordedDocument): FrameSeries {
  if (!allSeries.has(document)) allSeries.set(document, new FrameSeries(document));
  return allSeries.get(document)!;
}
