import './inspect-button.css';
import type { JSX } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { usePanel } from '../state/panel-state.ts';
import { PrimaryButton, ToolButton } from '../widgets/buttons.tsx';

/** A page that is drawing has answered by then. */
const PATIENCE_MS = 1200;

const NEEDS_LIVE_INSPECTION =
  'That takes the running page. Record it again with hitchscope record --inspect, or save a report while it draws.';

function Progress(): JSX.Element {
  const { inspections } = usePanel();
  const [isOverdue, setOverdue] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setOverdue(true), PATIENCE_MS);
    return () => clearTimeout(timer);
  }, []);
  const isIdlePage = isOverdue && inspections.stage.value === 'waiting';
  return (
    <span class="inspect-progress" role="status">
      {isIdlePage ? 'Waiting for the page to draw. Use it, or' : 'Inspecting…'}
      {isIdlePage && (
        <ToolButton
          title="Send the page a resize event and a pointer move"
          onClick={() => inspections.nudge()}
        >
          Nudge it
        </ToolButton>
      )}
      {isOverdue && (
        <ToolButton title="Stop waiting" onClick={() => inspections.cancel()}>
          Cancel
        </ToolButton>
      )}
    </span>
  );
}

/** Starts an inspection, and stands for it while it runs. It is primary in an empty view, and small in a bar. */
export function InspectButton({ isPrimary }: { isPrimary?: boolean }): JSX.Element | null {
  const { inspections, session } = usePanel();
  if (!session.isLive) return isPrimary ? <p>{NEEDS_LIVE_INSPECTION}</p> : null;
  const start = (): void => inspections.start();
  if (inspections.stage.value !== 'idle') return <Progress />;
  if (isPrimary) return <PrimaryButton onClick={start}>Inspect a frame</PrimaryButton>;
  return (
    <ToolButton icon="inspect" title="Record the next few frames in full" onClick={start}>
      Inspect a frame
    </ToolButton>
  );
}
