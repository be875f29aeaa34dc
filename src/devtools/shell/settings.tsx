import type { JSX } from 'preact';
import { DEFAULT_THRESHOLDS } from '../../analysis/thresholds.ts';
import { usePanel } from '../state/panel-state.ts';
import { ToolButton } from '../widgets/buttons.tsx';
import { NumberField } from './number-field.tsx';
import { RecordWorkersButton } from './worker-notice.tsx';

export function Settings(): JSX.Element {
  const panel = usePanel();
  const { session } = panel;
  const thresholds = session.thresholds.value;
  const { hitchMs, hitchRatio, loadingEndsAtMs } = thresholds;
  return (
    <div class="settings" role="group" aria-label="Settings">
      <span>
        A hitch is longer than{' '}
        <NumberField
          label="Shortest hitch in milliseconds"
          value={hitchMs}
          least={1}
          onCommit={(value = hitchMs) => session.setThresholds({ ...thresholds, hitchMs: value })}
        />{' '}
        ms and{' '}
        <NumberField
          label="Times the usual frame"
          value={hitchRatio}
          least={1}
          onCommit={(value = hitchRatio) => session.setThresholds({ ...thresholds, hitchRatio: value })}
        />{' '}
        × the usual frame.
      </span>
      <span title="Hitches before this are listed apart and make no findings. You can also drag the mark on the chart.">
        Loading ends at{' '}
        <NumberField
          label="End of loading in seconds"
          value={loadingEndsAtMs === null ? null : Math.round(loadingEndsAtMs / 10) / 100}
          least={0}
          placeholder="auto"
          onCommit={(seconds) => panel.setLoadingEnd(seconds === undefined ? null : seconds * 1000)}
        />{' '}
        s.
      </span>
      <ToolButton
        title="Go back to the default settings"
        onClick={() => session.setThresholds(DEFAULT_THRESHOLDS)}
      >
        Reset
      </ToolButton>
      <RecordWorkersButton />
    </div>
  );
}
