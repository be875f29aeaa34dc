import type { JSX } from 'preact';
import { POLICIES } from '../../tiers/catalogue.ts';
import { COST_FIELDS, DEFAULT_COST_MODEL, recompileMsOf } from '../../tiers/cost-model.ts';
import type { Field, Value } from '../../tiers/parameters.ts';
import { DEFAULT_CONDITIONS } from '../../tiers/simulation.ts';
import { SETTING_NAMES, type SettingName, SETTINGS, type Tier, TIERS } from '../../tiers/tiers.ts';
import { notesOf } from '../../tiers/warnings.ts';
import { ToolButton } from '../widgets/buttons.tsx';
import { FieldInput, FieldRow } from './fields.tsx';
import { useSimulatorState } from './simulator-state.ts';

const SETTING_RANGES: Partial<Record<SettingName, Omit<Field, 'label'>>> = {
  pixelRatioCap: { range: [0.1, 8] },
  anisotropy: { range: [1, 16], isWhole: true },
  shadowMapSize: { range: [16, 16_384], isWhole: true },
  lights: { range: [0, 256], isWhole: true },
  curveSegments: { range: [3, 1024], isWhole: true },
};
const AS_THE_START = 'the start tier';

export function ParametersPane(): JSX.Element {
  const state = useSimulatorState();
  const { policy, parameters } = state.setup.value;
  const entry = POLICIES[policy];
  const set = (name: string, value: Value): string | void =>
    entry.conflict?.({ ...parameters, [name]: value }) || state.setParameters(policy, { [name]: value });
  return (
    <div class="scroller sim-pane">
      <p>
        <b>{policy}</b> <span class="subtle">{entry.summary}</span>
      </p>
      <div class="sim-fields" key={policy}>
        {Object.entries(entry.fields).map(([name, field]) => (
          <FieldRow
            key={name}
            name={name}
            field={field}
            value={parameters[name]!}
            onChange={(value) => set(name, value!)}
          />
        ))}
      </div>
      <ToolButton
        title="Go back to this policy’s defaults"
        onClick={() => state.setParameters(policy, entry.defaults)}
      >
        Reset
      </ToolButton>
    </div>
  );
}

function SettingRow({ name }: { name: SettingName }): JSX.Element {
  const state = useSimulatorState();
  const { tiers, adjusted } = state.conditions.value.model;
  const { label, toChange } = SETTINGS[name];
  const set = (tier: Tier, value: Value | null): void =>
    state.setModel({ tiers: { ...tiers, [tier]: { ...tiers[tier], [name]: value } } });
  const setAdjusted = (isOn: Value | null): void =>
    state.setModel({ adjusted: isOn ? [...adjusted, name] : adjusted.filter((other) => other !== name) });
  return (
    <tr>
      <th scope="row">
        <label>
          <FieldInput
            name={`adjust-${name}`}
            field={{ label: `${label} follows the tier` }}
            value={adjusted.includes(name)}
            onChange={setAdjusted}
          />
          <span>
            {label} <span class="subtle">{toChange}</span>
          </span>
        </label>
      </th>
      {TIERS.map((tier) => (
        <td key={tier}>
          <FieldInput
            name={`${tier}-${name}`}
            field={{ label: `${label} at ${tier}`, ...SETTING_RANGES[name] }}
            value={tiers[tier][name]}
            onChange={(value) => set(tier, value)}
          />
        </td>
      ))}
    </tr>
  );
}

export function TiersPane(): JSX.Element {
  const state = useSimulatorState();
  const { tiers, adjusted } = DEFAULT_COST_MODEL;
  return (
    <div class="scroller sim-pane">
      <table class="sim-table sim-tiers">
        <thead>
          <tr>
            <th scope="col">Follows the tier</th>
            {TIERS.map((tier) => (
              <th key={tier} scope="col">
                {tier}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {SETTING_NAMES.map((name) => (
            <SettingRow key={name} name={name} />
          ))}
        </tbody>
      </table>
      <p class="subtle">
        Only cheap settings belong in automatic adjustment. Tick another to see what changing it costs.
        Between changes, only the pixel ratio moves the modelled frame time. slow-streak has scales of its
        own.
      </p>
      <ToolButton title="Go back to the default tiers" onClick={() => state.setModel({ tiers, adjusted })}>
        Reset
      </ToolButton>
    </div>
  );
}

export function ModelPane(): JSX.Element {
  const state = useSimulatorState();
  const { model, budgetMs, skipsPauses, recordedAt } = state.conditions.value;
  const { simulation } = state.run;
  const { trace } = simulation;
  const placeholders: Record<string, string> = {
    refreshHz: String(trace.refreshHz),
    recompileMs: recompileMsOf(DEFAULT_COST_MODEL, trace).toFixed(0),
  };
  const names = (Object.keys(COST_FIELDS) as (keyof typeof COST_FIELDS)[]).filter(
    (name) => name !== 'pixelShare' || !model.fit,
  );
  const reset = (): void =>
    state.setConditions({
      ...DEFAULT_CONDITIONS,
      start: state.conditions.value.start,
      model: { ...DEFAULT_COST_MODEL, tiers: model.tiers, adjusted: model.adjusted },
    });
  return (
    <div class="scroller sim-pane">
      {notesOf(simulation).map((note) => (
        <p key={note} class="subtle">
          {note}
        </p>
      ))}
      <div class="sim-fields">
        <FieldRow
          name="budgetMs"
          field={{ label: 'Frame budget', unit: 'ms', range: [1, 1000] }}
          value={budgetMs}
          onChange={(value) => state.setConditions({ budgetMs: Number(value) })}
        />
        {trace.source === 'capture' && (
          <>
            <FieldRow
              name="recordedAt"
              field={{ label: 'Recorded at', choices: [AS_THE_START, ...TIERS] }}
              value={recordedAt ?? AS_THE_START}
              onChange={(value) =>
                state.setConditions({ recordedAt: TIERS.find((tier) => tier === value) ?? null })
              }
            />
            <FieldRow
              name="skipsPauses"
              field={{ label: 'Keep pauses from the policies' }}
              value={skipsPauses}
              onChange={(value) => state.setConditions({ skipsPauses: value === true })}
            />
          </>
        )}
        {names.map((name) => (
          <FieldRow
            key={name}
            name={name}
            field={COST_FIELDS[name]}
            value={model[name]}
            placeholder={placeholders[name]}
            onChange={(value) => state.setModel({ [name]: value })}
          />
        ))}
      </div>
      <ToolButton title="Go back to the default model, without a calibration" onClick={reset}>
        Reset
      </ToolButton>
    </div>
  );
}
