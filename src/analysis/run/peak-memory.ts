import type { Context } from '../../capture/model.ts';
import type { MemorySample } from '../../capture/texture.ts';
import { pageLoads, type Run } from './run.ts';

const INSTANT_MS = 0.01;

export interface PeakMemory {
  bytes: number;
  atMs: number;
  /** Those of the page that was showing. */
  contexts: Context[];
}

export function imageBytes({ textureBytes, targetBytes }: MemorySample): number {
  return textureBytes + targetBytes;
}

/** A frame that is removed deletes nothing, and frees all the same. */
function stepsOf(
  { memory, document }: Context,
  bytesIn: (sample: MemorySample) => number,
): { atMs: number; addedBytes: number }[] {
  const steps = memory.map((sample, index) => ({
    atMs: sample.atMs,
    addedBytes: bytesIn(sample) - (index > 0 ? bytesIn(memory[index - 1]!) : 0),
  }));
  const [left, last] = [document.notes.find(({ kind }) => kind === 'left'), memory.at(-1)];
  // Its last sample may have been taken as it left, and still counts.
  if (left && last)
    steps.push({ atMs: Math.max(left.atMs, last.atMs) + INSTANT_MS, addedBytes: -bytesIn(last) });
  return steps;
}

/** The most that the contexts of one page, with its frames and workers, held at once. */
export function peakMemory({ documents }: Run, bytesIn: (sample: MemorySample) => number): PeakMemory {
  let peak: PeakMemory = { bytes: 0, atMs: 0, contexts: [] };
  for (const load of pageLoads(documents)) {
    const contexts = load.flatMap((document) => document.contexts);
    const steps = contexts.flatMap((context) => stepsOf(context, bytesIn));
    let bytes = 0;
    for (const { atMs, addedBytes } of steps.sort((a, b) => a.atMs - b.atMs || a.addedBytes - b.addedBytes)) {
      bytes += addedBytes;
      if (bytes > peak.bytes) peak = { bytes, atMs, contexts };
    }
  }
  return peak;
}
