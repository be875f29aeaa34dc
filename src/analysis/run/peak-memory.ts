import type { Context } from '../../capture/model.ts';
import type { MemorySample } from '../../capture/texture.ts';
import { pageLoads, type Run } from './run.ts';

export interface PeakMemory {
  bytes: number;
  atMs: number;
  /** Those of the page that was showing. */
  contexts: Context[];
}

export function imageBytes({ textureBytes, targetBytes }: MemorySample): number {
  return textureBytes + targetBytes;
}

/** The most that the contexts of one page, with its frames and workers, held at once. */
export function peakMemory({ documents }: Run, bytesIn: (sample: MemorySample) => number): PeakMemory {
  let peak: PeakMemory = { bytes: 0, atMs: 0, contexts: [] };
  for (const load of pageLoads(documents)) {
    const contexts = load.flatMap((document) => document.contexts);
    const steps = contexts.flatMap(({ memory }) =>
      memory.map((sample, index) => ({
        atMs: sample.atMs,
        addedBytes: bytesIn(sample) - (index > 0 ? bytesIn(memory[index - 1]!) : 0),
      })),
    );
    let bytes = 0;
    for (const { atMs, addedBytes } of steps.sort((a, b) => a.atMs - b.atMs || a.addedBytes - b.addedBytes)) {
      bytes += addedBytes;
      if (bytes > peak.bytes) peak = { bytes, atMs, contexts };
    }
  }
  return peak;
}
