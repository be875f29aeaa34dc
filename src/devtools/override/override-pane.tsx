import type { JSX } from 'preact';
import { builtInProfile, PROFILES } from '../../tiers/profiles.ts';
import { usePanel } from '../state/panel-state.ts';

export function OverridePane(): JSX.Element {
  const { chosenProfile } = usePanel().override;
  return (
    <select
      aria-label="Device profile"
      value={chosenProfile.value?.name ?? ''}
      onChange={({ currentTarget }) => (chosenProfile.value = builtInProfile(currentTarget.value) ?? null)}
    >
      <option value="">This device</option>
      {PROFILES.map(({ name }) => (
        <option key={name}>{name}</option>
      ))}
    </select>
  );
}
