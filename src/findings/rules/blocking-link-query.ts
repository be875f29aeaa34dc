import { BLOCKING_WAIT_MS, MIN_LINKS_WAITED_IN_TURN } from '../../analysis/shaders/thresholds.ts';
import { buildCallsOf, isLinkedLate, type Variant } from '../../analysis/shaders/variant.ts';
import { largest, sum } from '../../analysis/statistics.ts';
import { variantsOf } from '../../analysis/variants.ts';
import { counted, formatMs } from '../../analysis/wording.ts';
import type { TimedCall } from '../../capture/model.ts';
import { engineFix } from '../engine-fixes.ts';
import type { Rule } from '../finding.ts';
import { MAX_EVIDENCE_LINES } from '../hitch-rule.ts';
import { shaderBlame, variantEvidence } from '../shader-blame.ts';

/** These start the work. The time in them is spent with or without parallel compile. */
const NOT_QUERIES = new Set(['compileShader', 'linkProgram']);

interface Wait {
  variant: Variant;
  longest: TimedCall;
  durationMs: number;
}

/** Where the page polled until the link had finished, a slow query waited for something else. */
function waitOf(variant: Variant): Wait | [] {
  if (variant.link.readyAtMs !== undefined || variant.lastLink.readyAtMs !== undefined) return [];
  const queries = buildCallsOf(variant).filter(({ method }) => !NOT_QUERIES.has(method));
  const longest = largest(queries, ({ durationMs }) => durationMs);
  if (!longest || longest.durationMs < BLOCKING_WAIT_MS) return [];
  return { variant, longest, durationMs: sum(queries, ({ durationMs }) => durationMs) };
}

/** Rebuilds and copies should not be built at all, so how they were waited for is beside the point. */
export const blockingLinkQuery: Rule = {
  id: 'blocking-link-query',
  advises: 'parallelCompile',
  judge(facts) {
    const { context, thresholds } = facts;
    if (!context.hasParallelCompile) return null;
    const { explained } = shaderBlame(facts);
    const all = variantsOf(context)
      .variants.filter((variant) => !explained.has(variant))
      .flatMap(waitOf);
    const inPlay = all.filter(({ variant }) => isLinkedLate(variant, thresholds));
    const waits = all.length - inPlay.length >= MIN_LINKS_WAITED_IN_TURN ? all : inPlay;
    if (waits.length === 0) return null;
    const savingMs = sum(waits, ({ durationMs }) => durationMs);
    return {
      severity: 'low',
      title: `Script waited for ${counted(waits.length, 'link')} that could have finished in the background`,
      detail:
        'This browser can compile in parallel, but the page asked about a program before it was ready, and any such question stops script until it is.',
      evidence: waits
        .sort((a, b) => b.durationMs - a.durationMs)
        .slice(0, MAX_EVIDENCE_LINES)
        .map(({ variant, longest }) => ({
          ...variantEvidence(
            variant,
            `${longest.method} waited ${formatMs(longest.durationMs)} for ${variant.name}`,
          ),
          stackIndex: longest.stack?.index,
        })),
      savingMs,
      saving: `up to ${formatMs(savingMs)} of script waiting; the first-draw stall stays`,
      fix: engineFix('parallelCompile', context),
      basis: 'measured',
    };
  },
};
