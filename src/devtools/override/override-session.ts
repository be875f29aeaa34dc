import type { ReadonlySignal } from '@preact/signals';
import type { LiveQuality, Override } from '../../tiers/override.ts';
import type { DeviceProfile } from '../../tiers/profiles.ts';

/** The part of a `Session` that forces things on the page. */
export interface OverrideSession {
  /** What is forced on this tab now. Empty if nothing is. */
  readonly override: ReadonlySignal<Override>;
  /** Replaces all of it, and reloads the page if the profile changes. Resolves once the page has been told. */
  setOverride(override: Override): Promise<void>;
  /** Replaces only the live settings, with no reload; null lifts them. They last across reloads. */
  setLiveQuality(quality: LiveQuality | null): Promise<void>;
  /** The user's own, kept across tabs and restarts. */
  readonly savedProfiles: ReadonlySignal<readonly DeviceProfile[]>;
  /** Replaces the one of that name, or deletes it. Rejects if storage refuses. */
  saveProfile(name: string, profile: DeviceProfile | null): Promise<void>;
}
