import { isAfterLoading } from '../../analysis/loading.ts';
import { rankGroups } from '../../analysis/statistics.ts';
import { bytesOf, liveTextures } from '../../analysis/textures/memory.ts';
import { textureSummary } from '../../analysis/textures/names.ts';
import { framesDrawnSince, isUndrawn } from '../../analysis/textures/use.ts';
import { MIN_MEDIAN_FRAMES } from '../../analysis/thresholds.ts';
import { counted, formatBytes } from '../../analysis/wording.ts';
import { engineFix } from '../engine-fixes.ts';
import type { Rule } from '../finding.ts';
import { MAX_EVIDENCE_LINES } from '../hitch-rule.ts';
import { memorySeverity, NOTABLE_BYTES, textureEvidence } from '../texture-advice.ts';

/** 32 × 32 pixels. Up to this it is an engine's placeholder. */
const PLACEHOLDER_BYTES = 4096;

export const undrawnTextures: Rule = {
  id: 'undrawn-textures',
  advises: 'undrawnTextures',
  judge({ context, thresholds }) {
    // An older capture says nothing of use.
    if (context.textureUses.length === 0 || !isAfterLoading(context, context.lastDrawnAtMs ?? 0, thresholds))
      return null;
    const undrawn = liveTextures(context).filter(
      (texture) =>
        isUndrawn(texture) &&
        texture.source !== '' &&
        !texture.isPreexisting &&
        (texture.bytes ?? 0) > PLACEHOLDER_BYTES &&
        framesDrawnSince(context, texture.createdAtMs) >= MIN_MEDIAN_FRAMES,
    );
    const bytes = bytesOf(undrawn);
    if (bytes < NOTABLE_BYTES) return null;
    return {
      severity: memorySeverity(bytes),
      title: `${counted(undrawn.length, 'texture')} uploaded but never drawn`,
      detail:
        'They lengthened loading and hold GPU memory, yet no draw in this recording could read them. If they are for something that comes later in this scene, uploading them early is right.',
      evidence: rankGroups(
        undrawn,
        (texture) => textureSummary(texture),
        (texture) => texture.bytes!,
      )
        .slice(0, MAX_EVIDENCE_LINES)
        .map(({ key, items }) =>
          textureEvidence(items[0]!, items.length > 1 ? `${key}, ${items.length} times` : key),
        ),
      savingMs: null,
      saving: `${formatBytes(bytes)} of GPU memory`,
      fix: engineFix('undrawnTextures', context),
      basis: 'measured',
    };
  },
};
