import type { Hitch } from '../analysis/hitch.ts';
import { isAfterLoading } from '../analysis/loading.ts';
import type { Thresholds } from '../analysis/thresholds.ts';
import type { Capture } from '../capture/capture.ts';
import type { Context } from '../capture/model.ts';
import { hasFix } from './engine-fixes.ts';
import { type Facts, type Finding, type Rule, SEVERITIES } from './finding.ts';
import { blockingLinkQuery } from './rules/blocking-link-query.ts';
import { compileHitches } from './rules/compile-hitches.ts';
import { duplicatePrograms } from './rules/duplicate-programs.ts';
import { duplicateTextures } from './rules/duplicate-textures.ts';
import { gpuHitches } from './rules/gpu-hitches.ts';
import { growingMemory } from './rules/growing-memory.ts';
import { latePrograms } from './rules/late-programs.ts';
import { massRebuild } from './rules/mass-rebuild.ts';
import { oversizedTextures } from './rules/oversized-textures.ts';
import { redundantCalls } from './rules/redundant-calls.ts';
import { refusedCalls } from './rules/refused-calls.ts';
import { resizeHitches } from './rules/resize-hitches.ts';
import { scaleHunting } from './rules/scale-hunting.ts';
import { scriptHitches } from './rules/script-hitches.ts';
import { slowFrames } from './rules/slow-frames.ts';
import { slowedHitches } from './rules/slowed-hitches.ts';
import { sparseAtlas } from './rules/sparse-atlas.ts';
import { staticLayers } from './rules/static-layers.ts';
import { steadySync } from './rules/steady-sync.ts';
import { steadyUpload } from './rules/steady-upload.ts';
import { syncHitches } from './rules/sync-hitches.ts';
import { unbatchedDraws } from './rules/unbatched-draws.ts';
import { unchangedTargets } from './rules/unchanged-targets.ts';
import { undrawnPrograms } from './rules/undrawn-programs.ts';
import { undrawnTextures } from './rules/undrawn-textures.ts';
import { unknownHitches } from './rules/unknown-hitches.ts';
import { unreadTargets } from './rules/unread-targets.ts';
import { uploadHitches } from './rules/upload-hitches.ts';

export const RULES: readonly Rule[] = [
  compileHitches,
  uploadHitches,
  syncHitches,
  resizeHitches,
  scriptHitches,
  gpuHitches,
  unknownHitches,
  massRebuild,
  duplicatePrograms,
  latePrograms,
  undrawnPrograms,
  blockingLinkQuery,
  slowFrames,
  steadySync,
  steadyUpload,
  scaleHunting,
  unbatchedDraws,
  staticLayers,
  unchangedTargets,
  unreadTargets,
  redundantCalls,
  undrawnTextures,
  duplicateTextures,
  growingMemory,
  oversizedTextures,
  sparseAtlas,
  refusedCalls,
  slowedHitches,
];

/** A rule that fails says so in its own place, and the rest still run. */
function applyRule(rule: Rule, facts: Facts): Finding[] {
  const origin = { id: rule.id, contextIndex: facts.context.index };
  try {
    if (rule.advises && !hasFix(rule.advises, facts.context)) return [];
    const verdict = rule.judge(facts);
    return verdict ? [{ ...origin, ...verdict }] : [];
  } catch (error) {
    const failure = { title: `The check “${rule.id}” could not run`, detail: String(error), evidence: [] };
    const fix = 'This is a fault in Hitchscope, not in the page.';
    return [
      {
        ...origin,
        ...failure,
        severity: 'low',
        savingMs: null,
        saving: 'unavailable',
        fix,
        basis: 'inferred',
      },
    ];
  }
}

/** The most severe first, then the largest saving. */
export function findingsFor(
  capture: Capture,
  contexts: readonly Context[],
  allHitches: readonly Hitch[],
  thresholds: Thresholds,
): Finding[] {
  return contexts
    .flatMap((context) => {
      const hitches = allHitches.filter(
        ({ contextIndex, startMs }) =>
          contextIndex === context.index && isAfterLoading(context, startMs, thresholds),
      );
      const facts = { capture, context, hitches, thresholds };
      return RULES.flatMap((rule) => applyRule(rule, facts));
    })
    .sort(
      (a, b) =>
        SEVERITIES.indexOf(a.severity) - SEVERITIES.indexOf(b.severity) ||
        (b.savingMs ?? 0) - (a.savingMs ?? 0),
    );
}
