import { hitchHeadline } from '../../analysis/explain.ts';
import { slowdownAside, slowdownMsInHitch } from '../../analysis/override.ts';
import { counted } from '../../analysis/wording.ts';
import type { Rule } from '../finding.ts';
import { MAX_EVIDENCE_LINES } from '../hitch-rule.ts';

export const slowedHitches: Rule = {
  id: 'slowed-hitches',
  judge({ context: { document }, hitches, thresholds }) {
    const slowed = hitches
      .filter((hitch) => hitch.durationMs - slowdownMsInHitch(document, hitch) <= thresholds.hitchMs)
      .sort((a, b) => b.durationMs - a.durationMs);
    if (slowed.length === 0) return null;
    return {
      severity: 'high',
      title: `${counted(slowed.length, 'hitch', 'hitches')} made by the forced slowdown`,
      detail:
        'Hitchscope held the page up after these frames, to stand in for a slower device. Without that time they would be no hitches here, whatever cause is listed for them.',
      evidence: slowed.slice(0, MAX_EVIDENCE_LINES).map((hitch) => ({
        text: hitchHeadline(hitch) + slowdownAside(document, hitch),
        frameNumber: hitch.frameNumber,
      })),
      savingMs: null,
      saving: 'unavailable: the time is not the page’s own',
      fix: 'Record without the slowdown to see the page’s own hitches. To run well on a device this slow, do less in those frames or draw fewer pixels.',
      basis: 'measured',
    };
  },
};
