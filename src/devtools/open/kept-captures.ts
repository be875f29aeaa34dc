import { MAX_RECENT_BYTES, MAX_RECENT_CAPTURES } from '../../background/recent-store.ts';
import { storedCaptures } from '../session/stored-captures.ts';
import type { KeptCaptures } from '../state/workspace.ts';

/** Only for the extension's pages: importing this opens its database. */
export function keptCaptures(): KeptCaptures {
  return { ...storedCaptures(), bounds: { count: MAX_RECENT_CAPTURES, bytes: MAX_RECENT_BYTES } };
}
