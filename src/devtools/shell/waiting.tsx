import type { JSX } from 'preact';
import { NO_SITE_ACCESS } from '../../background/site-access.ts';
import { RecentList } from '../open/recent-list.tsx';
import { usePanel } from '../state/panel-state.ts';
import { useWorkspace } from '../state/workspace.ts';
import { PrimaryButton } from '../widgets/buttons.tsx';
import { EmptyState } from '../widgets/empty-state.tsx';
import { RecordWorkersButton } from './worker-notice.tsx';

function WhyNoContext(): JSX.Element {
  const panel = usePanel();
  const { isArmed, problem, fault, isLive } = panel.session;
  if (!isLive) return <EmptyState title="This capture has no WebGL or Canvas 2D context" />;
  if (!isArmed.value)
    return <EmptyState title={fault.value ? 'Recording has stopped' : 'Connecting to the page…'} />;
  if (problem.value === NO_SITE_ACCESS) {
    return (
      <EmptyState title="Hitchscope has no access to this site">
        <p>{NO_SITE_ACCESS}</p>
      </EmptyState>
    );
  }
  if (problem.value !== null) {
    return (
      <EmptyState title="Open a WebGL page in this tab">
        <p>
          Recording will start by itself. Browsers keep extensions out of blank tabs, their own pages and
          their extension stores, and out of local files unless you allow that in the extension’s details.
        </p>
        <details>
          <summary>What the browser said</summary>
          {problem.value}
        </details>
      </EmptyState>
    );
  }
  const { profile } = panel.session.override.value;
  if (profile?.webgl === 0) {
    return (
      <EmptyState title="WebGL is switched off">
        <p>
          Under the profile “{profile.name}” the page gets no WebGL, and it has not drawn with Canvas 2D
          instead.
        </p>
      </EmptyState>
    );
  }
  return (
    <EmptyState title="No WebGL on this page yet">
      <p>
        The chart starts as soon as the page draws with WebGL. If it finished drawing before this panel
        opened, reload it.
      </p>
      <div class="waiting-actions">
        <PrimaryButton onClick={() => panel.reload()}>Reload</PrimaryButton>
        <RecordWorkersButton />
      </div>
    </EmptyState>
  );
}

/** What the panel shows until there is a context. Someone who closed DevTools by accident finds their capture here. */
export function Waiting(): JSX.Element {
  const { recent, opener } = useWorkspace();
  return (
    <div class="waiting">
      <WhyNoContext />
      {Boolean(recent?.list.value.length) && <RecentList opener={opener} />}
    </div>
  );
}
