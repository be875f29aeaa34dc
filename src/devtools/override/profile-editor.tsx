import type { JSX } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { messageOf } from '../../message-of.ts';
import { parseProfile, profileJson } from '../../tiers/profile-file.ts';
import {
  builtInProfile,
  type DeviceProfile,
  largestImage,
  MEMORY_STEPS_GB,
  OPERATING_SYSTEMS,
  PROFILE_RANGES,
} from '../../tiers/profiles.ts';
import { download } from '../save/download.ts';
import { usePanel } from '../state/panel-state.ts';
import { PrimaryButton, ToolButton } from '../widgets/buttons.tsx';
import { Field, OptionalChoice, OptionalNumber } from './field.tsx';

const REAL = 'as real';
const TEXTURE_SIDES_PX = [2048, 4096, 8192, 16_384];

function TextField(props: {
  label: string;
  value: string;
  unset?: string;
  onChange: (text: string) => void;
}): JSX.Element {
  const { label, value, unset, onChange } = props;
  // As in `NumberField`: the view is drawn again while this is being typed.
  const typed = useRef<string | null>(null);
  return (
    <Field label={label}>
      <input
        type="text"
        aria-label={label}
        placeholder={unset}
        value={typed.current ?? value}
        onInput={({ currentTarget }) => (typed.current = currentTarget.value)}
        onChange={({ currentTarget }) => {
          typed.current = null;
          onChange(currentTarget.value);
        }}
      />
    </Field>
  );
}

/** The fields that most profiles need. The rest are in the JSON. */
function CommonFields({
  profile,
  change,
}: {
  profile: DeviceProfile;
  change: (parts: Partial<DeviceProfile>) => void;
}): JSX.Element {
  const { limits, gpu } = profile;
  return (
    <>
      <TextField
        label="Name"
        value={profile.name}
        onChange={(name) => change({ name: name.trim() || profile.name })}
      />
      <OptionalChoice
        label="System"
        unset={REAL}
        choices={OPERATING_SYSTEMS}
        value={profile.system?.os}
        onChange={(os) => change({ system: os && { os } })}
      />
      <TextField
        label="GPU"
        unset={REAL}
        value={gpu?.renderer ?? ''}
        onChange={(renderer) =>
          change({ gpu: renderer ? { vendor: gpu?.vendor ?? '', renderer } : undefined })
        }
      />
      <OptionalNumber
        label="Cores"
        unset={REAL}
        range={PROFILE_RANGES.cores}
        value={profile.cores}
        onChange={(cores) => change({ cores: cores && Math.round(cores) })}
      />
      <OptionalChoice
        label="Memory"
        unset={REAL}
        choices={MEMORY_STEPS_GB}
        word={(gigabytes) => `${gigabytes} GB`}
        value={profile.memoryGb}
        onChange={(memoryGb) => change({ memoryGb })}
      />
      <OptionalNumber
        label="Pixel ratio"
        unset={REAL}
        range={PROFILE_RANGES.pixelRatio}
        value={profile.pixelRatio}
        onChange={(pixelRatio) => change({ pixelRatio })}
      />
      <OptionalChoice
        label="Pointer"
        unset={REAL}
        choices={['coarse', 'fine'] as const}
        word={(kind) => (kind === 'coarse' ? 'touch' : 'mouse')}
        value={profile.pointer}
        onChange={(pointer) => change({ pointer })}
      />
      <OptionalChoice
        label="WebGL"
        unset={REAL}
        choices={[1, 0] as const}
        word={(version) => (version ? 'WebGL 1 only' : 'none')}
        value={profile.webgl === 2 ? undefined : profile.webgl}
        onChange={(webgl) => change({ webgl })}
      />
      <OptionalChoice
        label="Largest texture"
        unset={REAL}
        choices={[...new Set([...TEXTURE_SIDES_PX, limits?.MAX_TEXTURE_SIZE ?? []].flat())]}
        word={(sidePx) => `${sidePx} px`}
        value={limits?.MAX_TEXTURE_SIZE}
        onChange={(sidePx) => change({ limits: { ...limits, ...largestImage(sidePx) } })}
      />
    </>
  );
}

function read(json: string): { profile?: DeviceProfile; problem?: string } {
  try {
    const profile = parseProfile(json);
    return {
      profile,
      problem: builtInProfile(profile.name) && `“${profile.name}” is the name of a built-in profile`,
    };
  } catch (error) {
    return { problem: messageOf(error) };
  }
}

export function ProfileEditor({ json }: { json: string }): JSX.Element {
  const { override, session } = usePanel();
  const [storageProblem, setStorageProblem] = useState<string>();
  const { profile, problem = storageProblem } = read(json);
  const isSaved = session.savedProfiles.value.some(({ name }) => name === profile?.name);
  const store = (name: string, stored: DeviceProfile | null): void =>
    void session.saveProfile(name, stored).then(
      () => {
        override.chosenProfile.value = stored;
        override.draft.value = null;
      },
      (error: unknown) => setStorageProblem(messageOf(error)),
    );
  // A field that is left by this very click has changed the draft since it was drawn.
  const save = (): void => {
    const latest = read(override.draft.peek() ?? json);
    if (!latest.profile || latest.problem) return;
    const { name } = latest.profile;
    // The button must have said "Replace" first.
    const isUnannounced =
      name !== profile?.name && session.savedProfiles.peek().some((saved) => saved.name === name);
    if (!isUnannounced) store(name, latest.profile);
  };
  return (
    <div class="profile-editor">
      {profile && (
        <CommonFields
          profile={profile}
          change={(parts) => (override.draft.value = profileJson({ ...profile, ...parts }))}
        />
      )}
      <details>
        <summary>All fields, as JSON</summary>
        <textarea
          class="code"
          aria-label="Profile as JSON"
          aria-invalid={!profile}
          spellcheck={false}
          rows={12}
          value={json}
          onInput={({ currentTarget }) => (override.draft.value = currentTarget.value)}
        />
      </details>
      {problem && (
        <p class="override-problem" role="alert">
          This can’t be saved: {problem}.
        </p>
      )}
      <div class="override-row">
        <PrimaryButton onClick={save}>{isSaved ? `Replace ${profile?.name}` : 'Save'}</PrimaryButton>
        <ToolButton title="Close without saving" onClick={() => (override.draft.value = null)}>
          Cancel
        </ToolButton>
        {profile && (
          <ToolButton
            title="Download it, for hitchscope record --tier"
            onClick={() => download(`${profile.name}.json`, profileJson(profile))}
          >
            Export
          </ToolButton>
        )}
        {profile && isSaved && (
          <ToolButton title="Delete this profile" onClick={() => store(profile.name, null)}>
            Delete
          </ToolButton>
        )}
      </div>
    </div>
  );
}
