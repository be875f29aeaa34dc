/** What the run-time advice for Canvas 2D goes by, from a context's latest frames. */
import type { Context } from '../../capture/model.ts';
import { appControllerOf } from '../../tiers/app-controller.ts';
import { canvas2dAdvice } from '../../tiers/back-end.ts';
import { SLOW_STREAK_DEFAULTS } from '../../tiers/policies/slow-streak.ts';
import { isPaced } from '../frame-length.ts';
import { sum } from '../statistics.ts';
import { toldRenderer } from './facts.ts';

const { meanFrames } = SLOW_STREAK_DEFAULTS;
/** Scales come from sizes in whole pixels. */
const SCALE_STEPS = 50;
const TRIANGLES = 4;
const TRIANGLE_FAN = 6;

/** Textured triangles, blended and with no depth test. Anything else is more than Canvas 2D can draw. */
function drawsOnlySprites({ programs, totals }: Context): boolean {
  return (
    totals.textureBinds > 0 &&
    programs.every(({ pipelines }) =>
      pipelines.every(
        ({ state: { mode, blend, depth } }) =>
          mode >= TRIANGLES && mode <= TRIANGLE_FAN && blend.length > 0 && depth.length === 0,
      ),
    )
  );
}

/** All of it is inferred: the resolution scale from the canvas's resizes, and the sprites from the triangles. */
export function runningAdvice(context: Context): string[] {
  const { api, document } = context;
  if (api === '2d') return [];
  const { frames } = document;
  const latest = frames.slice(-meanFrames);
  const firstIndex = frames.length - latest.length;
  const paced = latest.filter((_frame, index) => isPaced(frames, firstIndex + index));
  const triangles = Math.max(
    0,
    ...latest.map(({ work }) => sum(work, (each) => (each.context === context ? each.primitives : 0))),
  );
  return canvas2dAdvice({
    api,
    renderer: toldRenderer(context),
    // The last frame of a recording is cut short.
    meanFps:
      paced.length >= meanFrames - 1
        ? (1000 * paced.length) / sum(paced, ({ intervalMs }) => intervalMs)
        : null,
    resolutionScale:
      Math.round(appControllerOf(context).scaleBefore(latest[0]?.startMs ?? 0) * SCALE_STEPS) / SCALE_STEPS,
    sprites: triangles > 0 && drawsOnlySprites(context) ? Math.ceil(triangles / 2) : null,
  });
}
