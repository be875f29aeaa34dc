import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { between, firstIndexWhere } from '../../capture/timeline.ts';
import { decisionReason, decisionTitle } from '../../report/simulation-text.ts';
import { ZOOM_STEP } from '../chart/chart-input.ts';
import { TimeAxis } from '../chart/time-axis.ts';
import { formatSeconds } from '../labels.ts';
import { clamp, spanMs } from '../state/ranges.ts';
import { onKeys } from '../widgets/keys.ts';
import { useSize } from '../widgets/use-size.ts';
import { FramePlot } from './frame-plot.tsx';
import { Lanes } from './lanes.tsx';
import { frameText, statisticText } from './readings.ts';
import { type SimulatorState, useSimulatorState } from './simulator-state.ts';

const HELP =
  'Scroll to zoom, drag to pan. Keys: ← → read frames; N P next and previous decision; W S zoom; A D pan; F fit all; L live.';
const REACH_PX = 4;
const WHEEL_PX_PER_ZOOM_STEP = 150;
/** Shares of the width in view. */
const CURSOR_STEP = 0.01;
const PAN_STEP = 0.2;

function chartKeys(state: SimulatorState): (event: KeyboardEvent) => void {
  const { viewport, cursorMs } = state;
  const { startMs, endMs } = viewport.extent.value;
  const visible = viewport.visible.value;
  const show = (atMs: number | undefined): void => {
    if (atMs === undefined) return;
    viewport.freeze();
    viewport.reveal((cursorMs.value = clamp(atMs, startMs, endMs)));
  };
  const fromMs = (): number => cursorMs.value ?? visible.startMs;
  const { decisions } = state.run.simulation;
  const zoom = (factor: number) => () => viewport.zoom(factor, cursorMs.value ?? undefined);
  return onKeys({
    ArrowLeft: () => show(fromMs() - CURSOR_STEP * spanMs(visible)),
    ArrowRight: () => show(fromMs() + CURSOR_STEP * spanMs(visible)),
    n: () => show(decisions[firstIndexWhere(decisions, ({ atMs }) => atMs > fromMs())]?.atMs),
    p: () =>
      show(
        decisions[firstIndexWhere(decisions, ({ atMs }) => atMs >= (cursorMs.value ?? Infinity)) - 1]?.atMs,
      ),
    w: zoom(1 / ZOOM_STEP),
    s: zoom(ZOOM_STEP),
    a: () => viewport.pan(-PAN_STEP * spanMs(visible)),
    d: () => viewport.pan(PAN_STEP * spanMs(visible)),
    f: () => viewport.fitAll(),
    l: () => viewport.goLive(),
  });
}

function ReadOut({ axis }: { axis: TimeAxis }): JSX.Element | null {
  const { cursorMs, run } = useSimulatorState();
  const atMs = cursorMs.value;
  if (atMs === null || !axis.shows(atMs)) return null;
  const reachMs = REACH_PX * axis.msPerPx;
  const sample = run.sample({ startMs: atMs - reachMs, endMs: atMs });
  const [decision] = between(run.simulation.decisions, atMs - reachMs, atMs + reachMs).sort(
    (a, b) => Math.abs(a.atMs - atMs) - Math.abs(b.atMs - atMs),
  );
  const leftPx = axis.leftPx(atMs);
  return (
    <>
      <div class="chart-cursor" style={{ left: `${leftPx}px` }} />
      <div class="read-out" role="status" data-side={leftPx > axis.widthPx / 2 ? 'right' : 'left'}>
        <b>
          {formatSeconds(atMs)}, {decision ? decisionTitle(decision) : run.tierAt(atMs)}:
        </b>{' '}
        {decision
          ? decisionReason(decision)
          : `Frame: ${frameText(sample)}. ${run.gauge.label}: ${statisticText(sample, run.gauge)}.`}
      </div>
    </>
  );
}

export function Chart(): JSX.Element {
  const state = useSimulatorState();
  const { viewport, cursorMs, run } = state;
  const area = useRef<HTMLDivElement>(null);
  const size = useSize(area);
  const visible = viewport.visible.value;
  const axis = new TimeAxis(visible, size?.widthPx ?? 0);
  const move = (event: PointerEvent): void => {
    if (event.buttons && event.movementX) viewport.pan(-event.movementX * axis.msPerPx);
    cursorMs.value = event.buttons ? null : axis.timeAt(event);
  };
  const wheel = (event: WheelEvent): void => {
    event.preventDefault();
    viewport.zoom(ZOOM_STEP ** (event.deltaY / WHEEL_PX_PER_ZOOM_STEP), axis.timeAt(event));
  };
  const digits = spanMs(visible) < 4000 ? 2 : 1;
  return (
    <div class="sim-chart">
      <ul class="legend" aria-label="Legend">
        <li data-series="frame" title="The longest frame at each moment, as it was recorded">
          Frame
        </li>
        {run.simulation.trace.source !== 'list' && (
          <li
            data-series="modelled"
            title="Not measured: predicted by the cost model for the tier’s resolution"
          >
            Modelled
          </li>
        )}
        <li data-series="statistic">{run.gauge.label}</li>
        {run.gauge.upMs !== null && (
          <li data-series="band" title="While the statistic is in it, nothing changes">
            Dead band
          </li>
        )}
        <li data-series="held" title="A guard held a change back">
          Held
        </li>
      </ul>
      <div ref={area} class="chart-area">
        {size && <FramePlot run={run} axis={axis} heightPx={size.heightPx} />}
        <div
          class="chart-surface"
          role="application"
          aria-label={`Frame times under ${state.policyName.value}`}
          aria-description={`${HELP} The Table pane has the same values.`}
          tabIndex={0}
          onPointerMove={move}
          onPointerLeave={() => (cursorMs.value = null)}
          onBlur={() => (cursorMs.value = null)}
          onWheel={wheel}
          onKeyDown={chartKeys(state)}
        />
        <ReadOut axis={axis} />
      </div>
      <Lanes axis={axis} />
      <div class="sim-times" title={HELP} aria-hidden="true">
        {[0, 0.5, 1].map((share) => (
          <span key={share}>{formatSeconds(visible.startMs + share * spanMs(visible), digits)}</span>
        ))}
      </div>
    </div>
  );
}
