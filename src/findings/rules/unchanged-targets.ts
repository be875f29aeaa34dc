import { latestBatching } from '../../analysis/batching/batching.ts';
import type { TargetWork } from '../../analysis/batching/targets.ts';
import { MIN_UNCHANGED_TARGET_DRAWS } from '../../analysis/batching/thresholds.ts';
import { sum } from '../../analysis/statistics.ts';
import { counted } from '../../analysis/wording.ts';
import type { Draw } from '../../capture/inspection.ts';
import { drawSaving, targetEvidence } from '../draw-saving.ts';
import { engineFix } from '../engine-fixes.ts';
import type { Rule } from '../finding.ts';

const SHAPE_TOLERANCE = 0.02;

/** A target as large as the view, and of its shape, holds the scene itself: that is only standing still. */
function holdsTheScene({ draws: [first] }: TargetWork, onCanvas: Draw | undefined): boolean {
  const [, , width = 0, height = 0] = first!.viewport;
  const [, , viewWidth = 0, viewHeight = 0] = onCanvas?.viewport ?? [];
  return (
    2 * width >= viewWidth && Math.abs((width * viewHeight) / (height * viewWidth) - 1) < SHAPE_TOLERANCE
  );
}

export const unchangedTargets: Rule = {
  id: 'unchanged-targets',
  advises: 'unchangedTarget',
  judge({ context }) {
    const batching = latestBatching(context);
    if (!batching) return null;
    const { repeats, draws } = batching;
    const onCanvas = draws.findLast(({ target }) => target.isCanvas);
    const unread = new Set(repeats.unreadTargets.map(({ target }) => target));
    const targets = repeats.unchangedTargets.filter(
      (work) => !unread.has(work.target) && !holdsTheScene(work, onCanvas),
    );
    const saved = sum(targets, (work) => work.draws.length);
    if (saved < MIN_UNCHANGED_TARGET_DRAWS) return null;
    return {
      ...drawSaving(saved, batching),
      title: `${counted(targets.length, 'render target')} redrawn with nothing changed`,
      detail:
        'The same draws went into it in each inspected frame, while the rest of the scene changed. Shadow maps and reflections of things that don’t move often do this.',
      evidence: targetEvidence(targets),
      fix: engineFix('unchangedTarget', context),
      basis: 'inferred',
    };
  },
};
