import './statistics.css';
import type { ReadonlySignal } from '@preact/signals';
import type { JSX } from 'preact';
import { limitsOf, whyNoGpuTime } from '../../analysis/limits.ts';
import { formatCount, formatMs } from '../../analysis/wording.ts';
import { useScope } from '../state/scope.ts';
import { COUNTERS, type Counts, formatMean } from './counts.ts';
import { PacingSection } from './pacing-section.tsx';

function TimeRow({
  label,
  timeMs,
  whyNot,
}: {
  label: string;
  timeMs: number | null;
  whyNot: string;
}): JSX.Element {
  return (
    <tr>
      <th scope="row">{label}</th>
      {timeMs === null ? (
        <td class="subtle" colSpan={2}>
          unavailable: {whyNot}
        </td>
      ) : (
        <>
          <td>{formatMs(timeMs)}</td>
          <td />
        </>
      )}
    </tr>
  );
}

function WorkSection({ counts }: { counts: Counts }): JSX.Element {
  const { range, context } = useScope();
  return (
    <section>
      <h3>Work</h3>
      <table class="figures">
        <thead>
          <tr>
            <td />
            <th scope="col">Per frame</th>
            <th scope="col">Total</th>
          </tr>
        </thead>
        <tbody>
          {COUNTERS.map(({ key, label, meaning }) => (
            <tr key={key} data-count={key}>
              <th scope="row" title={meaning}>
                {label}
              </th>
              <td>{formatMean(counts.perFrame(key))}</td>
              <td>{formatCount(counts.total[key])}</td>
            </tr>
          ))}
          <TimeRow label="Script time" timeMs={counts.scriptMs} whyNot="there are no frames" />
          <TimeRow
            label="GPU time"
            timeMs={counts.gpuMs}
            whyNot={whyNoGpuTime(context) ?? 'these frames were not timed'}
          />
        </tbody>
      </table>
      <p class="subtle">
        {range.value ? 'Over the selected range.' : `Per frame is the mean of ${counts.period}.`}
      </p>
    </section>
  );
}

export function Statistics({ counts }: { counts: ReadonlySignal<Counts> }): JSX.Element {
  const { context } = useScope();
  return (
    <div class="scroller" tabIndex={0}>
      <div class="statistics">
        <PacingSection />
        <WorkSection counts={counts.value} />
        <section>
          <h3>About this recording</h3>
          <p>Renderer: {context.renderer ?? 'unknown'}</p>
          {limitsOf(context).map(({ id, text }) => (
            <p key={id}>{text}</p>
          ))}
        </section>
      </div>
    </div>
  );
}
