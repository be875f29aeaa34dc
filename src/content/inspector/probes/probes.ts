import type { Probe, ProbeHost } from '../probe.ts';

export function createProbes(_host: ProbeHost): Probe[] {
  return [];
}
