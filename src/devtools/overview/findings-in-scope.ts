import type { Thresholds } from '../../analysis/thresholds.ts';
import type { Finding } from '../../findings/finding.ts';
import { findingsFor } from '../../findings/findings.ts';
import { frameFilter } from '../state/ranges.ts';
import type { Scope } from '../state/scope.ts';

/**
 * Rules know nothing of a range. They are given only its hitches, and a finding that rests on frames
 * outside it is left out. One about a steady cost names no frame, and stays.
 */
export function findingsInScope(scope: Scope, thresholds: Thresholds): Finding[] {
  const isInRange = frameFilter(scope.document.frames, scope.range.value);
  return findingsFor(scope.capture, [scope.context], scope.hitches.value, thresholds).filter(({ evidence }) =>
    evidence.every(({ frameNumber }) => frameNumber === undefined || isInRange(frameNumber)),
  );
}
