/** The release checklist. An item passes only on evidence: what the capture can't tell is not applicable. */
import { mainContext } from '../analysis/main-context.ts';
import { DEFAULT_THRESHOLDS, type Thresholds } from '../analysis/thresholds.ts';
import type { Capture } from '../capture/capture.ts';
import type { Context } from '../capture/model.ts';
import type { Finding } from '../findings/finding.ts';
import { type Check, type ChecklistItem, notApplicable } from './checklist/check.ts';
import { capabilitiesDetected, resolutionScales } from './checklist/device.ts';
import { drawsBatched, layersCached, texturesAtlased } from './checklist/draws.ts';
import { shadersPrecompiled } from './checklist/shaders.ts';
import { reactsToSlowFrames } from './checklist/slow-frames.ts';
import { texturesFit } from './checklist/textures.ts';

export type { ChecklistItem };

export const STATUS_LABELS: Record<ChecklistItem['status'], string> = {
  pass: 'Pass',
  fail: 'Fail',
  'not-applicable': 'Not applicable',
};

const CHECKS: readonly Check[] = [
  capabilitiesDetected,
  shadersPrecompiled,
  drawsBatched,
  texturesAtlased,
  layersCached,
  reactsToSlowFrames,
  resolutionScales,
  texturesFit,
];

/** Given a context, it is about that one alone, and takes only its findings. */
export function releaseChecklist(
  capture: Capture,
  findings: readonly Finding[],
  thresholds: Thresholds = DEFAULT_THRESHOLDS,
  context?: Context,
): ChecklistItem[] {
  const main = context ?? mainContext(capture);
  const contexts = context ? [context] : capture.contexts;
  return CHECKS.map((check) => ({
    id: check.id,
    title: check.title,
    ...(main && main.totals.draws > 0
      ? check.judge({ contexts, main, findings, thresholds })
      : notApplicable('Nothing was drawn while the page was recorded.')),
  }));
}

/** Such as "3 passed, 1 failed, 4 not applicable". */
export function checklistTally(items: readonly ChecklistItem[]): string {
  const count = (wanted: ChecklistItem['status']): number =>
    items.filter(({ status }) => status === wanted).length;
  return `${count('pass')} passed, ${count('fail')} failed, ${count('not-applicable')} not applicable`;
}
