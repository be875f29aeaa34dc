import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { SpectorDialog } from '../../spector/spector-dialog.tsx';
import { ToolButton } from '../widgets/buttons.tsx';

export function SpectorButton(): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <ToolButton
        title="Capture the next frame with Spector.js: every call, with the state at each. The page stops for seconds"
        onClick={() => setOpen(true)}
      >
        Open in Spector.js
      </ToolButton>
      {isOpen && <SpectorDialog onClose={() => setOpen(false)} />}
    </>
  );
}
