import type { JSX } from 'preact';
import { counted } from '../../analysis/wording.ts';
import { SCORE_ROWS } from '../../report/simulation-text.ts';
import { warningsOf } from '../../tiers/warnings.ts';
import { useSimulatorState } from './simulator-state.ts';

export function ScoresPane(): JSX.Element {
  const state = useSimulatorState();
  const columns = state.runs.value.map(({ simulation }) => ({
    name: simulation.setup.policy,
    scores: simulation.scores,
    warnings: warningsOf(simulation),
    isSelected: simulation.setup.policy === state.policyName.value,
  }));
  const app = state.appController;
  return (
    <div class="scroller sim-pane" role="group" aria-label="Scores" tabIndex={0}>
      <table class="sim-table sim-scores">
        <thead>
          <tr>
            <td />
            {columns.map(({ name, isSelected }) => (
              <th key={name} scope="col" aria-current={isSelected}>
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {SCORE_ROWS.map((row) => (
            <tr key={row.label} data-score={row.label}>
              <th scope="row">{row.label}</th>
              {columns.map(({ name, scores, isSelected }) => (
                <td key={name} aria-current={isSelected}>
                  {row.text(scores)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="subtle">
        {state.source.value.trace.source === 'list'
          ? 'The frame times are replayed as they are, whatever the tier.'
          : 'Frame times after a change come from a cost model: see Model.'}
      </p>
      {app && (
        <p class={app.reversals.isHunting ? 'sim-app sim-warning' : 'sim-app'}>
          <b>The app’s own controller</b> made {counted(app.steps.length, 'change')} and{' '}
          {counted(app.reversals.timesMs.length, 'reversal')}.{app.reversals.isHunting && ' It hunts.'}
          <span class="tag" title="From the canvas’s resizes that kept its shape">
            inferred
          </span>
        </p>
      )}
      {columns.flatMap(({ name, warnings }) =>
        warnings.map(({ id, text }) => (
          <p key={name + id} class="sim-warning" data-warning={id}>
            <b>{name}:</b> {text}{' '}
            {id === 'never-steps-up' &&
              name === 'percentile' &&
              state.parameters.value[name].input !== 'busy' && (
                <button
                  type="button"
                  class="link"
                  onClick={() => state.setParameters(name, { input: 'busy' })}
                >
                  Use busy time
                </button>
              )}
            {id === 'on-demand' && (
              <button type="button" class="link" onClick={() => state.setConditions({ skipsPauses: true })}>
                Leave pauses out
              </button>
            )}
          </p>
        )),
      )}
    </div>
  );
}
