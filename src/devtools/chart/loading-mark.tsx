import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { formatSeconds } from '../labels.ts';
import { usePanel } from '../state/panel-state.ts';
import { clamp } from '../state/ranges.ts';
import { useScope } from '../state/scope.ts';
import { onKeys } from '../widgets/keys.ts';
import type { TimeAxis } from './time-axis.ts';

const KEY_STEP_PX = 10;

/** Shades the time spent loading, with a handle that moves its end. */
export function LoadingMark({ axis }: { axis: TimeAxis }): JSX.Element | null {
  const panel = usePanel();
  const scope = useScope();
  const [draggedToMs, setDraggedToMs] = useState<number | null>(null);
  const endMs = draggedToMs ?? scope.loadingEndsAtMs.value;
  if (endMs === null || endMs < axis.visible.startMs || scope.wasAlreadyLoaded.value) return null;

  const extent = scope.viewport.extent.value;
  const step = (byPx: number) => () => {
    const toMs = clamp(endMs + byPx * axis.msPerPx, extent.startMs, extent.endMs);
    panel.setLoadingEnd(toMs);
    scope.viewport.reveal(toMs);
  };
  return (
    <>
      <div class="loading-span" style={axis.styleFor({ startMs: extent.startMs, endMs })}>
        <span>Loading</span>
      </div>
      {axis.shows(endMs) && (
        <div
          class="loading-mark"
          role="slider"
          tabIndex={0}
          aria-label="End of loading"
          aria-valuemin={extent.startMs}
          aria-valuemax={extent.endMs}
          aria-valuenow={endMs}
          aria-valuetext={formatSeconds(endMs, 2)}
          title="Loading ends here. Drag to move the mark; double-click to have it found again."
          style={{ left: `${axis.leftPx(endMs)}px` }}
          onPointerDown={({ currentTarget, pointerId }) => currentTarget.setPointerCapture(pointerId)}
          onPointerMove={(event) => {
            if (!event.currentTarget.hasPointerCapture(event.pointerId)) return;
            scope.viewport.freeze();
            setDraggedToMs(axis.timeAt(event));
          }}
          onPointerUp={() => draggedToMs !== null && panel.setLoadingEnd(draggedToMs)}
          onLostPointerCapture={() => setDraggedToMs(null)}
          onDblClick={() => panel.setLoadingEnd(null)}
          onKeyDown={onKeys({
            ArrowLeft: step(-KEY_STEP_PX),
            ArrowRight: step(KEY_STEP_PX),
            Delete: () => panel.setLoadingEnd(null),
          })}
        />
      )}
    </>
  );
}
