import type { Capture } from '../capture/capture.ts';
import type { Context } from '../capture/model.ts';
import { largest } from './statistics.ts';

/** A context that has drawn this recently, beside the one that drew last, is still in use. */
const RECENT_MS = 2000;

/** The context that the user most likely means: not a probe, and not one from before a reload. */
export function mainContext({ contexts }: Capture): Context | undefined {
  const drawnAtMs = ({ lastDrawnAtMs }: Context): number => lastDrawnAtMs ?? -Infinity;
  const latest = largest(contexts, drawnAtMs);
  if (!latest || latest.lastDrawnAtMs === null) return contexts.at(-1);
  const pages = contexts.filter(({ document, framesDrawn }) => document.realm === 'page' && framesDrawn > 0);
  const latestPage = pages.at(-1)?.document;
  const current = contexts.filter(
    (context) =>
      drawnAtMs(context) >= drawnAtMs(latest) - RECENT_MS &&
      context.document.timeOriginMs >= (latestPage?.timeOriginMs ?? -Infinity),
  );
  return largest(current, ({ totals }) => totals.draws) ?? latest;
}
