import './device.css';
import { signal } from '@preact/signals';
import type { JSX } from 'preact';
import { OverridePane } from '../override/override-pane.tsx';
import { Waiting } from '../shell/waiting.tsx';
import { ErrorBoundary } from '../widgets/error-boundary.tsx';
import { IfLive } from '../widgets/if-live.tsx';
import { Tabs } from '../widgets/tabs.tsx';
import { ContextPane, ExtensionsPane } from './context-panes.tsx';
import { Gaps } from './gaps.tsx';
import { SignalsPane } from './signals-pane.tsx';

function ProfilePane(): JSX.Element {
  return (
    <div class="scroller">
      <div class="device-columns">
        <OverridePane />
        <Gaps />
      </div>
    </div>
  );
}

const PANES = [
  { id: 'signals', title: 'Signals', Body: SignalsPane },
  { id: 'limits', title: 'Limits', Body: ContextPane },
  { id: 'extensions', title: 'Extensions', Body: ExtensionsPane },
  { id: 'profile', title: 'Another device', Body: ProfilePane },
] as const;

/** It outlives the reload that forcing a profile brings. */
const paneId = signal<string>(PANES[0].id);

export function Device(): JSX.Element {
  const shown = PANES.find(({ id }) => id === paneId.value) ?? PANES[0];
  return (
    <main class="device pane" data-pane={shown.id}>
      <div class="bar">
        <Tabs label="Panes" tabs={PANES} selected={shown} onSelect={({ id }) => (paneId.value = id)} />
      </div>
      <ErrorBoundary key={shown.id}>
        <shown.Body />
      </ErrorBoundary>
    </main>
  );
}

/** A profile can be forced before the page has made a context, and may be why it has none. */
export function DeviceWithoutContext(): JSX.Element {
  return (
    <div class="scroller">
      <Waiting />
      <IfLive>
        <OverridePane />
      </IfLive>
    </div>
  );
}
