import './theme.css';
import './widgets/widgets.css';
import './shell/shell.css';
import type { JSX } from 'preact';
import { OverridePane } from './override/override-pane.tsx';
import { Notices } from './shell/notices.tsx';
import { Toolbar } from './shell/toolbar.tsx';
import { Waiting } from './shell/waiting.tsx';
import { PanelContext, type PanelState } from './state/panel-state.ts';
import { ScopeContext } from './state/scope.ts';
import { VIEWS } from './views.ts';
import { ErrorBoundary } from './widgets/error-boundary.tsx';
import { Tabs } from './widgets/tabs.tsx';

export function App({ panel }: { panel: PanelState }): JSX.Element {
  const view = VIEWS.find(({ id }) => id === panel.viewId.value) ?? VIEWS[0];
  const scope = panel.scope.value;
  return (
    <PanelContext value={panel}>
      <div class="panel" data-theme={panel.theme.value} data-armed={panel.session.isArmed.value}>
        <Toolbar>
          {VIEWS.length > 1 && (
            <Tabs label="Views" tabs={VIEWS} selected={view} onSelect={({ id }) => panel.showView(id)} />
          )}
        </Toolbar>
        <Notices />
        {scope ? (
          <ScopeContext key={scope} value={scope}>
            <ErrorBoundary key={view}>
              <view.Body />
            </ErrorBoundary>
          </ScopeContext>
        ) : view.id === 'device' ? (
          <div class="scroller">
            <Waiting />
            <OverridePane />
          </div>
        ) : view.id === 'simulator' ? (
          <ErrorBoundary key={view}>
            <view.Body />
          </ErrorBoundary>
        ) : (
          <Waiting />
        )}
      </div>
    </PanelContext>
  );
}
