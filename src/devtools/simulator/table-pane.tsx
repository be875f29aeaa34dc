import type { JSX } from 'preact';
import { POLICY_NAMES } from '../../tiers/catalogue.ts';
import { formatSeconds } from '../labels.ts';
import { spanMs } from '../state/ranges.ts';
import { frameText, scaleText, statisticText, thresholdText } from './readings.ts';
import { useSimulatorState } from './simulator-state.ts';

const ROW_COUNT = 20;

/** What the chart shows, a stretch of time to a row. */
export function TablePane(): JSX.Element {
  const state = useSimulatorState();
  const { run, appController: app } = state;
  const visible = state.viewport.visible.value;
  const rowMs = spanMs(visible) / ROW_COUNT;
  const rows = Array.from({ length: ROW_COUNT }, (_, row) => visible.startMs + row * rowMs)
    .filter((startMs) => startMs < run.simulation.trace.range.endMs)
    .map((startMs) => ({ endMs: startMs + rowMs, sample: run.sample({ startMs, endMs: startMs + rowMs }) }));
  const { label, downMs, upMs } = run.gauge;
  return (
    <div class="scroller sim-pane" role="group" aria-label="The chart as a table" tabIndex={0}>
      <table class="sim-table sim-values">
        <caption class="subtle">
          {state.policyName.value} steps down over {thresholdText(downMs)}
          {upMs === null ? ', and never up' : `, and up under ${thresholdText(upMs)}`}.
        </caption>
        <thead>
          <tr>
            {['Until', 'Longest frame', label, ...POLICY_NAMES, ...(app ? ['app'] : [])].map((title) => (
              <th key={title} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ endMs, sample }, row) => (
            <tr key={row}>
              <th scope="row">{formatSeconds(endMs, rowMs < 100 ? 2 : 1)}</th>
              <td>{frameText(sample)}</td>
              <td>{statisticText(sample, run.gauge)}</td>
              {state.runs.value.map((each) => (
                <td key={each.simulation.setup.policy}>{each.tierAt(endMs)}</td>
              ))}
              {app && <td>{scaleText(app.scaleBefore(endMs))}</td>}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
