import { sum } from '../../src/analysis/statistics.ts';

/** Student's t for a two-sided 95% interval, from one degree of freedom up. The last is safe for any more. */
const T_95 = [12.71, 4.3, 3.18, 2.78, 2.57, 2.45, 2.36, 2.31, 2.26, 2.23, 2.2, 2.18, 2.16, 2.14, 2.13];

export interface Estimate {
  mean: number;
  /** Half the width of the 95% interval. */
  margin: number;
}

export function mean(values: readonly number[]): number {
  return sum(values, (value) => value) / values.length;
}

export function tenthPercentile(values: readonly number[]): number {
  return Float64Array.from(values).sort()[Math.floor(values.length / 10)]!;
}

/** Takes two or more independent samples. */
export function estimate(samples: readonly number[]): Estimate {
  const centre = mean(samples);
  const freedom = samples.length - 1;
  const variance = sum(samples, (sample) => (sample - centre) ** 2) / freedom;
  const t = T_95[Math.min(freedom, T_95.length) - 1]!;
  return { mean: centre, margin: t * Math.sqrt(variance / samples.length) };
}

/** The order for one round of turns, so that no contender always runs first. */
export function rotated<Item>(items: readonly Item[], round: number): Item[] {
  return items.map((_, index) => items[(index + round) % items.length]!);
}
