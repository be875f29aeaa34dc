import { useEffect, useReducer, useRef } from 'preact/hooks';
import { usePanel } from './panel-state.ts';
import type { Snapshot } from './snapshot.ts';

const MIN_PAUSE_MS = 500;
const PAUSE_PER_WORK = 10;

interface Worked<Result> {
  result: Result;
  inputs: readonly unknown[];
  snapshot: Snapshot;
  nextAtMs: number;
}

/**
 * For work that reads the whole recording. It follows `inputs` at once, and new batches the less often the
 * longer it takes.
 */
export function usePaced<Result>(work: () => Result, inputs: readonly unknown[]): Result {
  const snapshot = usePanel().snapshot.value;
  const latest = useRef<Worked<Result>>(null);
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const startMs = performance.now();
  const earlier = latest.current;
  const isDue = earlier?.snapshot !== snapshot && startMs >= (earlier?.nextAtMs ?? 0);
  if (isDue || inputs.some((input, index) => input !== earlier?.inputs[index])) {
    const result = work();
    const endMs = performance.now();
    const nextAtMs = endMs + Math.max(MIN_PAUSE_MS, (endMs - startMs) * PAUSE_PER_WORK);
    latest.current = { result, inputs, snapshot, nextAtMs };
  }
  const worked = latest.current!;
  // The batch that was passed over may have been the last.
  useEffect(() => {
    if (worked.snapshot === snapshot) return undefined;
    const timer = setTimeout(() => redraw(), worked.nextAtMs - performance.now());
    return () => clearTimeout(timer);
  });
  return worked.result;
}
