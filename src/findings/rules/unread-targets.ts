import { latestBatching } from '../../analysis/batching/batching.ts';
import { sum } from '../../analysis/statistics.ts';
import { counted } from '../../analysis/wording.ts';
import { drawSaving, targetEvidence } from '../draw-saving.ts';
import { engineFix } from '../engine-fixes.ts';
import type { Rule } from '../finding.ts';

export const unreadTargets: Rule = {
  id: 'unread-targets',
  advises: 'unreadTarget',
  judge({ context }) {
    const batching = latestBatching(context);
    const targets = batching?.repeats.unreadTargets ?? [];
    // A page that reads pixels now and then may be reading these, between inspections.
    if (!batching || targets.length === 0 || context.tallies.some(({ method }) => method === 'readPixels'))
      return null;
    return {
      ...drawSaving(
        sum(targets, ({ draws }) => draws.length),
        batching,
      ),
      title: `${counted(targets.length, 'render target')} drawn in every frame and never read`,
      detail:
        'No draw sampled it in the inspected frames, and nothing copied it or read it back, so its draws did not reach the screen.',
      evidence: targetEvidence(targets),
      fix: engineFix('unreadTarget', context),
      basis: 'inferred',
    };
  },
};
