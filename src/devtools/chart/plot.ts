/** Draws the axes and the three series. All that can be pointed at lies over the canvas, as elements. */
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import type { TimeRange } from '../../analysis/pacing.ts';
import { formatCount } from '../../analysis/wording.ts';
import { firstIndexWhere } from '../../capture/timeline.ts';
import { formatSeconds } from '../labels.ts';
import type { Size } from '../widgets/use-size.ts';
import { withCpuCanvas } from './cpu-canvas.ts';
import type { Columns } from './frame-series.ts';

/** Around the series. The top one is the lane of hitch marks. */
export const MARGINS_PX = { top: 20, right: 10, bottom: 17, left: 54 };

/** One refresh at 60 Hz first, since the first ticks are the ones that a low chart keeps. */
const FRAME_TICKS_MS = [1000 / 60, 100, 1000, 50, 500, 200, 5000, 2000, 1000 / 30, 10_000, 5, 30_000];
const MIN_TICK_GAP_PX = 14;
/** A smooth page lies low on the chart, and its jitter doesn't look like spikes. */
const MIN_TOP_MS = 55;
const HEADROOM = 1.1;

/** A flat step for each column. Unlike uPlot's own, it draws a lone frame between two gaps. */
const steps: uPlot.Series.PathBuilder = (plot, seriesIndex) => {
  const starts = plot.data[0];
  const times = plot.data[seriesIndex]!;
  const stroke = new Path2D();
  const fill = new Path2D();
  const xAt = (column: number): number => Math.round(plot.valToPos(starts[column]!, 'x', true));
  const heights = Array.from(times, (timeMs) =>
    typeof timeMs === 'number' ? Math.round(plot.valToPos(timeMs, 'y', true)) : null,
  );
  const floorY = plot.valToPos(0, 'y', true);
  for (let column = 0, end = 1; column < starts.length - 1; column = end++) {
    const y = heights[column] ?? null;
    // Level columns make one step: the time to draw a path goes by its corners.
    while (end < starts.length - 1 && heights[end] === y) end++;
    if (y === null) continue;
    const [left, right] = [xAt(column), xAt(end)];
    if ((heights[column - 1] ?? null) === null) stroke.moveTo(left, y);
    else stroke.lineTo(left, y);
    stroke.lineTo(right, y);
    fill.rect(left, y, right - left, floorY - y);
  }
  return { stroke, fill };
};

function frameTicks(heightPx: number, topMs: number): number[] {
  const positionPx = (timeMs: number): number => Math.sqrt(timeMs / topMs) * heightPx;
  const ticks = [0];
  for (const tickMs of FRAME_TICKS_MS) {
    const isClear = ticks.every(
      (other) => Math.abs(positionPx(other) - positionPx(tickMs)) >= MIN_TICK_GAP_PX,
    );
    if (tickMs <= topMs && isClear) ticks.push(tickMs);
  }
  return ticks.sort((a, b) => a - b);
}

/** Loading frames can be seconds long. They run off the top rather than flatten the frames of play. */
function scaleTopMs([starts, ...series]: Columns, loadingEndsAtMs: number): number {
  const longestFrom = (column: number): number =>
    Math.max(0, ...series.flatMap((times) => times.slice(column).map((timeMs) => timeMs ?? 0)));
  const longestMs =
    longestFrom(firstIndexWhere(starts, (startMs) => startMs > loadingEndsAtMs)) || longestFrom(0);
  return Math.max(MIN_TOP_MS, longestMs * HEADROOM);
}

export class Plot {
  readonly #plot: uPlot;

  /** Takes its colours from the style of `parent`, once. */
  constructor(parent: HTMLElement) {
    const style = getComputedStyle(parent);
    const colour = (name: string): string => style.getPropertyValue(`--${name}`);
    const series = (name: string): uPlot.Series => ({
      stroke: colour(name),
      paths: steps,
      points: { show: false },
    });
    const axis: uPlot.Axis = {
      stroke: colour('text-subtle'),
      font: `10px ${style.fontFamily}`,
      grid: { stroke: colour('grid'), width: 1 },
      ticks: { show: false },
      gap: 4,
    };
    const options: uPlot.Options = {
      width: parent.clientWidth,
      height: parent.clientHeight,
      padding: [MARGINS_PX.top, MARGINS_PX.right, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: { time: false, auto: false },
        // On a square-root scale, a millisecond of script and a hitch of a second can both be read.
        y: { auto: false, distr: 100, fwd: Math.sqrt, bwd: (root) => root * root },
      },
      series: [{}, { ...series('frame'), fill: colour('frame-fill') }, series('script'), series('gpu')],
      axes: [
        {
          ...axis,
          size: MARGINS_PX.bottom,
          space: 70,
          values: (_plot, ticks, _axis, _space, stepMs) =>
            ticks.map((tickMs) =>
              formatSeconds(tickMs, [1000, 100, 10].filter((unitMs) => stepMs % unitMs).length),
            ),
        },
        {
          ...axis,
          size: MARGINS_PX.left,
          splits: (plot, _axis, _least, topMs) =>
            frameTicks(plot.height - MARGINS_PX.top - MARGINS_PX.bottom, topMs),
          filter: (_plot, ticks) => ticks,
          values: (_plot, ticks) => ticks.map((tickMs) => (tickMs > 0 ? `${formatCount(tickMs)} ms` : '0')),
        },
      ],
    };
    this.#plot = withCpuCanvas(() => new uPlot(options, [[], [], [], []], parent));
  }

  draw({ widthPx, heightPx }: Size, visible: TimeRange, columns: Columns, loadingEndsAtMs: number): void {
    const plot = this.#plot;
    plot.batch(() => {
      if (plot.width !== widthPx || plot.height !== heightPx)
        plot.setSize({ width: widthPx, height: heightPx });
      plot.setData(columns, false);
      plot.setScale('x', { min: visible.startMs, max: visible.endMs });
      plot.setScale('y', { min: 0, max: scaleTopMs(columns, loadingEndsAtMs) });
    });
  }

  destroy(): void {
    this.#plot.destroy();
  }
}
