import type { ComponentChildren, JSX } from 'preact';
import { useState } from 'preact/hooks';
import { OpenButton } from '../open/open-button.tsx';
import { SaveButtons } from '../save/save-buttons.tsx';
import { type PanelState, usePanel } from '../state/panel-state.ts';
import { useWorkspace } from '../state/workspace.ts';
import { ToolButton } from '../widgets/buttons.tsx';
import { ContextPicker } from './context-picker.tsx';
import { Settings } from './settings.tsx';

function recordingState({ session, scope }: PanelState): string {
  if (!session.isArmed.value) return session.fault.value ? 'Stopped' : 'Connecting';
  if (session.problem.value !== null) return 'Not recording';
  return scope.value ? 'Recording' : 'Waiting';
}

function LiveControls(): JSX.Element {
  const panel = usePanel();
  const state = recordingState(panel);
  return (
    <span class="live-controls">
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
    </span>
  );
}

function SavedControls(): JSX.Element {
  const workspace = useWorkspace();
  const name = workspace.savedName.value!;
  return (
    <span class="saved-controls">
      {workspace.live && (
        <ToolButton
          icon="back"
          title="Close this capture, and go back to the recording, which has gone on"
          onClick={() => workspace.closeSaved()}
        >
          Back to live
        </ToolButton>
      )}
      <b class="saved-name" title={name}>
        {name}
      </b>
    </span>
  );
}

export function Toolbar({ children }: { children: ComponentChildren }): JSX.Element {
  const { session } = usePanel();
  const isInDevTools = useWorkspace().live !== undefined;
  const [areSettingsOpen, setSettingsOpen] = useState(false);
  return (
    <header>
      <div class="bar main-bar">
        {session.isLive ? <LiveControls /> : <SavedControls />}
        <span class="divider" />
        {children}
        <ContextPicker />
        <span class="spacer" />
        <SaveButtons />
        <OpenButton />
        {!isInDevTools && (
          <ToolButton icon="print" title="Print every view, or save them as a PDF" onClick={() => print()} />
        )}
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
