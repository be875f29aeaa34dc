import './override.css';
import type { JSX } from 'preact';
import { PROFILE_CAVEAT, profileFacts } from '../../analysis/override.ts';
import { profileJson } from '../../tiers/profile-file.ts';
import { builtInProfile } from '../../tiers/profiles.ts';
import { usePanel } from '../state/panel-state.ts';
import { PrimaryButton, ToolButton } from '../widgets/buttons.tsx';
import { LiveSettings, SlowdownSettings } from './live-settings.tsx';
import { ProfileEditor } from './profile-editor.tsx';

function ProfileSelect(): JSX.Element {
  const { override, session } = usePanel();
  const profiles = override.profiles.value;
  return (
    <select
      aria-label="Device profile"
      value={override.chosenProfile.value?.name ?? ''}
      onChange={({ currentTarget: { value } }) =>
        (override.chosenProfile.value = profiles.find(({ name }) => name === value) ?? null)
      }
    >
      <option value="">{session.isLive ? 'This device' : 'The recorded device'}</option>
      {profiles.map(({ name, description }) => (
        <option key={name} value={name}>
          {description ? `${name}: ${description}` : name}
        </option>
      ))}
    </select>
  );
}

/** A saved capture can be checked against a profile, though not run under one. */
function ProfileToCheck(): JSX.Element {
  const chosen = usePanel().override.chosenProfile.value;
  return (
    <div class="override-pane">
      <section aria-label="Profile">
        <h3>Profile</h3>
        <div class="override-row">
          <ProfileSelect />
        </div>
        {chosen && <p class="subtle">{profileFacts(chosen)}</p>}
        <p class="subtle">Forcing a profile, a slowdown or a lower resolution takes the running page.</p>
      </section>
    </div>
  );
}

function ProfilePicker(): JSX.Element {
  const { override, session } = usePanel();
  const chosen = override.chosenProfile.value;
  const isOwn = chosen !== null && !builtInProfile(chosen.name);
  const edit = (): void => {
    const copy = { ...chosen, name: `my-${chosen?.name ?? 'device'}`, description: undefined };
    override.draft.value = profileJson(isOwn ? chosen : copy);
  };
  return (
    <>
      <div class="override-row">
        <ProfileSelect />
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
  const { override, session } = usePanel();
  if (!session.isLive) return <ProfileToCheck />;
  const draft = override.draft.value;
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
