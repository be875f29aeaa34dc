/** The package's `hitchscope/policy`. */
export * from './babylon.ts';
export * from './drei.ts';
export * from './percentile.ts';
export { type Decision, type Policy, type Tier, TIERS } from './policy.ts';
export * from './slow-streak.ts';
