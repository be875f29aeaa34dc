/** The judged frame is measured by probes, which spoil its GPU times. So they come from a frame beside it. */
import type { Inspection } from '../../capture/inspection.ts';
import { whyNoGpuTime } from '../limits.ts';
import type { Pass } from './passes.ts';

export type PassTime = { gpuMs: number } | { gpuMs: null; reason: string };

const NO_ANSWER = 'the GPU gave no answer';
const SHARED = 'its target changed without a bind, so it was timed together with another pass';

function timesIn(passes: readonly Pass[]): PassTime[] {
  const times: PassTime[] = passes.map(() => ({ gpuMs: 0 }));
  /** `owner` is the pass of its first draw or clear. */
  let stretch: { gpuMs: number | null; startedIn: number; owner?: number } | undefined;
  const close = (): void => {
    if (!stretch) return;
    const at = stretch.owner ?? stretch.startedIn;
    const { gpuMs } = times[at]!;
    if (gpuMs === null) return;
    times[at] =
      stretch.gpuMs === null ? { gpuMs: null, reason: NO_ANSWER } : { gpuMs: gpuMs + stretch.gpuMs };
  };
  for (const { steps, index } of passes) {
    for (const { kind, gpuMs } of steps) {
      if (gpuMs !== undefined || !stretch) {
        close();
        stretch = { gpuMs: gpuMs ?? null, startedIn: index };
      }
      if (kind !== 'draw' && kind !== 'clear') continue;
      stretch.owner ??= index;
      if (stretch.owner !== index) times[stretch.owner] = times[index] = { gpuMs: null, reason: SHARED };
    }
  }
  close();
  return times;
}

/** Targets may swap between frames, as those of a simulation do, so passes are matched by what they run. */
function isAlike(a: Pass, b: Pass): boolean {
  return a.target === b.target || a.draws[0]?.program === b.draws[0]?.program;
}

/** `neighbour` has the passes of the frame before the judged one, or else of the one after. */
export function passTimes(
  { context }: Inspection,
  passes: readonly Pass[],
  neighbour: readonly Pass[] | undefined,
): PassTime[] {
  const allUnknown = (reason: string): PassTime[] => passes.map(() => ({ gpuMs: null, reason }));
  const noTimer = whyNoGpuTime(context);
  if (!neighbour) return allUnknown(noTimer ?? 'the page drew only one frame, and timing needs a second');
  if (noTimer && neighbour.every(({ steps }) => steps.every(({ gpuMs }) => typeof gpuMs !== 'number')))
    return allUnknown(noTimer);
  if (neighbour.length !== passes.length || !passes.every((pass, at) => isAlike(pass, neighbour[at]!)))
    return allUnknown('the frame that was timed had other passes');
  return timesIn(neighbour);
}
