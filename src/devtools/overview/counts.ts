import { computed, type ReadonlySignal } from '@preact/signals';
import { isPaced } from '../../analysis/frame-length.ts';
import { formatCount } from '../../analysis/wording.ts';
import type { Context } from '../../capture/model.ts';
import type { Counters } from '../../capture/tables.ts';
import { frameIndexesIn } from '../state/ranges.ts';
import type { Scope } from '../state/scope.ts';

/** A second at 60 Hz: steady enough to read, and quick enough to follow the scene. */
const LIVE_FRAMES = 60;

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

type Shown = (typeof COUNTERS)[number]['key'];

/** A mean is null where no frame has a value. */
export interface Counts {
  /** What the means are over, such as "the selected range". */
  period: string;
  total: Record<Shown, number>;
  perFrame(counter: Shown): number;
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

function countFrames(context: Context, first: number, end: number): Omit<Counts, 'period'> {
  const { frames } = context.document;
  const total = { draws: 0, primitives: 0, textureBinds: 0, programChanges: 0, links: 0 };
  const [intervalMs, scriptMs, gpuMs] = [new Mean(), new Mean(), new Mean()];
  let framesWorked = 0;
  for (let index = first; index < end; index++) {
    const frame = frames[index]!;
    if (isPaced(frames, index)) intervalMs.add(frame.intervalMs);
    if (!frame.isSuspended) scriptMs.add(frame.scriptMs);
    const work = frame.work.find((each) => each.context === context);
    if (!work) continue;
    framesWorked++;
    // Spelled out, since a loop over the names takes three times as long on an hour of frames.
    total.draws += work.draws;
    total.primitives += work.primitives;
    total.textureBinds += work.textureBinds;
    total.programChanges += work.programChanges;
    total.links += work.links;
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

export function watchCounts(scope: Scope, isLive: boolean): ReadonlySignal<Counts> {
  const { context, range } = scope;
  const indexes = computed(() => {
    const { frames } = scope.document;
    if (range.value) return frameIndexesIn(frames, range.value);
    return { first: isLive ? Math.max(0, frames.length - LIVE_FRAMES) : 0, end: frames.length };
  });
  // As plain numbers, these stay the same while new frames miss the range, so it isn't counted again.
  const first = computed(() => indexes.value.first);
  const end = computed(() => indexes.value.end);
  return computed(() => {
    const counts = countFrames(context, first.value, end.value);
    if (range.value) return { ...counts, period: 'the selected range' };
    const period = isLive ? `the latest ${LIVE_FRAMES} frames` : 'the whole recording';
    return { ...counts, period, total: context.totals };
  });
}

export function formatMean(mean: number): string {
  return mean < 10 && !Number.isInteger(mean) ? mean.toFixed(mean < 0.1 ? 2 : 1) : formatCount(mean);
}
