import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { recordedFacts, unforcedFacts } from '../../analysis/device/facts.ts';
import { type Gap, type GapSubject, profileGaps } from '../../analysis/device/gaps.ts';
import { textureName } from '../../analysis/textures/names.ts';
import { formatCount } from '../../analysis/wording.ts';
import { factsUnder } from '../../tiers/profile-facts.ts';
import type { DeviceProfile } from '../../tiers/profiles.ts';
import { useSteps } from '../shaders/use-steps.ts';
import { usePanel } from '../state/panel-state.ts';
import { useScope } from '../state/scope.ts';
import { IfLive } from '../widgets/if-live.tsx';
import { Link, ProgramLink, TextureLink } from '../widgets/links.tsx';
import { WithCode } from '../widgets/with-code.tsx';
import { Rulings } from './rulings.tsx';

const FIRST_SUBJECTS = 5;
const MORE_SUBJECTS = 50;

function Subject({ subject }: { subject: GapSubject }): JSX.Element {
  return (
    <li>
      {'program' in subject ? (
        <ProgramLink program={subject.program} />
      ) : (
        <TextureLink texture={subject.texture} text={textureName(subject.texture)} />
      )}{' '}
      <span class="subtle">{subject.amount}</span>
    </li>
  );
}

function GapCard({ gap }: { gap: Gap }): JSX.Element {
  const [shownCount, setShownCount] = useState(FIRST_SUBJECTS);
  const hiddenCount = gap.subjects.length - shownCount;
  return (
    <section class="gap" data-gap={gap.id} data-breaking={gap.isBreaking}>
      <h3>
        {gap.title}
        {gap.basis === 'inferred' && <span class="tag">inferred</span>}
      </h3>
      <p>
        <WithCode text={gap.advice} />
        {gap.wasChecked && ' The page reads this limit, so it may adapt by itself: force the profile to see.'}
      </p>
      <ul>
        {gap.subjects.slice(0, shownCount).map((subject, index) => (
          <Subject key={index} subject={subject} />
        ))}
      </ul>
      {hiddenCount > 0 && (
        <Link onFollow={() => setShownCount(shownCount + MORE_SUBJECTS)}>
          {formatCount(hiddenCount)} more
        </Link>
      )}
    </section>
  );
}

function ProfileGaps({ profile }: { profile: DeviceProfile }): JSX.Element {
  const { context, document } = useScope();
  const { revision } = usePanel().snapshot.value;
  const gaps = useSteps(() => profileGaps(context, profile), [context, profile, revision]);
  const recorded = recordedFacts(document, context);
  const forcedName = document.override?.profile?.name;
  return (
    <>
      <h2>This page on “{profile.name}”</h2>
      {recorded && (
        <Rulings
          facts={factsUnder(profile, unforcedFacts(document, recorded.facts))}
          isInferred={
            (recorded.assumptions.length > 0 && profile.webgl === undefined) ||
            (forcedName ?? profile.name) !== profile.name
          }
        />
      )}
      {!gaps && <p class="subtle">Reading the page’s programs…</p>}
      {gaps?.length === 0 && <p class="no-gaps">Nothing recorded so far needs more than this profile has.</p>}
      {gaps?.map((gap) => (
        <GapCard key={gap.id} gap={gap} />
      ))}
      {context.isPreexisting && (
        <p class="subtle">
          What the page made before recording began is missing. <IfLive>Reload to check all of it.</IfLive>
        </p>
      )}
    </>
  );
}

export function Gaps(): JSX.Element {
  const profile = usePanel().override.chosenProfile.value;
  return (
    <div class="device-pane gaps">
      {profile ? (
        <ProfileGaps key={profile.name} profile={profile} />
      ) : (
        <p class="subtle">
          Pick a profile to see its tier, and what this page uses that it lacks.{' '}
          <IfLive>That takes no reload.</IfLive>
        </p>
      )}
    </div>
  );
}
