import { computed, type ReadonlySignal } from '@preact/signals';
import { isPaced } from '../../analysis/frame-length.ts';
import { formatCount } from '../../analysis/wording.ts';
import type { Context } from '../../capture/model.ts';
import { addCounters, type Counters, emptyCounters } from '../../capture/tables.ts';
import { frameIndexesIn } from '../state/ranges.ts';
import type { Scope } from '../state/scope.ts';

/** A second at 60 Hz: steady enough to read, and quick enough to follow the scene. */
export const LIVE_FRAMES = 60;

export const COUNTERS = [
  { key: 'draws', label: 'Draws', meaning: 'Draw calls' },
  { key: 'primitives', label: 'Primitives', meaning: 'Triangles, lines and points' },
  {
    key: 'textureBinds',
    label: 'Texture binds',
    meaning: 'Switches from one texture to another, needless ones included',
  },
  {
    key: 'programChanges',
    label: 'Program changes',
    meaning: 'Switches from one material’s shaders to another’s',
  },
  {
    key: 'links',
    label: 'Compiles',
    meaning: 'Programs linked: one for each new material, effect or variant',
  },
] as const satisfies readonly { key: keyof Counters; label: string; meaning: string }[];

/** The means are over the selected range, or else the latest frames. Null where no frame has a value. */
export interface Counts {
  total: Counters;
  perFrame(counter: keyof Counters): number;
  fps: number | null;
  scriptMs: number | null;
  gpuMs: number | null;
}

class Mean {
  #sum = 0;
  #count = 0;

  add(value: number): void {
    this.#sum += value;
    this.#count++;
  }

  get value(): number | null {
    return this.#count > 0 ? this.#sum / this.#count : null;
  }
}

function countFrames(context: Context, first: number, end: number): Counts {
  const { frames } = context.document;
  const total = emptyCounters();
  const [intervalMs, scriptMs, gpuMs] = [new Mean(), new Mean(), new Mean()];
  let framesWorked = 0;
  for (let index = first; index < end; index++) {
    const frame = frames[index]!;
    if (isPaced(frames, index)) intervalMs.add(frame.intervalMs);
    if (!frame.isSuspended) scriptMs.add(frame.scriptMs);
    const work = frame.work.find((each) => each.context === context);
    if (!work) continue;
    framesWorked++;
    addCounters(total, work);
    if (work.gpuMs !== null) gpuMs.add(work.gpuMs);
  }
  return {
    total,
    perFrame: (counter) => total[counter] / Math.max(1, framesWorked),
    fps: intervalMs.value ? 1000 / intervalMs.value : null,
    scriptMs: scriptMs.value,
    gpuMs: gpuMs.value,
  };
}

export function watchCounts(scope: Scope): ReadonlySignal<Counts> {
  const { context, range } = scope;
  const indexes = computed(() => {
    const { frames } = scope.document;
    const latest = { first: Math.max(0, frames.length - LIVE_FRAMES), end: frames.length };
    return range.value ? frameIndexesIn(frames, range.value) : latest;
  });
  // As plain numbers, these stay the same while new frames miss the range, so it isn't counted again.
  const first = computed(() => indexes.value.first);
  const end = computed(() => indexes.value.end);
  return computed(() => {
    const counts = countFrames(context, first.value, end.value);
    return range.value ? counts : { ...counts, total: context.totals };
  });
}

export function formatMean(mean: number): string {
  return mean < 10 && !Number.isInteger(mean) ? mean.toFixed(mean < 0.1 ? 2 : 1) : formatCount(mean);
}
