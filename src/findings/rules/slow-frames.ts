import { frameGpuMs, frameTotal, isPaced } from '../../analysis/frame-length.ts';
import { isAfterLoading } from '../../analysis/loading.ts';
import { mainContext } from '../../analysis/main-context.ts';
import { isSoftwareRendered } from '../../analysis/renderer.ts';
import { median } from '../../analysis/statistics.ts';
import { MEDIAN_WINDOW_FRAMES, MIN_MEDIAN_FRAMES } from '../../analysis/thresholds.ts';
import { formatCount, formatMs } from '../../analysis/wording.ts';
import type { Frame } from '../../capture/model.ts';
import { engineFix } from '../engine-fixes.ts';
import type { Facts, Rule } from '../finding.ts';

const TARGET_MS = 1000 / 60;
/** Under 40 frames a second. */
const SLOW_MS = 25;
/** Under 20. */
const SEVERE_MS = 50;
/** Work must fill this much of the frame, or the page has capped its rate, or the display has. */
const BUSY_SHARE = 0.7;

const SCRIPT_FIX =
  'Record in the Performance panel to see which functions take the time. If the engine’s render call does, inspect a frame in Draws: fewer draws take less script.';

function latestFrames({ context, thresholds }: Facts): Frame[] {
  const { frames } = context.document;
  const from = Math.max(0, frames.length - MEDIAN_WINDOW_FRAMES);
  return frames
    .slice(from)
    .filter(
      (frame, at) =>
        isPaced(frames, from + at) &&
        frameTotal(frame, 'draws') > 0 &&
        isAfterLoading(context, frame.startMs, thresholds),
    );
}

/** A page that is slow all the time has no hitches, and would otherwise get a clean report. */
export const slowFrames: Rule = {
  id: 'slow-frames',
  judge(facts) {
    const { capture, context } = facts;
    // A software renderer's times say nothing of a visitor's.
    if (isSoftwareRendered(context) !== false || context !== mainContext(capture)) return null;
    const frames = latestFrames(facts);
    const frameMs = median(frames.map(({ intervalMs }) => intervalMs));
    if (frames.length < MIN_MEDIAN_FRAMES || frameMs < SLOW_MS) return null;
    const scriptMs = median(frames.map((frame) => frame.scriptMs));
    const timedMs = frames.flatMap((frame) => frameGpuMs(frame) ?? []);
    const gpuMs = timedMs.length * 2 >= frames.length ? median(timedMs) : null;
    if (Math.max(scriptMs, gpuMs ?? 0) < frameMs * BUSY_SHARE) return null;
    // Script that waits for the GPU is as long as the GPU's work, and a little longer.
    const isGpuBound = gpuMs !== null && gpuMs >= frameMs * BUSY_SHARE;
    const gpuWords = gpuMs === null ? 'GPU time is unavailable' : `${formatMs(gpuMs)} on the GPU`;
    return {
      severity: frameMs >= SEVERE_MS ? 'high' : 'medium',
      title: `It runs at ${formatCount(1000 / frameMs)} frames a second, held back by ${isGpuBound ? 'the GPU' : 'script'}`,
      detail: 'No frame stands out as a hitch, because the usual frame is this slow.',
      evidence: [
        {
          text: `The median of the last ${formatCount(frames.length)} frames took ${formatMs(frameMs)}: ${formatMs(scriptMs)} of script; ${gpuWords}`,
          frameNumber: frames.at(-1)!.number,
        },
      ],
      savingMs: null,
      saving: `${formatMs(frameMs - TARGET_MS)} a frame must go, to reach 60 frames a second`,
      fix: isGpuBound
        ? `Inspect a frame in Draws to see which pass takes the time. If it covers the screen, draw fewer pixels. ${engineFix('resolution', context)}`
        : SCRIPT_FIX,
      basis: 'measured',
    };
  },
};
