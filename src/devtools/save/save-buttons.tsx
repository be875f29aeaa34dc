import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { usePanel } from '../state/panel-state.ts';
import { useWorkspace } from '../state/workspace.ts';
import { ToolButton } from '../widgets/buttons.tsx';
import { Notice } from '../widgets/notice.tsx';
import { SaveDialog } from './save-dialog.tsx';

export function SaveButtons(): JSX.Element {
  const panel = usePanel();
  const { saving } = useWorkspace();
  const [isOpen, setOpen] = useState(false);
  const inspects = panel.session.isLive ? 'Inspect a frame, and save' : 'Save';
  return (
    <span class="save-buttons">
      <ToolButton
        icon="save"
        title={`${inspects} all views as one HTML file that opens anywhere`}
        onClick={() => void saving.saveReport(panel)}
      >
        Save report
      </ToolButton>
      <ToolButton
        icon="more"
        title="Choose what to save, and in which format"
        onClick={() => setOpen(true)}
      />
      {isOpen && <SaveDialog onClose={() => setOpen(false)} />}
    </span>
  );
}

export function SavingNotice(): JSX.Element | null {
  const { saving } = useWorkspace();
  const { stage, failure } = saving;
  if (stage.value === 'inspecting') {
    const skip = (
      <ToolButton title="Save without waiting for the page to draw" onClick={() => saving.skipInspection()}>
        Save now
      </ToolButton>
    );
    return (
      <Notice key="saving" id="saving" tone="info" action={skip}>
        Inspecting a frame for the report. If the page is still, use it so that it draws.
      </Notice>
    );
  }
  if (stage.value === 'writing') {
    return (
      <Notice key="saving" id="saving" tone="info">
        Writing the report…
      </Notice>
    );
  }
  return failure.value === null ? null : (
    <Notice key="save-failed" id="save-failed" tone="error">
      {failure.value}
    </Notice>
  );
}
