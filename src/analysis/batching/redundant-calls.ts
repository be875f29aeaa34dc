import type { InspectedFrame } from '../../capture/inspection.ts';
import { sum } from '../statistics.ts';

export type CallGroup = 'bind' | 'state' | 'uniform';

export interface RedundantCalls {
  /** All of the frame's calls, and those that set what was set already. */
  calls: number;
  redundant: number;
  byGroup: Record<CallGroup, number>;
  /** Most redundant first. */
  methods: (InspectedFrame['calls'][number] & { group: CallGroup })[];
}

function groupOf(method: string): CallGroup {
  if (/^(bind|useProgram|activeTexture|uniformBlockBinding)/.test(method)) return 'bind';
  return method.startsWith('uniform') ? 'uniform' : 'state';
}

export function redundantCallsIn({ calls }: InspectedFrame): RedundantCalls {
  const methods = calls
    .filter(({ redundant }) => redundant > 0)
    .map((call) => ({ ...call, group: groupOf(call.method) }))
    .sort((a, b) => b.redundant - a.redundant);
  const byGroup = { bind: 0, state: 0, uniform: 0 };
  for (const { group, redundant } of methods) byGroup[group] += redundant;
  return {
    calls: sum(calls, ({ count }) => count),
    redundant: sum(methods, ({ redundant }) => redundant),
    byGroup,
    methods,
  };
}
