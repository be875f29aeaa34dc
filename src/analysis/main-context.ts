import type { Capture } from '../capture/capture.ts';
import type { Context } from '../capture/model.ts';
import { largest } from './statistics.ts';

/** A context that has drawn this recently, beside the one that drew last, is still in use. */
const RECENT_MS = 2000;

/** Stands for the 2D canvases that are not in the document, on which pages paint text and textures. */
export function isScratch({ canvasDraws }: Context): boolean {
  return canvasDraws?.wasInDocument === false;
}

/** Of contexts in use together, the one that matters most: a 2D layer over WebGL is usually its interface. */
export function busiest<Item>(
  items: readonly Item[],
  contextOf: (item: Item) => Context,
  weigh: (item: Item) => number,
): Item | undefined {
  const webGl = items.filter((item) => contextOf(item).api !== '2d' && weigh(item) > 0);
  return largest(webGl.length > 0 ? webGl : items, weigh);
}

/** The context that the user most likely means: not a probe, and not one from before a reload. */
export function mainContext(capture: Capture): Context | undefined {
  const contexts = capture.contexts.filter((context) => !isScratch(context));
  const drawnAtMs = ({ lastDrawnAtMs }: Context): number => lastDrawnAtMs ?? -Infinity;
  const latest = largest(contexts, drawnAtMs);
  if (!latest || latest.lastDrawnAtMs === null) return contexts.at(-1);
  const latestPage = capture.documents.findLast(
    ({ realm, timeOriginMs }) => realm === 'page' && timeOriginMs <= latest.document.timeOriginMs,
  );
  const current = contexts.filter(
    (context) =>
      drawnAtMs(context) >= drawnAtMs(latest) - RECENT_MS &&
      context.document.timeOriginMs >= (latestPage?.timeOriginMs ?? -Infinity),
  );
  return (
    busiest(
      current,
      (context) => context,
      ({ totals }) => totals.draws,
    ) ?? latest
  );
}
