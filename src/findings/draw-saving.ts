/** What the findings about draws have in common. */
import type { Batching } from '../analysis/batching/batching.ts';
import type { TargetWork } from '../analysis/batching/targets.ts';
import {
  HIGH_SAVED_DRAWS,
  MEDIUM_SAVED_DRAWS,
  MIN_SAVED_DRAWS,
  MIN_SAVED_SHARE,
} from '../analysis/batching/thresholds.ts';
import { targetSentence } from '../analysis/batching/words.ts';
import { counted, formatCount } from '../analysis/wording.ts';
import type { Draw } from '../capture/inspection.ts';
import type { FindingEvidence, Verdict } from './finding.ts';
import { MAX_EVIDENCE_LINES } from './hitch-rule.ts';

export function isWorthSaving(saved: number, { draws }: Batching): boolean {
  return saved >= Math.max(MIN_SAVED_DRAWS, draws.length * MIN_SAVED_SHARE);
}

export function drawSaving(
  saved: number,
  { draws }: Batching,
): Pick<Verdict, 'severity' | 'savingMs' | 'saving'> {
  return {
    severity: saved >= HIGH_SAVED_DRAWS ? 'high' : saved >= MEDIUM_SAVED_DRAWS ? 'medium' : 'low',
    savingMs: null,
    saving: `${formatCount(saved)} of ${counted(draws.length, 'draw')} a frame. The time depends on the device, since single draws are not timed`,
  };
}

export function drawEvidence(text: string, [first]: readonly Draw[]): FindingEvidence {
  return { text, drawIndex: first?.drawIndex, stackIndex: first?.stack?.index };
}

export function targetEvidence(targets: readonly TargetWork[]): FindingEvidence[] {
  return targets.slice(0, MAX_EVIDENCE_LINES).map((work) => ({
    ...drawEvidence(targetSentence(work), work.draws),
    textureIndex: work.texture?.index,
  }));
}
