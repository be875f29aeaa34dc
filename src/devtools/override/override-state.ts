import { signal } from '@preact/signals';
import type { DeviceProfile } from '../../tiers/profiles.ts';

/** The profiles that the user can pick from, and the pick. */
export class OverrideState {
  /** Picked in the list, whether or not it has been forced on the page. */
  readonly chosenProfile = signal<DeviceProfile | null>(null);
}
