import type { Run } from '../../analysis/run/run.ts';
import { formatCount } from '../../analysis/wording.ts';

const MAX_BLAMED = 5;

export interface Reading {
  /** Null where there is nothing to measure; `doubt` then says why. */
  value: number | null;
  /** Why the true figure may be higher, and how to record so that it can't be. */
  doubt?: string;
  /** Asked only when the limit is broken. */
  blame?(limit: number): string[];
  note?: string;
}

export interface Measure {
  /** It depends on how fast the machine is. */
  isTimed?: boolean;
  read(run: Run): Reading;
}

/** The first few in words, and how many follow. */
export function firstFew<Item>(items: readonly Item[], textOf: (item: Item) => string): string[] {
  const unlisted = items.length - MAX_BLAMED;
  return [
    ...items.slice(0, MAX_BLAMED).map(textOf),
    ...(unlisted > 0 ? [`and ${formatCount(unlisted)} more`] : []),
  ];
}

export function atSeconds(atMs: number): string {
  return `at ${(atMs / 1000).toFixed(1)} s`;
}
