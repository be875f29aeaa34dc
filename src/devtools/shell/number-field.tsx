import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';

interface NumberFieldProps {
  label: string;
  value: number | null | undefined;
  least: number;
  most?: number;
  /** Where there is one, the field may be left empty. */
  placeholder?: string;
  /** Undefined for an empty field. */
  onCommit: (value: number | undefined) => void;
}

export function NumberField({
  label,
  value,
  least,
  most,
  placeholder,
  onCommit,
}: NumberFieldProps): JSX.Element {
  // A live view is drawn again at every batch, and that must not wipe what is being typed.
  const typed = useRef<string | null>(null);
  const commit = (input: HTMLInputElement): void => {
    if (!input.reportValidity()) return;
    typed.current = null;
    onCommit(input.value === '' ? undefined : input.valueAsNumber);
  };
  return (
    <input
      type="number"
      aria-label={label}
      step="any"
      min={least}
      max={most}
      required={placeholder === undefined}
      placeholder={placeholder}
      value={typed.current ?? value ?? ''}
      onInput={({ currentTarget }) => (typed.current = currentTarget.value)}
      onChange={({ currentTarget }) => commit(currentTarget)}
    />
  );
}
