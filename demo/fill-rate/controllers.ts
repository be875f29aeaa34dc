import { PercentilePolicy, type Tier, TIERS } from '../../src/tiers/policies/index.ts';

/** Takes each frame's time, and gives the share of each side to draw at. */
export type Controller = (frameMs: number) => number;

const SCALES: Record<Tier, number> = { low: 0.5, medium: 0.75, high: 1 };
const NAIVE_FRAMES = 30;
const NAIVE_LIMIT_MS = 18;

/** One threshold and no memory: whatever keeps up is taken as room for more. */
function naive(): Controller {
  let [step, frames, totalMs] = [TIERS.length - 1, 0, 0];
  return (frameMs) => {
    totalMs += frameMs;
    if (++frames === NAIVE_FRAMES) {
      step = totalMs / frames > NAIVE_LIMIT_MS ? Math.max(step - 1, 0) : Math.min(step + 1, TIERS.length - 1);
      frames = totalMs = 0;
    }
    return SCALES[TIERS[step]!];
  };
}

/** The class that the Simulator runs and exports. */
function steady(): Controller {
  const policy = new PercentilePolicy('high');
  return (frameMs) => {
    policy.frame(frameMs);
    return SCALES[policy.tier];
  };
}

export const CONTROLLERS = {
  none: {
    label: 'No controller',
    text: 'It draws at the full pixel ratio. Calibrate it and drive it from the Simulator.',
    create: (): Controller => () => 1,
  },
  naive: {
    label: 'Naive',
    text: 'It steps down when frames are slow and up when they are not, so it never settles.',
    create: naive,
  },
  steady: {
    label: 'Steady',
    text: 'The Simulator’s percentile policy: it waits between steps, and doesn’t return to what was too slow.',
    create: steady,
  },
};
