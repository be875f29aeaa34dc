import type { Hitch } from '../analysis/hitch.ts';
import { isAfterLoading } from '../analysis/loading.ts';
import type { Thresholds } from '../analysis/thresholds.ts';
import type { Capture } from '../capture/capture.ts';
import type { Context } from '../capture/model.ts';
import { ATLAS_RULES } from './atlas-rules.ts';
import { DRAW_RULES } from './draw-rules.ts';
import { TEXTURE_RULES } from './texture-rules.ts';
import { type Facts, type Finding, type Rule, SEVERITIES } from './finding.ts';
import { blockingLinkQuery } from './rules/blocking-link-query.ts';
import { compileHitches } from './rules/compile-hitches.ts';
import { duplicatePrograms } from './rules/duplicate-programs.ts';
import { gpuHitches } from './rules/gpu-hitches.ts';
import { latePrograms } from './rules/late-programs.ts';
import { massRebuild } from './rules/mass-rebuild.ts';
import { resizeHitches } from './rules/resize-hitches.ts';
import { scaleHunting } from './rules/scale-hunting.ts';
import { scriptHitches } from './rules/script-hitches.ts';
import { steadySync } from './rules/steady-sync.ts';
import { steadyUpload } from './rules/steady-upload.ts';
import { syncHitches } from './rules/sync-hitches.ts';
import { undrawnPrograms } from './rules/undrawn-programs.ts';
import { unknownHitches } from './rules/unknown-hitches.ts';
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
  steadySync,
  steadyUpload,
  scaleHunting,
  ...DRAW_RULES,
  ...TEXTURE_RULES,
  ...ATLAS_RULES,
];

/** A rule that fails says so in its own place, and the rest still run. */
function applyRule(rule: Rule, facts: Facts): Finding[] {
  const origin = { id: rule.id, contextIndex: facts.context.index };
  try {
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
