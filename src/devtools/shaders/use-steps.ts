import { useLayoutEffect, useState } from 'preact/hooks';
import { finish, type Steps } from '../../analysis/steps.ts';
import { SLICE_MS } from '../state/variant-pacing.ts';
import { useIsPrinting } from '../widgets/printing.ts';

/** Runs long work a slice at a time. Returns a function that cancels it. */
export function runInSlices<Result>(steps: Steps<Result>, onDone: (result: Result) => void): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const runSlice = (): void => {
    for (const endMs = performance.now() + SLICE_MS; performance.now() < endMs;) {
      const step = steps.next();
      if (step.done) return onDone(step.value);
    }
    timer = setTimeout(runSlice);
  };
  runSlice();
  return () => clearTimeout(timer);
}

/** Starts anew when `inputs` change. Gives the latest result: undefined before the first. */
export function useSteps<Result>(start: () => Steps<Result>, inputs: readonly unknown[]): Result | undefined {
  const [result, setResult] = useState<Result>();
  const isPrinting = useIsPrinting();
  useLayoutEffect(() => (isPrinting ? setResult(finish(start())) : runInSlices(start(), setResult)), inputs);
  return result;
}
