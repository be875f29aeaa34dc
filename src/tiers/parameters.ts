/** Describes editable values once, for the panel's fields, the command line's checks and the tuner. */

export type Value = number | boolean | string;
export type Values = Readonly<Record<string, Value>>;

export interface Field {
  label: string;
  unit?: string;
  /** For a number. */
  range?: readonly [least: number, most: number];
  isWhole?: boolean;
  /** For a word. */
  choices?: readonly string[];
  /** What the tuner tries. A field without these is a goal or a fact, and is left alone. */
  candidates?: readonly Value[];
}

export class InputError extends Error {}

function expectation({ range, isWhole, choices }: Field): string {
  if (range) return `a ${isWhole ? 'whole ' : ''}number from ${range[0]} to ${range[1]}`;
  return (choices ?? ['true', 'false']).join(' or ');
}

/** Undefined for text that the field can't hold. */
export function parseValue({ range, isWhole, choices }: Field, text: string): Value | undefined {
  if (choices) return choices.find((choice) => choice === text);
  if (!range) return [true, false].find((flag) => String(flag) === text);
  const value = text === '' ? NaN : Number(text);
  return value >= range[0] && value <= range[1] && (!isWhole || Number.isInteger(value)) ? value : undefined;
}

/** Reads `name=value` texts. Throws an `InputError`. */
export function parseAssignments(fields: Readonly<Record<string, Field>>, texts: readonly string[]): Values {
  const entries = texts.map((assignment): [string, Value] => {
    const [name = '', ...rest] = assignment.split('=').map((part) => part.trim());
    if (!Object.hasOwn(fields, name))
      throw new InputError(`there is no “${name}”. Choose from ${Object.keys(fields).join(', ')}`);
    const value = parseValue(fields[name]!, rest.join('='));
    if (value === undefined)
      throw new InputError(`${name} must be ${expectation(fields[name]!)}, not “${rest.join('=')}”`);
    return [name, value];
  });
  return Object.fromEntries(entries);
}
