import { useLayoutEffect, useState } from 'preact/hooks';
import type { Steps } from '../../analysis/steps.ts';
import { SLICE_MS } from '../state/variant-pacing.ts';

/** Runs long work a slice at a time, anew when `inputs` change. Gives the latest result: undefined before the first. */
export function useSteps<Result>(start: () => Steps<Result>, inputs: readonly unknown[]): Result | undefined {
  const [result, setResult] = useState<Result>();
  useLayoutEffect(() => {
    const steps = start();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const runSlice = (): void => {
      for (const endMs = performance.now() + SLICE_MS; performance.now() < endMs;) {
        const step = steps.next();
        if (step.done) return setResult(step.value);
      }
      timer = setTimeout(runSlice);
    };
    runSlice();
    return () => clearTimeout(timer);
  }, inputs);
  return result;
}
