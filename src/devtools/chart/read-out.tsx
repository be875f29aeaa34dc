import type { ReadonlySignal } from '@preact/signals';
import type { JSX } from 'preact';
import { frameGpuMs, frameLengthMs, frameTotal } from '../../analysis/frame-length.ts';
import { counted, formatCount, formatMs } from '../../analysis/wording.ts';
import type { RecordedDocument } from '../../capture/model.ts';
import { formatSeconds } from '../labels.ts';
import { useScope } from '../state/scope.ts';
import type { FrameSeries } from './frame-series.ts';
import type { TimeAxis } from './time-axis.ts';

/** The read-out is of the longest frame this near, since a thin spike is hard to point at. */
const REACH_PX = 3;

function FrameFacts({ document, index }: { document: RecordedDocument; index: number }): JSX.Element {
  const frame = document.frames[index]!;
  const gpuMs = frameGpuMs(frame);
  return (
    <>
      <b>
        Frame {formatCount(frame.number)}: {formatMs(frameLengthMs(document, index) ?? 0)}
      </b>{' '}
      at {formatSeconds(frame.startMs, 2)}
      <br />
      Script {formatMs(frame.scriptMs)}, GPU {gpuMs === null ? 'unavailable' : formatMs(gpuMs)},{' '}
      {counted(frameTotal(frame, 'draws'), 'draw')}
    </>
  );
}

interface ReadOutProps {
  axis: TimeAxis;
  series: FrameSeries;
  cursorMs: ReadonlySignal<number | null>;
}

export function ReadOut({ axis, series, cursorMs }: ReadOutProps): JSX.Element | null {
  const scope = useScope();
  const atMs = cursorMs.value;
  if (atMs === null || !axis.shows(atMs) || atMs > scope.viewport.extent.value.endMs) return null;
  const reachMs = REACH_PX * axis.msPerPx;
  const index = series.longestFrameIn({ startMs: atMs - reachMs, endMs: atMs + reachMs });
  const leftPx = axis.leftPx(atMs);
  return (
    <div class="chart-cursor" style={{ left: `${leftPx}px` }}>
      <div class="read-out" role="status" data-side={leftPx > axis.widthPx / 2 ? 'left' : 'right'}>
        {index === undefined ? (
          <>
            <b>No frame</b> at {formatSeconds(atMs, 2)}
            <br />
            The page was idle, hidden or paused
          </>
        ) : (
          <FrameFacts document={scope.document} index={index} />
        )}
      </div>
    </div>
  );
}
