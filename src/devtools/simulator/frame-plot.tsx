import type { JSX } from 'preact';
import { GAP } from '../chart/max-pyramid.ts';
import type { TimeAxis } from '../chart/time-axis.ts';
import type { PlottedRun, Sample } from './plotted-run.ts';
import { thresholdText } from './readings.ts';

const COLUMN_PX = 2;
/** Times the upper threshold. Longer frames run off the top, rather than flatten the dead band. */
const TOP_RATIO = 2.2;
const MIN_LABEL_GAP_PX = 11;

/** A flat step for each column that has a height. */
function stepsPath(ys: readonly (number | null)[], offsetPx: number, floorPx?: number): string {
  return ys
    .map((y, column) => {
      if (y === null) return '';
      const left = (offsetPx + column * COLUMN_PX).toFixed(1);
      const start = (ys[column - 1] ?? null) === null ? `M${left} ${floorPx ?? y}` : '';
      const end = floorPx !== undefined && (ys[column + 1] ?? null) === null ? `V${floorPx}` : '';
      return `${start}V${y}h${COLUMN_PX}${end}`;
    })
    .join('');
}

interface FramePlotProps {
  run: PlottedRun;
  axis: TimeAxis;
  heightPx: number;
}

export function FramePlot({ run, axis, heightPx }: FramePlotProps): JSX.Element {
  const { downMs, upMs } = run.gauge;
  const { budgetMs } = run.simulation.setup;
  const topMs = Math.max(downMs, budgetMs) * TOP_RATIO;
  const yOf = (timeMs: number): number => Math.round(heightPx * (1 - Math.min(1, timeMs / topMs)));
  const columnMs = axis.msPerPx * COLUMN_PX;
  // On a fixed grid, a frame stays in its column as the chart scrolls.
  const firstMs = Math.floor(axis.visible.startMs / columnMs) * columnMs;
  const offsetPx = (firstMs - axis.visible.startMs) / axis.msPerPx;
  const samples = Array.from({ length: Math.ceil(axis.widthPx / COLUMN_PX) + 1 }, (_, column) =>
    run.sample({ startMs: firstMs + column * columnMs, endMs: firstMs + (column + 1) * columnMs }),
  );
  const path = (key: keyof Sample, floorPx?: number): string =>
    stepsPath(
      samples.map((sample) => (sample[key] === GAP ? null : yOf(sample[key]))),
      offsetPx,
      floorPx,
    );
  const lines = [{ name: 'down', timeMs: downMs }, ...(upMs === null ? [] : [{ name: 'up', timeMs: upMs }])];
  const labels = [...lines, { name: '', timeMs: topMs }, { name: '', timeMs: budgetMs }].filter(
    ({ timeMs }, index, all) =>
      all.slice(0, index).every((other) => Math.abs(yOf(other.timeMs) - yOf(timeMs)) >= MIN_LABEL_GAP_PX),
  );
  return (
    <>
      <svg width={axis.widthPx} height={heightPx} aria-hidden="true">
        {upMs !== null && (
          <rect
            data-series="band"
            y={yOf(downMs)}
            width="100%"
            height={Math.max(0, yOf(upMs) - yOf(downMs))}
          />
        )}
        <path data-series="recorded" d={path('recordedMs', heightPx)} />
        <path data-series="modelled" d={path('modelledMs', heightPx)} />
        {lines.map(({ name, timeMs }) => (
          <path key={name} data-series="threshold" d={`M0 ${yOf(timeMs) + 0.5}H${axis.widthPx}`} />
        ))}
        <path data-series="statistic" d={path('statisticMs')} />
      </svg>
      {labels.map(({ name, timeMs }, index) => (
        <span key={index} class="sim-y-label" style={{ top: `${yOf(timeMs)}px` }}>
          {name} {thresholdText(timeMs)}
        </span>
      ))}
    </>
  );
}
