import { useMemo } from 'preact/hooks';
import type { Finding } from '../../findings/finding.ts';
import { findingsFor } from '../../findings/findings.ts';
import { usePanel } from '../state/panel-state.ts';
import { useScope } from '../state/scope.ts';

/** The chosen context's, over the whole recording, whatever range is selected. */
export function useContextFindings(): Finding[] {
  const { snapshot, session } = usePanel();
  const { context } = useScope();
  const { capture, hitches } = snapshot.value;
  const thresholds = session.thresholds.value;
  return useMemo(
    () => findingsFor(capture, [context], hitches, thresholds),
    [snapshot.value, context, thresholds],
  );
}
