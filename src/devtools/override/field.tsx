import type { ComponentChildren, JSX } from 'preact';
import { NumberField } from '../shell/number-field.tsx';

export function Field(props: { label: string; unit?: string; children: ComponentChildren }): JSX.Element {
  return (
    <label class="override-field">
      <span>{props.label}</span>
      <span>
        {props.children} {props.unit && <span class="subtle">{props.unit}</span>}
      </span>
    </label>
  );
}

interface OptionalProps<Value> {
  label: string;
  value: Value | undefined;
  /** What leaving it unset means. */
  unset: string;
  onChange: (value: Value | undefined) => void;
}

export function OptionalNumber(
  props: OptionalProps<number> & { range: readonly [number, number]; unit?: string },
): JSX.Element {
  const { label, unit, value, range, unset, onChange } = props;
  return (
    <Field label={label} unit={unit}>
      <NumberField
        label={label}
        value={value}
        least={range[0]}
        most={range[1]}
        placeholder={unset}
        onCommit={onChange}
      />
    </Field>
  );
}

export function OptionalChoice<Value>(
  props: OptionalProps<Value> & { choices: readonly Value[]; word?: (value: Value) => string },
): JSX.Element {
  const { label, value, choices, unset, word = String, onChange } = props;
  return (
    <Field label={label}>
      <select
        aria-label={label}
        value={value === undefined ? '' : String(value)}
        onChange={({ currentTarget }) => onChange(choices[currentTarget.selectedIndex - 1])}
      >
        <option value="">{unset}</option>
        {choices.map((choice) => (
          <option key={String(choice)} value={String(choice)}>
            {word(choice)}
          </option>
        ))}
      </select>
    </Field>
  );
}
