/** Holds a capture to a budget. A figure that may be too low can break a limit, and can never keep one. */
import { type Limit, limitsOf, pageLimits } from '../../analysis/limits.ts';
import { isSoftwareRendered } from '../../analysis/renderer.ts';
import { drawingContexts, isWebGl, pageLoads, type Run, runOf } from '../../analysis/run/run.ts';
import { sum } from '../../analysis/statistics.ts';
import type { Thresholds } from '../../analysis/thresholds.ts';
import { counted } from '../../analysis/wording.ts';
import type { Capture } from '../../capture/capture.ts';
import { compileHitches, drawsPerFrame, hitches, p95FrameMs } from './frame-measures.ts';
import type { Measure, Reading } from './measure.ts';
import { textureMegabytes } from './memory-measure.ts';
import {
  latePrograms,
  possiblePipelinesPerFamily,
  programs,
  variantsPerFamily,
  warmupMisses,
} from './shader-measures.ts';
import type { Budget, BudgetCheck, BudgetKey, LimitResult } from './types.ts';

const MEASURES: Record<BudgetKey, Measure> = {
  drawsPerFrame,
  programs,
  latePrograms,
  variantsPerFamily,
  possiblePipelinesPerFamily,
  textureMegabytes,
  warmupMisses,
  hitches,
  compileHitches,
  p95FrameMs,
};

const NOTED_LIMITS = new Set<Limit['id']>([
  'forced-profile',
  'late-profile',
  'slowed',
  'context-lost',
  'cut-off',
]);

/** What puts every figure in doubt. */
function whyIncomplete(run: Run): string | undefined {
  const missingBatches = sum(run.documents, (document) => document.missingBatches);
  const loads = pageLoads(run.documents);
  const [unrecorded] = loads.flatMap(([page]) => pageLimits(run.capture, page!));
  // An earlier page, or a worker that was ended, lacks only its last moments.
  const cutOff = loads.at(-1)?.[0]!.notes.find(({ kind }) => kind === 'cutOff');
  const fault = run.contexts.flatMap(limitsOf).find(({ id }) => id === 'recorder-fault');
  if (cutOff)
    return `The recording ended before its route did. ${cutOff.text} Record the whole route; if it needs more time, raise --timeout.`;
  if (unrecorded)
    return `${unrecorded.text} Use "hitchscope record", or switch on workers in the panel, and record until the worker draws.`;
  if (fault) return `${fault.text}. Record it again.`;
  if (!run.contexts.some(isWebGl)) {
    return `No WebGL context was recorded${run.contexts.length > 0 ? ', only Canvas 2D' : ''}. Check the address and that this browser has WebGL, start recording before the page opens, and record until the app draws (--until).`;
  }
  if (drawingContexts(run).length === 0)
    return 'The page made a WebGL context and drew nothing. Record until the app draws (--until), or start it with a --scenario.';
  if (missingBatches > 0)
    return `The recording has gaps (${counted(missingBatches, 'part')} lost), so its figures may be too low. Record it again.`;
  if (run.documents.some(({ isAttachedLate, contexts }) => isAttachedLate && contexts.some(isWebGl)))
    return 'Recording began after the page had started, so its first work is missing. Use "hitchscope record", or "Clear and reload" in the panel.';
  return undefined;
}

function verdictOf({ value, doubt }: Reading, limit: number): LimitResult['verdict'] {
  if (value !== null && value > limit) return 'over';
  return value === null || doubt !== undefined ? 'unknown' : 'pass';
}

export function checkBudget(capture: Capture, budget: Budget, thresholds: Thresholds): BudgetCheck {
  const run = runOf(capture, thresholds);
  const incomplete = whyIncomplete(run);
  const drawing = drawingContexts(run);
  const isSoftware = drawing.some(isSoftwareRendered);
  const notes = new Set<string>();
  const results = (Object.entries(budget) as [BudgetKey, number][]).map(([key, limit]): LimitResult => {
    const measure = MEASURES[key];
    const own: Reading = run.contexts.some(isWebGl) ? measure.read(run) : { value: null };
    const reading = { ...own, doubt: incomplete ?? own.doubt };
    const verdict = verdictOf(reading, limit);
    if (reading.note) notes.add(reading.note);
    return {
      key,
      limit,
      measured: reading.value,
      verdict,
      reason: reading.doubt ?? null,
      blame: verdict === 'over' ? (reading.blame?.(limit) ?? []) : [],
      isSoftwareTimed: isSoftware && measure.isTimed === true,
    };
  });
  if (isSoftware) {
    const timedKeys = results.filter(({ isSoftwareTimed }) => isSoftwareTimed).map(({ key }) => key);
    notes.add(
      `A software renderer drew these frames. Counts hold without a GPU; times need a real one${timedKeys.length > 0 ? `, so don't rely on ${timedKeys.join(' or ')} from this machine` : ''}.`,
    );
  }
  for (const { id, text } of drawing.flatMap(limitsOf))
    if (NOTED_LIMITS.has(id) && !(id === 'cut-off' && incomplete)) notes.add(text);
  return { passed: results.every(({ verdict }) => verdict === 'pass'), results, notes: [...notes] };
}
