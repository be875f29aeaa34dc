import './override.css';
import type { JSX } from 'preact';
import { PROFILE_CAVEAT, profileFacts } from '../../analysis/override.ts';
import { profileJson } from '../../tiers/profile-file.ts';
import { builtInProfile } from '../../tiers/profiles.ts';
import { usePanel } from '../state/panel-state.ts';
import { PrimaryButton, ToolButton } from '../widgets/buttons.tsx';
import { LiveSettings, SlowdownSettings } from './live-settings.tsx';
import { ProfileEditor } from './profile-editor.tsx';

function ProfilePicker(): JSX.Element {
  const { override, session } = usePanel();
  const chosen = override.chosenProfile.value;
  const profiles = override.profiles.value;
  const isOwn = chosen !== null && !builtInProfile(chosen.name);
  const edit = (): void => {
    const copy = { ...chosen, name: `my-${chosen?.name ?? 'device'}`, description: undefined };
    override.draft.value = profileJson(isOwn ? chosen : copy);
  };
  return (
    <>
      <div class="override-row">
        <select
          aria-label="Device profile"
          value={chosen?.name ?? ''}
          onChange={({ currentTarget: { value } }) =>
            (override.chosenProfile.value = profiles.find(({ name }) => name === value) ?? null)
          }
        >
          <option value="">This device</option>
          {profiles.map(({ name, description }) => (
            <option key={name} value={name}>
              {description ? `${name}: ${description}` : name}
            </option>
          ))}
        </select>
        <PrimaryButton onClick={() => (override.isChoiceForced ? session.reload() : override.forceChoice())}>
          {override.isChoiceForced ? 'Reload' : chosen ? `Reload as ${chosen.name}` : 'Reload as this device'}
        </PrimaryButton>
        <ToolButton
          title={isOwn ? 'Edit this profile' : 'Make a profile of your own from this one'}
          onClick={edit}
        >
          {isOwn ? 'Edit' : 'Edit a copy'}
        </ToolButton>
      </div>
      {chosen && <p class="subtle">{profileFacts(chosen)}</p>}
      <label class="override-row" title="They are listed among the findings either way">
        <input
          type="checkbox"
          checked={session.override.value.failsCalls === true}
          onChange={({ currentTarget }) => override.change({ failsCalls: currentTarget.checked })}
        />
        Fail the calls that this device would refuse
      </label>
    </>
  );
}

/** Needs no context, since a profile can leave the page without one. */
export function OverridePane(): JSX.Element {
  const draft = usePanel().override.draft.value;
  return (
    <div class="override-pane">
      <section aria-label="Profile">
        <h3>Profile</h3>
        {draft === null ? <ProfilePicker /> : <ProfileEditor json={draft} />}
        <p class="subtle">{PROFILE_CAVEAT} To see the app’s own controller react, add a slowdown.</p>
      </section>
      <SlowdownSettings />
      <LiveSettings />
    </div>
  );
}
