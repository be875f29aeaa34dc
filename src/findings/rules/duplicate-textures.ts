import { sum } from '../../analysis/statistics.ts';
import { duplicateTextures as findDuplicates, type Duplicates } from '../../analysis/textures/duplicates.ts';
import { textureSummary } from '../../analysis/textures/names.ts';
import { counted, formatBytes } from '../../analysis/wording.ts';
import { engineFix } from '../engine-fixes.ts';
import type { Rule } from '../finding.ts';
import { MAX_EVIDENCE_LINES } from '../hitch-rule.ts';
import { memorySeverity, textureEvidence } from '../texture-advice.ts';

/** One more copy of a 256 × 256 picture. Copies also break batches, so less counts here than for memory alone. */
const NOTABLE_WASTE_BYTES = 256 * 256 * 4;

const PROOFS: Record<Duplicates['by'], string> = {
  pixels: 'with the same pixels',
  sample: 'with the same thumbnail',
  url: 'from the same URL',
};

export const duplicateTextures: Rule = {
  id: 'duplicate-textures',
  advises: 'duplicateTextures',
  judge({ context }) {
    const groups = findDuplicates(context);
    const bytes = sum(groups, ({ wastedBytes }) => wastedBytes);
    if (bytes < NOTABLE_WASTE_BYTES) return null;
    return {
      severity: memorySeverity(bytes),
      title: `${counted(groups.length, 'image')} on the GPU more than once`,
      detail:
        'Each copy takes its own upload and its own memory, and draws that use different copies can’t be batched.',
      evidence: groups
        .slice(0, MAX_EVIDENCE_LINES)
        .map(({ textures, by }) =>
          textureEvidence(
            textures[1]!,
            `${textureSummary(textures[1]!)}: ${textures.length} copies ${PROOFS[by]}`,
          ),
        ),
      savingMs: null,
      saving: `${formatBytes(bytes)} of GPU memory`,
      fix: engineFix('duplicateTextures', context),
      basis: groups.every(({ by }) => by === 'pixels') ? 'measured' : 'inferred',
    };
  },
};
