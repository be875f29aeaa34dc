import type { ReadonlySignal } from '@preact/signals';
import type { JSX } from 'preact';
import { whyNoGpuTime } from '../../analysis/limits.ts';
import { isSoftwareRendered } from '../../analysis/renderer.ts';
import { formatCount, formatMs } from '../../analysis/wording.ts';
import { useScope } from '../state/scope.ts';
import { Link } from '../widgets/links.tsx';
import { COUNTERS, type Counts, formatMean } from './counts.ts';

function Figure(props: { id: string; label: string; value: string; title: string }): JSX.Element {
  return (
    <li data-count={props.id} title={props.title}>
      {props.label} <b>{props.value}</b>
    </li>
  );
}

/** The counts in one line, so that they stay in view whichever pane is open. */
export function CountsStrip({ counts }: { counts: ReadonlySignal<Counts> }): JSX.Element {
  const scope = useScope();
  const { period, total, fps, scriptMs, gpuMs } = counts.value;
  const mean = `a frame, over ${period}`;
  const noGpuTime = `Unavailable: ${whyNoGpuTime(scope.context) ?? 'these frames were not timed'}`;
  return (
    <ul class="counts-strip" aria-label="Counts">
      {fps !== null && <Figure id="fps" label="FPS" value={formatCount(fps)} title={`Over ${period}`} />}
      <li>Per frame:</li>
      {scriptMs !== null && (
        <Figure id="script" label="Script" value={formatMs(scriptMs)} title={`Time ${mean}`} />
      )}
      <Figure
        id="gpu"
        label="GPU"
        value={gpuMs === null ? 'unavailable' : formatMs(gpuMs)}
        title={gpuMs === null ? noGpuTime : `Time ${mean}`}
      />
      {COUNTERS.map(({ key, label, meaning }) =>
        key === 'links' ? (
          <Figure
            key={key}
            id={key}
            label={label}
            value={`${formatCount(total.links)} in all`}
            title={meaning}
          />
        ) : (
          <Figure
            key={key}
            id={key}
            label={label}
            value={formatMean(counts.value.perFrame(key))}
            title={`${meaning}. The mean for ${mean}.`}
          />
        ),
      )}
      {isSoftwareRendered(scope.context) && (
        <li class="caveat">
          <Link title="Times will differ on a real GPU" onFollow={() => scope.showPane('statistics')}>
            Software renderer
          </Link>
        </li>
      )}
    </ul>
  );
}
