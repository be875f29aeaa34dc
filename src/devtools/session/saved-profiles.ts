/** The user's device profiles, in extension storage. Each has a key of its own, so two panels can't undo each other's. */
import { signal } from '@preact/signals';
import * as v from 'valibot';
import browser from 'webextension-polyfill';
import { type DeviceProfile, deviceProfileSchema } from '../../tiers/profiles.ts';

const KEY_PREFIX = 'profile:';
const VERSION = 1;
const entrySchema = v.object({ version: v.literal(VERSION), profile: deviceProfileSchema });

export const savedProfiles = signal<readonly DeviceProfile[]>([]);

/** An entry that is damaged, or from a later version, is not listed and stays as it is. */
async function loadProfiles(): Promise<void> {
  savedProfiles.value = Object.entries(await browser.storage.local.get(null))
    .flatMap(([key, entry]) => (key.startsWith(KEY_PREFIX) && v.is(entrySchema, entry) ? entry.profile : []))
    .sort((a, b) => a.name.localeCompare(b.name));
}

export function watchSavedProfiles(): void {
  browser.storage.onChanged.addListener(() => void loadProfiles());
  void loadProfiles();
}

export async function saveProfile(name: string, profile: DeviceProfile | null): Promise<void> {
  const key = KEY_PREFIX + name;
  if (profile) await browser.storage.local.set({ [key]: { version: VERSION, profile } });
  else await browser.storage.local.remove(key);
  await loadProfiles();
}
