import type { RecordedDocument } from '../../capture/model.ts';
import { proveWarmup, type WarmupProof } from '../../warmup/proof.ts';
import { usePanel } from '../state/panel-state.ts';
import { useScope } from '../state/scope.ts';
import { usePaced } from '../state/use-paced.ts';
import { captureOfLoad, loadBefore, hadWarmup } from './page-load.ts';

export interface Trial {
  proof: WarmupProof;
  before: RecordedDocument | undefined;
}

/** Follows the load that is showing as it grows. Undefined where that has no warm-up. */
export function useTrial(): Trial | undefined {
  const { capture, document } = useScope();
  const thresholds = usePanel().session.thresholds.value;
  const isTrial = hadWarmup(document);
  return usePaced(() => {
    if (!isTrial) return undefined;
    const before = loadBefore(capture, document);
    const after = captureOfLoad(capture, document);
    return { proof: proveWarmup(before && captureOfLoad(capture, before), after, thresholds), before };
  }, [isTrial, thresholds]);
}
