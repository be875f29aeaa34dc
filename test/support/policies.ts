import type { Decision, Policy } from '../../src/tiers/policies/policy.ts';

export const repeat = (count: number, timeMs: number): number[] => Array<number>(count).fill(timeMs);

/** Frames count from 1, and a decision's time is the end of its frame. */
export function decisionsOf(policy: Policy, timesMs: readonly number[], busyMs?: number) {
  let atMs = 0;
  return timesMs.flatMap((timeMs, index): (Decision & { frame: number; atMs: number })[] => {
    atMs += timeMs;
    const decision = policy.frame(timeMs, busyMs);
    return decision ? [{ ...decision, frame: index + 1, atMs }] : [];
  });
}

export function changesOf(policy: Policy, timesMs: readonly number[], busyMs?: number) {
  return decisionsOf(policy, timesMs, busyMs).filter(({ kind }) => kind === 'change');
}
