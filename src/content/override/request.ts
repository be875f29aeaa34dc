import type { Override } from '../../tiers/override.ts';
import { dispatchRequest, OVERRIDE_EVENT } from '../page-events.ts';

export interface OverrideRequest {
  /** An empty one lifts everything. */
  override: Override;
  /** A reload follows, so this document only passes it on. */
  isForNextLoad?: boolean;
  /** The sender tells each new document itself, so this one needn't pass it on. */
  isRepeatedOnLoad?: boolean;
  /** It goes to a worker whose script has already started. */
  isWorkerRunning?: boolean;
}

export function isEmpty({ profile, slowdowns, live }: Override): boolean {
  return !profile && !slowdowns && !live;
}

export function liftOverride(): void {
  dispatchRequest(OVERRIDE_EVENT, JSON.stringify({ override: {} } satisfies OverrideRequest));
}
