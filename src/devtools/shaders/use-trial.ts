import { useEffect, useRef, useState } from 'preact/hooks';
import type { RecordedDocument } from '../../capture/model.ts';
import { proveWarmup, type WarmupProof } from '../../warmup/proof.ts';
import { usePanel } from '../state/panel-state.ts';
import { useScope } from '../state/scope.ts';
import { captureOfLoad, loadBefore, hadWarmup } from './page-load.ts';

const MIN_PAUSE_MS = 500;
/** A proof reads both loads whole, so the longer they get the less often it is made. */
const PAUSE_PER_WORK = 10;

export interface Trial {
  proof: WarmupProof;
  before: RecordedDocument | undefined;
}

/** Follows the load that is showing as it grows. Undefined where that has no warm-up. */
export function useTrial(): Trial | undefined {
  const { snapshot, session } = usePanel();
  const { capture, document } = useScope();
  const thresholds = session.thresholds.value;
  const [trial, setTrial] = useState<Trial>();
  const nextAtMs = useRef(0);
  useEffect(() => {
    if (!hadWarmup(document)) return undefined;
    const timer = setTimeout(() => {
      const startMs = performance.now();
      const before = loadBefore(capture, document);
      const proof = proveWarmup(
        before && captureOfLoad(capture, before),
        captureOfLoad(capture, document),
        thresholds,
      );
      setTrial({ proof, before });
      const endMs = performance.now();
      nextAtMs.current = endMs + Math.max(MIN_PAUSE_MS, (endMs - startMs) * PAUSE_PER_WORK);
    }, nextAtMs.current - performance.now());
    return () => clearTimeout(timer);
  }, [snapshot.value, thresholds]);
  return trial;
}
