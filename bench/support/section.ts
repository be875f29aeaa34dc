import type { Estimate } from './statistics.ts';

export interface BenchOptions {
  quick: boolean;
  profile: boolean;
  seed?: number;
  /** Empty for all. */
  scenes: string[];
}

export interface Target {
  text: string;
  /** By the estimate. */
  isMet: boolean;
  /** The estimate's interval straddles the target. */
  isUncertain?: boolean;
}

export function atMost(text: string, { mean, margin }: Estimate, limit: number): Target {
  return { text, isMet: mean <= limit, isUncertain: Math.abs(mean - limit) < margin };
}

export interface Row {
  measure: string;
  value: string;
  target?: Target;
}

/** Throws if what it measured was not what it claims to measure. */
export type Section = (options: BenchOptions) => Promise<Row[]>;
