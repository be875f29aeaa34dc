import { mainContext } from '../../analysis/main-context.ts';
import { drawingContexts, pageLoads, playStartsAtMs, type Run } from '../../analysis/run/run.ts';
import { LOADING_RUN_FRAMES } from '../../analysis/thresholds.ts';
import { formatCount } from '../../analysis/wording.ts';
import type { Context, RecordedDocument } from '../../capture/model.ts';

const MAX_BLAMED = 5;
const STILL_LOADING = `The page never got past loading, which takes ${LOADING_RUN_FRAMES} frames in a row that draw. Record for longer, or say when loading ended with --loading-ends-ms.`;

export interface Reading {
  /** Null where there is nothing to measure; `doubt` then says why. */
  value: number | null;
  /** Why the true figure may be higher, and how to record so that it can't be. */
  doubt?: string;
  /** Asked only when the limit is broken. */
  blame?(limit: number): string[];
  note?: string;
}

export interface Measure {
  /** It depends on how fast the machine is. */
  isTimed?: boolean;
  read(run: Run): Reading;
}

/** For what counts only after loading. A menu or a spinner that has loaded doesn't answer for the app after it. */
export function inPlay(read: Measure['read']): Measure['read'] {
  return (run) => {
    const hasLoaded = ({ document }: Context): boolean => playStartsAtMs(document, run.thresholds) !== null;
    const drawing = drawingContexts(run);
    if (!drawing.some(hasLoaded)) return { value: null, doubt: STILL_LOADING };
    const main = mainContext(run.capture);
    const isUnanswered = (documents: RecordedDocument[]): boolean => {
      const contexts = drawing.filter(({ document }) => documents.includes(document));
      return (
        contexts.some(({ framesDrawn }) => framesDrawn > LOADING_RUN_FRAMES) && !contexts.some(hasLoaded)
      );
    };
    const isInDoubt =
      (main && drawing.includes(main) && !hasLoaded(main)) || pageLoads(run.documents).some(isUnanswered);
    return isInDoubt ? { ...read(run), doubt: STILL_LOADING } : read(run);
  };
}

/** The first few in words, and how many follow. */
export function firstFew<Item>(items: readonly Item[], textOf: (item: Item) => string): string[] {
  const unlisted = items.length - MAX_BLAMED;
  return [
    ...items.slice(0, MAX_BLAMED).map(textOf),
    ...(unlisted > 0 ? [`and ${formatCount(unlisted)} more`] : []),
  ];
}

export function atSeconds(atMs: number): string {
  return `at ${(atMs / 1000).toFixed(1)} s`;
}
