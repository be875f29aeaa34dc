/**
 * A reaction is a fall in the canvas's resolution after slow frames. One that leaves the canvas alone, such as
 * a smaller render target, is not seen; fewer draws may be one, or only another scene.
 */
import { frameGpuMs, frameTotal, isPaced } from '../../analysis/frame-length.ts';
import { isAfterLoading } from '../../analysis/loading.ts';
import { largest, median } from '../../analysis/statistics.ts';
import { MEDIAN_WINDOW_FRAMES } from '../../analysis/thresholds.ts';
import { formatMs } from '../../analysis/wording.ts';
import type { Frame, RecordedDocument } from '../../capture/model.ts';
import { frameIndexAt } from '../../capture/timeline.ts';
import { appControllerOf } from '../../tiers/app-controller.ts';
import { SLOW_STREAK_DEFAULTS } from '../../tiers/policies/slow-streak.ts';
import { type Check, type ChecklistFacts, fail, failedBy, notApplicable, pass } from './check.ts';

const { targetMs, slowRatio, streak } = SLOW_STREAK_DEFAULTS;
/** The most patient of the usual policies waits for 4 s and 120 frames. */
const PATIENCE_MS = 5000;
/** Frames are judged this many at a time, so that a hitch makes no slow stretch and one quick frame ends none. */
const GROUP_FRAMES = 10;
/** Work that falls to this share has changed by more than a moving camera's culling. */
const LIGHTER_SHARE = 0.75;
/** A display or a battery saver that holds a page to 30 Hz. */
const HALF_RATE_MS = { from: 30, to: 37 };

function isSlow({ frames, override }: RecordedDocument, index: number): boolean {
  const frame = frames[index]!;
  if (!isPaced(frames, index) || frame.intervalMs <= targetMs * slowRatio) return false;
  const isHalfRate = frame.intervalMs > HALF_RATE_MS.from && frame.intervalMs < HALF_RATE_MS.to;
  const isIdle = Math.max(frame.scriptMs, frameGpuMs(frame) ?? 0) < targetMs / 2 && !override?.waits.length;
  return !(isHalfRate && isIdle);
}

function slowCount(document: RecordedDocument, fromIndex: number, toIndex: number): number {
  let count = 0;
  for (let index = Math.max(0, fromIndex); index < toIndex; index++) count += Number(isSlow(document, index));
  return count;
}

function lengthMs(frames: readonly Frame[]): number {
  return frames.length > 0 ? frames.at(-1)!.startMs - frames[0]!.startMs : 0;
}

function longestSlowStretch({ main, thresholds }: ChecklistFacts): Frame[] {
  const { document } = main;
  const stretches: Frame[][] = [[]];
  for (let from = 0; from + GROUP_FRAMES <= document.frames.length; from += GROUP_FRAMES) {
    const group = document.frames.slice(from, from + GROUP_FRAMES);
    const isUnbroken = group.every((_, offset) => isPaced(document.frames, from + offset));
    const isMostlySlow = slowCount(document, from, from + GROUP_FRAMES) > GROUP_FRAMES / 2;
    if (isUnbroken && isMostlySlow && isAfterLoading(main, group[0]!.startMs, thresholds))
      stretches.at(-1)!.push(...group);
    else if (stretches.at(-1)!.length > 0) stretches.push([]);
  }
  return largest(stretches, lengthMs)!;
}

function hasLightened(stretch: readonly Frame[]): boolean {
  return (['draws', 'primitives'] as const).some((counter) => {
    const usual = (frames: Frame[]): number => median(frames.map((frame) => frameTotal(frame, counter)));
    return usual(stretch.slice(-GROUP_FRAMES)) < LIGHTER_SHARE * usual(stretch.slice(0, GROUP_FRAMES));
  });
}

export const reactsToSlowFrames: Check = {
  id: 'reacts-to-slow-frames',
  title: 'The app reacts to slow frames',
  judge(facts) {
    const hunting = failedBy(facts, 'scale-hunting');
    if (hunting) return hunting;
    const { document } = facts.main;
    const reaction = appControllerOf(facts.main).steps.find(({ isUp, atMs }) => {
      const index = frameIndexAt(document.frames, atMs);
      return !isUp && slowCount(document, index - MEDIAN_WINDOW_FRAMES, index + 1) >= streak / 2;
    });
    if (reaction) {
      const { width, height, atMs } = reaction;
      return pass(
        `After slow frames, the canvas went down to ${width} × ${height} at ${(atMs / 1000).toFixed(1)} s. That the one led to the other is inferred.`,
      );
    }
    const stretch = longestSlowStretch(facts);
    if (lengthMs(stretch) < PATIENCE_MS || stretch.length < MEDIAN_WINDOW_FRAMES)
      return notApplicable(
        `Frames were never slow for long enough (${PATIENCE_MS / 1000} s and ${MEDIAN_WINDOW_FRAMES} frames) to call for a reaction. Force a slowdown, such as --slow-pixels 40, to find out.`,
      );
    const slow = `Frames took about ${formatMs(median(stretch.map(({ intervalMs }) => intervalMs)))} for ${(lengthMs(stretch) / 1000).toFixed(1)} s`;
    return hasLightened(stretch)
      ? notApplicable(`${slow}, and the page came to draw less. That may be a reaction, or another scene.`)
      : fail(
          `${slow}, and neither the canvas’s resolution nor the draws fell. A reaction that changes neither is not seen.`,
        );
  },
};
