import { computed, type ReadonlySignal, signal } from '@preact/signals';
import type { Override } from '../../tiers/override.ts';
import { builtInProfile, type DeviceProfile, isSameProfile, PROFILES } from '../../tiers/profiles.ts';
import type { OverrideSession } from './override-session.ts';

/** The profiles that the user can pick from, and the pick. */
export class OverrideState {
  readonly #session: OverrideSession;
  readonly #beforeReload: () => void;
  /** Picked in the list, whether or not it has been forced on the page. */
  readonly chosenProfile = signal<DeviceProfile | null>(null);
  readonly profiles: ReadonlySignal<readonly DeviceProfile[]>;
  /** The JSON in the editor, which outlasts a reload of the page. Null while it is closed. */
  readonly draft = signal<string | null>(null);

  constructor(session: OverrideSession, beforeReload: () => void) {
    this.#session = session;
    this.#beforeReload = beforeReload;
    this.profiles = computed(() => [
      ...PROFILES,
      ...session.savedProfiles.value.filter(({ name }) => !builtInProfile(name)),
    ]);
  }

  get isChoiceForced(): boolean {
    return isSameProfile(this.chosenProfile.value ?? undefined, this.#session.override.value.profile);
  }

  change(parts: Override): void {
    void this.#session.setOverride({ ...this.#session.override.peek(), ...parts });
  }

  forceChoice(): void {
    this.#beforeReload();
    this.change({ profile: this.chosenProfile.peek() ?? undefined });
  }

  lift(): void {
    if (this.#session.override.peek().profile) this.#beforeReload();
    void this.#session.setOverride({});
  }
}
