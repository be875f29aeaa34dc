import type { Capture } from '../capture/capture.ts';
import type { RecordedDocument } from '../capture/model.ts';

/** The top page that a document belongs to, with its frames and workers. */
export function pageLoadOf({ documents }: Capture, { timeOriginMs }: RecordedDocument): RecordedDocument[] {
  const starts = documents.filter(({ realm }) => realm === 'page').map((page) => page.timeOriginMs);
  const fromMs = Math.max(...starts.filter((startMs) => startMs <= timeOriginMs));
  const untilMs = Math.min(...starts.filter((startMs) => startMs > timeOriginMs));
  return documents.filter((each) => each.timeOriginMs >= fromMs && each.timeOriginMs < untilMs);
}

/**
 * How many canvases this page load gave to an `OffscreenCanvas` on which nothing was seen to draw. Which context
 * belongs to which element can't be known across threads, so this is inferred from the two counts.
 */
export function unrecordedCanvasCount(capture: Capture, document: RecordedDocument): number {
  const load = pageLoadOf(capture, document);
  const transfers = load.flatMap(({ notes }) => notes).filter(({ kind }) => kind === 'canvasTransferred');
  const drawn = load
    .flatMap(({ contexts }) => contexts)
    .filter(
      ({ isOffscreen, framesDrawn, document: { realm }, canvasDraws }) =>
        framesDrawn > 0 && (realm === 'worker' || (isOffscreen && canvasDraws?.wasInDocument !== false)),
    );
  return Math.max(0, transfers.length - drawn.length);
}
