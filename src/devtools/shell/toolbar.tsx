import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type PanelState, usePanel } from '../state/panel-state.ts';
import { ToolButton } from '../widgets/buttons.tsx';
import { ContextPicker } from './context-picker.tsx';
import { Settings } from './settings.tsx';

function recordingState({ session, scope }: PanelState): string {
  if (!session.isArmed.value) return session.fault.value ? 'Stopped' : 'Connecting';
  if (session.problem.value !== null) return 'Not recording';
  return scope.value ? 'Recording' : 'Waiting';
}

export function Toolbar({ children }: { children: ComponentChildren }): JSX.Element {
  const panel = usePanel();
  const [areSettingsOpen, setSettingsOpen] = useState(false);
  const state = recordingState(panel);
  return (
    <header>
      <div class="bar main-bar">
        <span class="recording-state" role="status" data-state={state}>
          {state}
        </span>
        <span class="divider" />
        <ToolButton
          icon="reload"
          title="Reload the page, and keep what has been recorded"
          onClick={() => panel.reload()}
        >
          Reload
        </ToolButton>
        <ToolButton
          icon="clear"
          title="Clear the recording, and reload the page"
          onClick={() => panel.session.clearAndReload()}
        >
          Clear and reload
        </ToolButton>
        <span class="divider" />
        {children}
        <ContextPicker />
        <span class="spacer" />
        <ToolButton
          icon="settings"
          title="Settings"
          isPressed={areSettingsOpen}
          onClick={() => setSettingsOpen(!areSettingsOpen)}
        />
      </div>
      {areSettingsOpen && <Settings />}
    </header>
  );
}
