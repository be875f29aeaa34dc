import { liveTextures } from '../../analysis/textures/memory.ts';
import { textureSummary } from '../../analysis/textures/names.ts';
import { counted, formatCount } from '../../analysis/wording.ts';
import type { Texture } from '../../capture/model.ts';
import type { Rule } from '../finding.ts';
import { MAX_EVIDENCE_LINES } from '../hitch-rule.ts';
import { textureEvidence } from '../texture-advice.ts';

/** Limits halve from one class of device to the next, so a side this near to one fails on the class below. */
const NEAR_LIMIT_SHARE = 0.8;

function shareOfLimit({ width, height, sizeLimit = Infinity }: Texture): number {
  return Math.max(width, height) / sizeLimit;
}

export const oversizedTextures: Rule = {
  id: 'oversized-textures',
  judge({ context }) {
    const large = liveTextures(context)
      .filter((texture) => shareOfLimit(texture) > NEAR_LIMIT_SHARE)
      .sort((a, b) => shareOfLimit(b) - shareOfLimit(a));
    if (large.length === 0) return null;
    const refusedCount = large.filter((texture) => shareOfLimit(texture) > 1).length;
    return {
      severity: refusedCount > 0 ? 'high' : 'medium',
      title:
        refusedCount > 0
          ? `${counted(refusedCount, 'texture')} over this device’s size limit`
          : `${counted(large.length, 'texture')} near this device’s size limit`,
      detail:
        'A device refuses a texture whose side is over its limit, and draws black in its place, unless the engine scales it down first. Many phones stop at 4,096 pixels.',
      evidence: large
        .slice(0, MAX_EVIDENCE_LINES)
        .map((texture) =>
          textureEvidence(
            texture,
            `${textureSummary(texture)}; the limit is ${formatCount(texture.sizeLimit!)} a side`,
          ),
        ),
      savingMs: null,
      saving: 'no time; it keeps the page working on smaller devices',
      fix: 'Split the image into tiles of at most 4,096 pixels a side, or choose its size from `gl.getParameter(gl.MAX_TEXTURE_SIZE)`.',
      basis: 'measured',
    };
  },
};
