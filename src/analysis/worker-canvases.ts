import type { Capture } from '../capture/capture.ts';
import type { RecordedDocument } from '../capture/model.ts';
import { pageLoads } from './run/run.ts';

/**
 * How many canvases this page load gave to an `OffscreenCanvas` on which nothing was seen to draw. Which context
 * belongs to which element can't be known across threads, so this is inferred from the two counts.
 */
export function unrecordedCanvasCount(capture: Capture, document: RecordedDocument): number {
  const load = pageLoads(capture.documents).find((each) => each.includes(document)) ?? [];
  const transfers = load.flatMap(({ notes }) => notes).filter(({ kind }) => kind === 'canvasTransferred');
  const drawn = load
    .flatMap(({ contexts }) => contexts)
    .filter(
      ({ isOffscreen, totals, document: { realm }, canvasDraws }) =>
        totals.draws + totals.clears > 0 &&
        (realm === 'worker' || (isOffscreen && canvasDraws?.wasInDocument !== false)),
    );
  return Math.max(0, transfers.length - drawn.length);
}
