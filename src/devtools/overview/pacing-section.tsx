import type { JSX } from 'preact';
import { ONE_PERCENT_LOW_DEFINITION, type Pacing, PacingMeter } from '../../analysis/pacing.ts';
import { counted, formatCount, formatMs } from '../../analysis/wording.ts';
import { formatSeconds } from '../labels.ts';
import { type Scope, useScope } from '../state/scope.ts';

/** By range, or by document where there is none. They outlive the pane, so opening it counts no frame twice. */
const meters = new WeakMap<object, PacingMeter>();

function readPacing({ document, range, hitches }: Scope): Pacing | null {
  const key = range.value ?? document;
  const meter = meters.get(key) ?? new PacingMeter(document, range.value ?? undefined);
  meters.set(key, meter);
  return meter.read(hitches.value.length);
}

function Histogram({ pacing: { histogram, frames } }: { pacing: Pacing }): JSX.Element {
  return (
    <table class="figures histogram">
      <tbody>
        {histogram.map((bin) => (
          <tr key={bin.fromMs}>
            <th scope="row">{bin.toMs === null ? `over ${bin.fromMs}` : `${bin.fromMs}–${bin.toMs}`} ms</th>
            <td>{bin.frames > 0 && <div style={{ width: `${(100 * bin.frames) / frames}%` }} />}</td>
            <td class={bin.frames > 0 ? undefined : 'subtle'}>{formatCount(bin.frames)}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function PacingSection(): JSX.Element {
  const pacing = readPacing(useScope());
  if (!pacing) {
    return (
      <section>
        <h3>Pacing</h3>
        <p>Unavailable: no loop ran. A page that draws on demand has no pace to measure.</p>
      </section>
    );
  }
  const percentiles = [
    ['p50', pacing.p50Ms, 'Half of the frames took no longer than this'],
    ['p90', pacing.p90Ms, '90% of the frames took no longer than this'],
    ['p95', pacing.p95Ms, '95% of the frames took no longer than this'],
    ['p99', pacing.p99Ms, '99% of the frames took no longer than this'],
    ['Worst', pacing.worstMs, 'The longest frame'],
  ] as const;
  return (
    <>
      <section>
        <h3>
          Pacing{' '}
          <span class="subtle" data-frames={pacing.frames}>
            {counted(pacing.frames, 'frame')} in {formatSeconds(pacing.durationMs)}
          </span>
        </h3>
        <dl class="percentiles">
          {percentiles.map(([name, timeMs, meaning]) => (
            <div key={name} title={meaning}>
              <dt>{name}</dt>
              <dd>{formatMs(timeMs)}</dd>
            </div>
          ))}
        </dl>
        <table class="figures">
          <tbody>
            <tr>
              <th scope="row">
                1% low <span class="subtle">({ONE_PERCENT_LOW_DEFINITION})</span>
              </th>
              <td>{pacing.onePercentLowFps.toFixed(1)}&nbsp;fps</td>
            </tr>
            <tr>
              <th scope="row">
                Missed refreshes <span class="subtle">(at an inferred {pacing.refreshHz} Hz)</span>
              </th>
              <td>{formatCount(pacing.missedRefreshes)}</td>
            </tr>
            <tr>
              <th scope="row">Hitches a minute</th>
              <td>{pacing.hitchesPerMinute.toFixed(1)}</td>
            </tr>
          </tbody>
        </table>
        <p class="subtle">
          These are the intervals between frame callbacks, not between pictures on the screen.
        </p>
      </section>
      <section>
        <h3>Frames by length</h3>
        <Histogram pacing={pacing} />
      </section>
    </>
  );
}
