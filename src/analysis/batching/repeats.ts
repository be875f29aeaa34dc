/** What comparing an inspection's frames shows: work that is done again for the same result, or for none. */
import type { Inspection } from '../../capture/inspection.ts';
import { sum } from '../statistics.ts';
import type { Pass } from './passes.ts';
import { type StaticLayer, staticLayersIn } from './static-layers.ts';
import { type TargetWork, unreadTargets, workByTarget } from './targets.ts';
import { findUnchanged, type OtherFrame } from './unchanged.ts';

export interface Repeats {
  /** Why the frames can't be compared, or null. The lists are then empty. */
  unavailable: string | null;
  /** No draw changed, so what is static can't be told from what is resting. */
  isStill: boolean;
  staticLayers: StaticLayer[];
  /** The frame's draws with each static layer drawn as one texture, and no other fix. */
  afterCaching: number;
  unchangedTargets: TargetWork[];
  unreadTargets: TargetWork[];
}

function whyUnavailable({ context, frames }: Inspection): string | null {
  if (context.isPreexisting) return 'the page was running before recording began, so it needs a reload';
  if (frames.length < 2) return 'the page drew only one frame';
  return frames.some(({ omittedSteps }) => omittedSteps > 0)
    ? 'the frames were too long to record in full'
    : null;
}

export function findRepeats(
  inspection: Inspection,
  passes: readonly Pass[],
  others: readonly OtherFrame[],
  bitsByDraw: Int32Array,
): Repeats {
  const { frame, frames } = inspection;
  const none: Repeats = {
    unavailable: whyUnavailable(inspection),
    isStill: false,
    staticLayers: [],
    afterCaching: frame.draws.length,
    unchangedTargets: [],
    unreadTargets: [],
  };
  if (none.unavailable) return none;
  const unchanged = findUnchanged(frame, passes, others);
  const unread = unreadTargets(frames, passes);
  if (unchanged.isStill) return { ...none, isStill: true, unreadTargets: unread };
  const staticLayers = staticLayersIn(passes, unchanged.isDrawUnchanged, bitsByDraw);
  return {
    ...none,
    staticLayers,
    afterCaching: frame.draws.length - sum(staticLayers, ({ saved }) => saved),
    unchangedTargets: workByTarget(unchanged.passes),
    unreadTargets: unread,
  };
}
