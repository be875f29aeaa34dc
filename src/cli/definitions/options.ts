import { InvalidArgumentError, Option } from 'commander';

/** Timers overflow past 24 days, and no recording fits in memory for nearly that long. */
export const MAX_SECONDS = 86_400;

export function numberIn(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (!(value >= min && value <= max))
      throw new InvalidArgumentError(`Give a number from ${min} to ${max}.`);
    return value;
  };
}

export function repeated(value: string, earlier: string[] | undefined): string[] {
  return [...(earlier ?? []), value];
}

export const seconds = numberIn(0.1, MAX_SECONDS);
export const browserArg = new Option(
  '--browser-arg <arg>',
  'pass an argument to the browser; may be repeated',
).argParser(repeated);
