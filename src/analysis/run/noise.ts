/**
 * Is a difference between two runs more than chance? docs/compare.md gives the method for users.
 *
 * Frame times are autocorrelated: a slow stretch lasts many frames, so a test that takes frames for independent
 * finds a difference between any two runs. Each run is cut into a few consecutive sections instead, which are
 * nearly independent, and a statistic's error is read from how its value in each section strays from its value
 * in the whole ("sectioning"; for a mean this is the method of batch means). No single run can show how much the
 * machine's speed varies from one run to the next, so the margin also has a floor.
 *
 * Hitches are few and come in bursts. Bursts are taken for a Poisson process: given their total, the number in
 * one run is binomial, which gives an exact test however few there are.
 */
import { sum } from '../statistics.ts';

/** A quarter of a second at 60 Hz, which is longer than the backlog that one stall leaves. */
const MIN_SECTION_FRAMES = 15;
/** Student's t for a two-sided 99% interval, by the number of sections. Several times are tested at once. */
const T_BY_SECTIONS = new Map([
  [4, 5.841],
  [5, 4.604],
  [6, 4.032],
  [7, 3.707],
  [8, 3.499],
  [9, 3.355],
  [10, 3.25],
]);
/** More would be shorter, and so less independent, for little gain in t. */
const MAX_SECTIONS = 10;
export const MIN_TESTED_FRAMES = 4 * MIN_SECTION_FRAMES;
/** How much two runs of the same work differ, as a share of the slower. */
export const NOISE_FLOORS = {
  /** Clock speed and heat move a whole run by about this much. */
  gpu: 0.1,
  /** A software renderer shares the processor with every other program. This is one and a half times. */
  software: 1 / 3,
  /** Three times. Where no count differs, a busy machine is the likelier cause of anything less. */
  softwareWithSameWork: 2 / 3,
} as const;
/** Five steps of Chromium's clock. */
export const NOISE_FLOOR_MS = 0.5;

/** Hitches this close together seldom have separate causes. */
const BURST_GAP_MS = 500;
const MAX_CHANCE = 0.05;

export type Statistic = (values: readonly number[]) => number;

/** By nearest rank, as in pacing. */
export function percentile(values: readonly number[], share: number): number {
  return Float64Array.from(values).sort()[Math.ceil(values.length * share) - 1]!;
}

export const mean: Statistic = (values) => sum(values, (value) => value) / values.length;

function sectionCount({ length }: readonly number[]): number {
  return Math.min(MAX_SECTIONS, Math.floor(length / MIN_SECTION_FRAMES));
}

function standardError(values: readonly number[], statistic: Statistic): number {
  const whole = statistic(values);
  const count = sectionCount(values);
  const edge = (section: number): number => Math.round((section * values.length) / count);
  const parts = Array.from({ length: count }, (_, at) => statistic(values.slice(edge(at), edge(at + 1))));
  return Math.sqrt(sum(parts, (part) => (part - whole) ** 2) / (count - 1) / count);
}

/** The largest difference in the statistic that is within the noise. Null with too few frames to tell. */
export function noiseMarginMs(
  beforeMs: readonly number[],
  afterMs: readonly number[],
  statistic: Statistic,
  floorShare: number,
): number | null {
  const t = T_BY_SECTIONS.get(Math.min(sectionCount(beforeMs), sectionCount(afterMs)));
  if (t === undefined) return null;
  return Math.max(
    t * Math.hypot(standardError(beforeMs, statistic), standardError(afterMs, statistic)),
    floorShare * Math.max(statistic(beforeMs), statistic(afterMs)),
    NOISE_FLOOR_MS,
  );
}

export interface Spell {
  /** In order of time. */
  events: readonly { startMs: number; durationMs: number }[];
  durationMs: number;
}

function burstCount({ events }: Spell): number {
  return events.filter(({ startMs }, index) => {
    const previous = events[index - 1];
    return !previous || startMs - previous.startMs - previous.durationMs > BURST_GAP_MS;
  }).length;
}

/** The chance of at most `count` in `total` trials. In logarithms, as the first terms underflow in a long run. */
function binomialTail(count: number, total: number, share: number): number {
  let logTerm = total * Math.log1p(-share);
  let tail = Math.exp(logTerm);
  for (let hits = 1; hits <= count; hits++) {
    logTerm += Math.log(((total - hits + 1) / hits) * (share / (1 - share)));
    tail += Math.exp(logTerm);
  }
  return tail;
}

/** 1 if bursts came more often after, -1 if less often, and 0 if chance can explain the difference. */
export function rateChange(before: Spell, after: Spell): -1 | 0 | 1 {
  const [beforeCount, afterCount] = [burstCount(before), burstCount(after)];
  const total = beforeCount + afterCount;
  const afterShare = after.durationMs / (before.durationMs + after.durationMs);
  if (!(afterShare > 0 && afterShare < 1)) return 0;
  if (binomialTail(afterCount, total, afterShare) < MAX_CHANCE / 2) return -1;
  return binomialTail(beforeCount, total, 1 - afterShare) < MAX_CHANCE / 2 ? 1 : 0;
}
