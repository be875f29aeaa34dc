import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { type Field, parseValue, type Value } from '../../tiers/parameters.ts';

interface InputProps {
  name: string;
  field: Field;
  value: Value | null;
  /** Where there is one, a number may be left empty, which gives null. */
  placeholder?: string;
  /** Returns the reason, if it refuses the value. */
  onChange: (value: Value | null) => string | false | void;
}

/** Each valid keystroke counts at once. What is being typed stays, however often the view is drawn. */
function NumberInput({ name, field, value, placeholder, onChange }: InputProps): JSX.Element {
  const [draft, setDraft] = useState<{ text: string; problem: string } | null>(null);
  const [least, most] = field.range!;
  const take = ({ value: text, validity }: HTMLInputElement): void => {
    const isCleared = text === '' && !validity.badInput && placeholder !== undefined;
    const parsed = isCleared ? null : parseValue(field, text);
    const expected = `Give a ${field.isWhole ? 'whole ' : ''}number from ${least} to ${most}`;
    setDraft({ text, problem: parsed === undefined ? expected : onChange(parsed) || '' });
  };
  return (
    <>
      <input
        type="number"
        name={name}
        aria-label={field.label}
        aria-invalid={Boolean(draft?.problem)}
        min={least}
        max={most}
        step={field.isWhole ? 1 : 'any'}
        placeholder={placeholder}
        value={draft?.text ?? String(value ?? '')}
        onInput={({ currentTarget }) => take(currentTarget)}
        onBlur={() => setDraft(null)}
      />
      {draft?.problem && (
        <span class="sim-problem" role="alert">
          {draft.problem}
        </span>
      )}
    </>
  );
}

export function FieldInput(props: InputProps): JSX.Element {
  const { name, field, value, onChange } = props;
  if (field.range) return <NumberInput {...props} />;
  const common = { name, 'aria-label': field.label };
  return field.choices ? (
    <select {...common} value={String(value)} onChange={({ currentTarget }) => onChange(currentTarget.value)}>
      {field.choices.map((choice) => (
        <option key={choice} value={choice}>
          {choice}
        </option>
      ))}
    </select>
  ) : (
    <input
      {...common}
      type="checkbox"
      checked={value === true}
      onChange={({ currentTarget }) => onChange(currentTarget.checked)}
    />
  );
}

export function FieldRow(props: InputProps): JSX.Element {
  const { label, unit } = props.field;
  return (
    <label class="sim-field" title={props.name}>
      <span>
        {label} {unit && <span class="subtle">({unit})</span>}
      </span>
      <FieldInput {...props} />
    </label>
  );
}
