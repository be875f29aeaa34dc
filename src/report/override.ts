import { overrideSummary, profileFacts, slowdownMsIn } from '../analysis/override.ts';
import type { RecordedDocument } from '../capture/model.ts';
import type { Override } from '../tiers/override.ts';
import type { DeviceProfile } from '../tiers/profiles.ts';

export interface ReportedOverride {
  profile: DeviceProfile | null;
  /** That profile arrived after the page's first script. */
  isLate: boolean;
  /** Each holds until the next. */
  changes: (Omit<Override, 'profile'> & { atMs: number; summary: string })[];
  /** All the time for which slowdowns held the page up. */
  slowdownMs: number;
}

/** A policy that drives the page can make hundreds. */
const MAX_CHANGES_LISTED = 6;

export function reportOverride(document: RecordedDocument): ReportedOverride | null {
  if (!document.override) return null;
  const { profile = null, isLate, changes } = document.override;
  return {
    profile,
    isLate,
    changes: changes.map((change) => {
      const { atMs, failsCalls, slowdowns, live } = change;
      return { atMs, failsCalls, slowdowns, live, summary: overrideSummary(change) };
    }),
    slowdownMs: Math.round(slowdownMsIn(document)),
  };
}

export function overrideLines(override: ReportedOverride | null): string[] {
  if (!override) return [];
  const { profile, changes } = override;
  const unlisted = changes.length - MAX_CHANGES_LISTED;
  return [
    ...changes
      .slice(0, MAX_CHANGES_LISTED)
      .map(
        ({ atMs, summary }) =>
          `Forced${changes.length > 1 ? ` from ${(atMs / 1000).toFixed(1)} s` : ''}: ${summary || 'nothing'}`,
      ),
    ...(unlisted > 0 ? [`and ${unlisted} more changes`] : []),
    ...(profile && profileFacts(profile) ? [`The page was told: ${profileFacts(profile)}`] : []),
  ];
}
