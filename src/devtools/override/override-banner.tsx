import './override.css';
import type { JSX } from 'preact';
import { overrideSummary } from '../../analysis/override.ts';
import { usePanel } from '../state/panel-state.ts';
import { PrimaryButton } from '../widgets/buttons.tsx';

/** Shows in every view while anything is forced, and can't be dismissed. */
export function OverrideBanner(): JSX.Element | null {
  const { session, override } = usePanel();
  const forced = session.override.value;
  const summary = overrideSummary(forced);
  if (!summary) return null;
  return (
    <div class="notice" data-notice="override" data-tone="warning" role="status">
      <p title={summary}>
        <b>Forced on this tab:</b> {summary}.
      </p>
      <PrimaryButton onClick={() => override.lift()}>
        {forced.profile ? 'Turn off and reload' : 'Turn off'}
      </PrimaryButton>
    </div>
  );
}
