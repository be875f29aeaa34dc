import { median } from '../../src/analysis/statistics.ts';
import { formatCount, formatMs } from '../../src/analysis/wording.ts';
import { PlottedRun } from '../../src/devtools/simulator/plotted-run.ts';
import { POLICY_NAMES } from '../../src/tiers/catalogue.ts';
import { defaultSetup, Simulation } from '../../src/tiers/simulation.ts';
import { syntheticTrace } from '../../src/tiers/synthetic-traces.ts';
import type { Trace } from '../../src/tiers/trace.ts';
import type { Row, Section } from '../support/section.ts';

const HOUR_MS = 3_600_000;
const TARGET_MS = 50;
const FRAMES_PER_MINUTE = 3600;
const FRAMES_PER_BATCH = 15;
const CHART_COLUMNS = 300;

/** What the view does for a batch: four policies read it, and one is sampled for ten seconds of chart. */
function liveBatches(trace: Trace): Row {
  const runs = POLICY_NAMES.map((name) => new PlottedRun(trace, defaultSetup(name)));
  const columnMs = 10_000 / CHART_COLUMNS;
  const [earlyMs, lateMs] = [2, 60].map((minute) => {
    let index = (minute - 1) * FRAMES_PER_MINUTE;
    for (const { simulation } of runs) simulation.advance(index);
    const timesMs = Array.from({ length: FRAMES_PER_MINUTE / FRAMES_PER_BATCH }, () => {
      const beganMs = performance.now();
      index += FRAMES_PER_BATCH;
      for (const { simulation } of runs) simulation.advance(index);
      for (let column = 0; column < CHART_COLUMNS; column++) {
        const endMs = trace.startMs.at(index)! - column * columnMs;
        runs[0]!.sample({ startMs: endMs - columnMs, endMs });
      }
      return performance.now() - beganMs;
    });
    return median(timesMs).toFixed(2);
  });
  return {
    measure: 'A live batch through all four, in minute 2 and minute 60',
    value: `${earlyMs} ms, ${lateMs} ms`,
  };
}

/** The whole simulation: policy, cost model and scores. Every frame is modelled, which is the slow path. */
export const simulator: Section = async ({ quick }) => {
  const trace = syntheticTrace('borderline', HOUR_MS * 1.2);
  const hourOfFrames = 216_000;
  if (trace.length < hourOfFrames) throw new Error('The trace has fewer frames than an hour at 60 Hz.');
  const rows = POLICY_NAMES.map((name): Row => {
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
  return [...rows, liveBatches(trace)];
};
