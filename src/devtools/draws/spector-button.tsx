import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { SpectorDialog } from '../../spector/spector-dialog.tsx';
import { usePanel } from '../state/panel-state.ts';
import { useScope } from '../state/scope.ts';
import { ToolButton } from '../widgets/buttons.tsx';

export function SpectorButton(): JSX.Element | null {
  const [isOpen, setOpen] = useState(false);
  const { realm } = useScope().context.document;
  if (!usePanel().session.isLive) return null;
  return (
    <>
      <ToolButton
        title="Capture the next frame with Spector.js: every call, with the state at each. The page stops for seconds"
        whyUnavailable={
          realm === 'worker' ? 'Unavailable: Spector.js can’t reach a context in a worker' : undefined
        }
        onClick={() => setOpen(true)}
      >
        Open in Spector.js
      </ToolButton>
      {isOpen && <SpectorDialog onClose={() => setOpen(false)} />}
    </>
  );
}
