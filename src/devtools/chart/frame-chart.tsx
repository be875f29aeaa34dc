import './chart.css';
import type { JSX } from 'preact';
import { useLayoutEffect, useMemo, useRef } from 'preact/hooks';
import { usePanel } from '../state/panel-state.ts';
import { useScope } from '../state/scope.ts';
import { useSize } from '../widgets/use-size.ts';
import { chartHelp, ChartInput } from './chart-input.ts';
import { frameSeriesOf } from './frame-series.ts';
import { HitchMarks } from './hitch-marks.tsx';
import { LoadingMark } from './loading-mark.tsx';
import { MARGINS_PX, Plot } from './plot.ts';
import { ReadOut } from './read-out.tsx';
import { TimeAxis } from './time-axis.ts';

const AREA_INSET = Object.values(MARGINS_PX)
  .map((marginPx) => `${marginPx}px`)
  .join(' ');

function SelectedRange({ axis, input }: { axis: TimeAxis; input: ChartInput }): JSX.Element | null {
  const scope = useScope();
  const range = input.draft.value ?? scope.range.value;
  return range && <div class="selected-range" style={axis.styleFor(range)} />;
}

export function FrameChart(): JSX.Element {
  const theme = usePanel().theme.value;
  const { isLive } = usePanel().session;
  const scope = useScope();
  const { document } = scope;
  const series = frameSeriesOf(document);
  const input = useMemo(() => new ChartInput(scope, isLive), [scope, isLive]);
  const canvasHolder = useRef<HTMLDivElement>(null);
  const plot = useRef<Plot>(null);
  const size = useSize(canvasHolder);
  const visible = scope.viewport.visible.value;
  const axis = new TimeAxis(visible, (size?.widthPx ?? 0) - MARGINS_PX.left - MARGINS_PX.right);

  useLayoutEffect(() => {
    const created = (plot.current = new Plot(canvasHolder.current!));
    return () => created.destroy();
  }, [theme]);

  const loadingEndsAtMs = scope.wasAlreadyLoaded.value
    ? -Infinity
    : (scope.loadingEndsAtMs.value ?? Infinity);
  // A chart that has been left in the past needn't be drawn again as frames arrive.
  const framesEndMs = Math.min(visible.endMs, scope.viewport.extent.value.endMs);
  useLayoutEffect(() => {
    if (size) plot.current!.draw(size, visible, series.columns(visible, axis.widthPx), loadingEndsAtMs);
  }, [theme, size, series, visible.startMs, visible.endMs, framesEndMs, loadingEndsAtMs]);

  return (
    <div class="chart">
      <div ref={canvasHolder} class="chart-canvas" />
      <div class="chart-area" style={{ inset: AREA_INSET }}>
        <div
          class="chart-surface"
          role="application"
          aria-label="Frame times"
          aria-description={chartHelp(isLive)}
          tabIndex={0}
          onPointerDown={(event) => input.press(event, axis)}
          onPointerMove={(event) => input.move(event, axis)}
          onPointerUp={() => input.release()}
          onPointerCancel={() => input.cancel()}
          onPointerLeave={() => input.cancel()}
          onBlur={() => input.cancel()}
          onWheel={(event) => input.wheel(event, axis)}
          onKeyDown={(event) => input.key(event)}
        />
        <SelectedRange axis={axis} input={input} />
        <LoadingMark axis={axis} />
        <HitchMarks axis={axis} />
        <ReadOut axis={axis} series={series} cursorMs={input.cursorMs} />
      </div>
    </div>
  );
}
