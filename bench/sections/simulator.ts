import { median } from '../../src/analysis/statistics.ts';
import { formatCount, formatMs } from '../../src/analysis/wording.ts';
import { POLICY_NAMES } from '../../src/tiers/catalogue.ts';
import { defaultSetup, Simulation } from '../../src/tiers/simulation.ts';
import { syntheticTrace } from '../../src/tiers/synthetic-traces.ts';
import type { Row, Section } from '../support/section.ts';

const HOUR_MS = 3_600_000;
const TARGET_MS = 50;

/** The whole simulation: policy, cost model and scores. Every frame is modelled, which is the slow path. */
export const simulator: Section = async ({ quick }) => {
  const trace = syntheticTrace('borderline', HOUR_MS * 1.2);
  const hourOfFrames = 216_000;
  if (trace.length < hourOfFrames) throw new Error('The trace has fewer frames than an hour at 60 Hz.');
  return POLICY_NAMES.map((name): Row => {
    // The trace is of the high tier.
    const setup = { ...defaultSetup(name), start: 'medium' as const };
    const timesMs = Array.from({ length: quick ? 5 : 15 }, () => {
      const startMs = performance.now();
      const { scores } = new Simulation(trace, setup).advance(hourOfFrames);
      if (scores.durationMs < HOUR_MS) throw new Error('Less than an hour was simulated.');
      return performance.now() - startMs;
    });
    return {
      measure: `An hour of frames (${formatCount(hourOfFrames)}) through ${name}`,
      value: `${formatMs(median(timesMs))}; first run ${formatMs(timesMs[0]!)}`,
      target: { text: `under ${TARGET_MS} ms`, isMet: median(timesMs) < TARGET_MS },
    };
  });
};
