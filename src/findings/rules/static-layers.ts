import { latestBatching } from '../../analysis/batching/batching.ts';
import { layerSentence } from '../../analysis/batching/words.ts';
import { counted, formatCount } from '../../analysis/wording.ts';
import { drawEvidence, drawSaving, isWorthSaving } from '../draw-saving.ts';
import { engineFix } from '../engine-fixes.ts';
import type { Rule } from '../finding.ts';
import { MAX_EVIDENCE_LINES } from '../hitch-rule.ts';

export const staticLayers: Rule = {
  id: 'static-layers',
  advises: 'cacheLayer',
  judge({ context }) {
    const batching = latestBatching(context);
    if (!batching) return null;
    const { draws, repeats } = batching;
    const layers = repeats.staticLayers.filter(({ saved }) => saved > 0);
    // Many short layers are objects that happen to rest, and each would need a texture of its own.
    if (!isWorthSaving(layers[0]?.saved ?? 0, batching)) return null;
    return {
      ...drawSaving(draws.length - repeats.afterCaching, batching),
      title: `${counted(draws.length, 'draw')} could be ${formatCount(repeats.afterCaching)}: cache ${counted(layers.length, 'layer')} that ${layers.length === 1 ? 'doesn’t' : 'don’t'} change`,
      detail:
        'These draws gave the same picture in each inspected frame while others moved. If they seldom change, one texture can stand in for them. That is an alternative to batching them, so the two savings don’t add up.',
      evidence: layers
        .slice(0, MAX_EVIDENCE_LINES)
        .map((layer) => drawEvidence(layerSentence(layer), layer.draws)),
      fix: engineFix('cacheLayer', context),
      basis: 'inferred',
    };
  },
};
