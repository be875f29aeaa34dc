/** Lets an app follow a tier that Hitchscope forces. Without Hitchscope it reads null and never calls back. */

export type ForcedTier = 'low' | 'medium' | 'high' | null;

/** Both are dispatched on `performance`. Hitchscope answers the first by setting `detail.tier`. */
export const TIER_QUESTION_EVENT = 'hitchscope:which-tier';
export const TIER_CHANGE_EVENT = 'hitchscope:tier';

export function forcedTier(): ForcedTier {
  const detail: { tier: ForcedTier } = { tier: null };
  // A server that renders the app may have neither.
  if (typeof CustomEvent === 'function')
    globalThis.performance?.dispatchEvent?.(new CustomEvent(TIER_QUESTION_EVENT, { detail }));
  return detail.tier;
}

/** Calls `listener` at each change, with null when the tier is no longer forced. Returns what unsubscribes. */
export function onForcedTier(listener: (tier: ForcedTier) => void): () => void {
  const tell = (): void => listener(forcedTier());
  globalThis.performance?.addEventListener?.(TIER_CHANGE_EVENT, tell);
  return () => globalThis.performance?.removeEventListener?.(TIER_CHANGE_EVENT, tell);
}
