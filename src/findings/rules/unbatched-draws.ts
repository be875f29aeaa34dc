import { latestBatching } from '../../analysis/batching/batching.ts';
import { capitalised, drawName, headline, opportunityAction } from '../../analysis/batching/words.ts';
import { sum } from '../../analysis/statistics.ts';
import { formatCount } from '../../analysis/wording.ts';
import { drawEvidence, drawSaving, isWorthSaving } from '../draw-saving.ts';
import { batchingFix, batchingTopic, hasFix } from '../engine-fixes.ts';
import type { Rule } from '../finding.ts';
import { MAX_EVIDENCE_LINES } from '../hitch-rule.ts';

export const unbatchedDraws: Rule = {
  id: 'unbatched-draws',
  judge({ context }) {
    const batching = latestBatching(context);
    if (!batching) return null;
    const opportunities = batching.opportunities.filter((each) =>
      hasFix(batchingTopic(each), context, each.draws[0]!.program),
    );
    const saved = sum(opportunities, (each) => each.saved);
    if (!isWorthSaving(saved, batching)) return null;
    const weighty = opportunities.filter((each, rank) => rank === 0 || isWorthSaving(each.saved, batching));
    return {
      ...drawSaving(saved, batching),
      title: headline({ ...batching, opportunities, achievable: batching.draws.length - saved }),
      detail:
        'Each draw costs time in the engine, the browser and the driver, however little it paints. These can share draws and give the same picture.',
      evidence: opportunities.slice(0, MAX_EVIDENCE_LINES).map((each) => ({
        ...drawEvidence(
          `${capitalised(opportunityAction(each))} to save ${formatCount(each.saved)}, from ${drawName(each.draws[0]!)}`,
          each.draws,
        ),
        programIndex: each.program?.index,
      })),
      fix: [...new Set(weighty.map((each) => batchingFix(each, context)))].join(' Also: '),
      basis: batching.basis,
    };
  },
};
