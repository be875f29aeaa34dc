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
/** The same for a normal distribution. */
const NORMAL_99 = 2.576;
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

/** The mean, or a percentile as a share. */
export type Statistic = 'mean' | number;

/** A percentile is by nearest rank, as in pacing. */
export function statisticOf(values: readonly number[], statistic: Statistic): number {
  if (statistic === 'mean') return sum(values, (value) => value) / values.length;
  const rank = Math.min(values.length, Math.max(1, Math.ceil(values.length * statistic)));
  return Float64Array.from(values).sort()[rank - 1]!;
}

function sectionCount({ length }: readonly number[]): number {
  return Math.min(MAX_SECTIONS, Math.floor(length / MIN_SECTION_FRAMES));
}

function standardError(values: readonly number[], statistic: Statistic): number {
  const whole = statisticOf(values, statistic);
  const count = sectionCount(values);
  const edge = (section: number): number => Math.round((section * values.length) / count);
  const parts = Array.from({ length: count }, (_, at) =>
    statisticOf(values.slice(edge(at), edge(at + 1)), statistic),
  );
  return Math.sqrt(sum(parts, (part) => (part - whole) ** 2) / (count - 1) / count);
}

/**
 * How far a percentile could move up (1) or down (-1) if chance put a few more frames on its other side. Where
 * hitches make up about 1% of frames, p99 jumps between a usual frame and a hitch, and sections miss that.
 */
function rankReach(values: readonly number[], statistic: Statistic, direction: number): number {
  if (statistic === 'mean') return 0;
  const shift = NORMAL_99 * Math.sqrt((statistic * (1 - statistic)) / values.length);
  return statisticOf(values, statistic + direction * shift) - statisticOf(values, statistic);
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
  const [before, after] = [statisticOf(beforeMs, statistic), statisticOf(afterMs, statistic)];
  const direction = Math.sign(after - before);
  return Math.max(
    Math.hypot(rankReach(beforeMs, statistic, direction), rankReach(afterMs, statistic, -direction)),
    t * Math.hypot(standardError(beforeMs, statistic), standardError(afterMs, statistic)),
    floorShare * Math.max(before, after),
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
