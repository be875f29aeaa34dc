import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { useWorkspace } from '../state/workspace.ts';
import { ToolButton } from '../widgets/buttons.tsx';
import { Dialog } from '../widgets/dialog.tsx';
import { CapturePicker } from './capture-picker.tsx';

export function OpenButton(): JSX.Element {
  const workspace = useWorkspace();
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <ToolButton icon="open" title="Open a capture or a report" onClick={() => setOpen(true)} />
      {isOpen && (
        <Dialog title="Open a capture" onClose={() => setOpen(false)}>
          <CapturePicker onPick={(picked) => workspace.show(picked)} />
        </Dialog>
      )}
    </>
  );
}
