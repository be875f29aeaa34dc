import type { Override } from '../../tiers/override.ts';

export interface OverrideRequest {
  /** An empty one lifts everything. */
  override: Override;
  /** A reload follows, so this document only passes it on. */
  isForNextLoad?: boolean;
  /** The sender tells each new document itself, so this one needn't pass it on. */
  isRepeatedOnLoad?: boolean;
}

export function isEmpty({ profile, slowdowns, live }: Override): boolean {
  return !profile && !slowdowns && !live;
}
