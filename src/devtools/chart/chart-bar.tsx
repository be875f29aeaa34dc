import { useComputed } from '@preact/signals';
import type { JSX } from 'preact';
import { CAUSES } from '../../analysis/hitch.ts';
import { whyNoGpuTime } from '../../analysis/limits.ts';
import { CAUSE_LABELS } from '../../analysis/wording.ts';
import { usePanel } from '../state/panel-state.ts';
import { useScope } from '../state/scope.ts';
import { ToolButton } from '../widgets/buttons.tsx';
import { CauseBadge, causeMeaning } from '../widgets/cause-badge.tsx';
import { chartHelp, ZOOM_STEP } from './chart-input.ts';

function Legend(): JSX.Element {
  const scope = useScope();
  const causes = useComputed(() =>
    CAUSES.filter((cause) => scope.allHitches.value.some((hitch) => hitch.cause === cause)),
  );
  const noGpuTime = useComputed(() => scope.document && whyNoGpuTime(scope.context)).value;
  return (
    <ul class="legend" aria-label="Legend">
      <li data-series="frame" title="From the start of one frame to the start of the next">
        Frame
      </li>
      <li data-series="script" title="Time in the page’s frame callbacks and its other WebGL code">
        Script
      </li>
      {!noGpuTime && (
        <li data-series="gpu" title="Time that the GPU spent on the frame">
          GPU
        </li>
      )}
      {causes.value.map((cause) => (
        <li key={cause} title={causeMeaning(cause)}>
          <CauseBadge cause={cause} />
          {CAUSE_LABELS[cause]}
        </li>
      ))}
    </ul>
  );
}

export function ChartBar(): JSX.Element {
  const { viewport } = useScope();
  const { isLive } = usePanel().session;
  return (
    <div class="chart-bar">
      <Legend />
      <div class="chart-controls">
        <span class="hint" title={chartHelp(isLive)}>
          Drag to select, scroll to zoom
        </span>
        <ToolButton icon="zoomOut" title="Zoom out (S)" onClick={() => viewport.zoom(ZOOM_STEP)} />
        <ToolButton icon="zoomIn" title="Zoom in (W)" onClick={() => viewport.zoom(1 / ZOOM_STEP)} />
        <ToolButton
          title="Show the whole recording (F)"
          isPressed={viewport.isFitted.value}
          onClick={() => viewport.fitAll()}
        >
          Fit all
        </ToolButton>
        {isLive && (
          <ToolButton
            title="Follow the latest frames (L)"
            isPressed={viewport.isLive.value}
            onClick={() => (viewport.isLive.value ? viewport.freeze() : viewport.goLive())}
          >
            Live
          </ToolButton>
        )}
      </div>
    </div>
  );
}
