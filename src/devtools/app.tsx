import './theme.css';
import './widgets/widgets.css';
import './shell/shell.css';
import './plain-text.ts';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import { OpenerNotice, Welcome } from './open/welcome.tsx';
import { useDrop } from './open/use-drop.ts';
import { SavingNotice } from './save/save-buttons.tsx';
import { Notices } from './shell/notices.tsx';
import { Toolbar } from './shell/toolbar.tsx';
import { Waiting } from './shell/waiting.tsx';
import { PanelContext, usePanel } from './state/panel-state.ts';
import { ScopeContext } from './state/scope.ts';
import { type Workspace, WorkspaceContext } from './state/workspace.ts';
import { viewsOf } from './views.ts';
import { ErrorBoundary } from './widgets/error-boundary.tsx';
import { Tabs } from './widgets/tabs.tsx';

function Views(): JSX.Element {
  const panel = usePanel();
  const views = viewsOf(panel.session);
  const view = views.find(({ id }) => id === panel.viewId.value) ?? views[0]!;
  const scope = panel.scope.value;
  const Body = scope ? view.Body : (view.WithoutContext ?? Waiting);
  return (
    <>
      <Toolbar>
        <Tabs label="Views" tabs={views} selected={view} onSelect={({ id }) => panel.showView(id)} />
      </Toolbar>
      <OpenerNotice />
      <SavingNotice />
      <Notices />
      <ScopeContext key={scope} value={scope ?? null}>
        <ErrorBoundary key={view}>
          <Body />
        </ErrorBoundary>
      </ScopeContext>
    </>
  );
}

export function App({ workspace }: { workspace: Workspace }): JSX.Element {
  const panel = workspace.shown.value;
  const drop = useDrop((file) => void workspace.opener.open(file.name, file));
  const root = useRef<HTMLDivElement>(null);
  const previous = useRef(panel);
  // The control that had the focus has gone with the capture that it showed.
  useEffect(() => {
    if (previous.current && previous.current !== panel)
      root.current!.querySelector<HTMLElement>('[role="tab"][aria-selected="true"]')?.focus();
    previous.current = panel;
  }, [panel]);
  return (
    <WorkspaceContext value={workspace}>
      <div
        ref={root}
        class="panel"
        data-theme={workspace.theme.value}
        data-armed={workspace.live?.session.isArmed.value}
        {...drop.handlers}
      >
        {panel ? (
          <PanelContext key={panel} value={panel}>
            <Views />
          </PanelContext>
        ) : (
          <Welcome />
        )}
        {drop.isOver && <p class="drop-hint">Drop a capture or a report to open it</p>}
      </div>
    </WorkspaceContext>
  );
}
