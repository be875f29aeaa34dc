import { type Command, InvalidArgumentError, Option } from 'commander';
import { DEFAULT_THRESHOLDS, type Thresholds } from '../../analysis/thresholds.ts';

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
export const browserName = new Option('--browser <name>', 'the browser to use (default: chromium)').choices([
  'chromium',
  'firefox',
]);
export const browserArg = new Option(
  '--browser-arg <arg>',
  'pass an argument to the browser; may be repeated',
).argParser(repeated);

export function formatOption(formats: readonly string[]): Option {
  return new Option(
    '--format <format>',
    'the output format (default: by the ending of --out, or text)',
  ).choices(formats);
}

export interface ThresholdOptions {
  hitchMs: number;
  hitchRatio: number;
  loadingEndsMs?: number;
}

export function withThresholdOptions(command: Command): Command {
  return command
    .option('--hitch-ms <ms>', 'a hitch is longer than this', numberIn(1, 60_000), DEFAULT_THRESHOLDS.hitchMs)
    .option(
      '--hitch-ratio <times>',
      'and longer than this many median frames',
      numberIn(1, 1000),
      DEFAULT_THRESHOLDS.hitchRatio,
    )
    .option(
      '--loading-ends-ms <ms>',
      'when loading ended (default: after 30 frames of drawing)',
      numberIn(0, MAX_SECONDS * 1000),
    );
}

export function thresholdsOf({ hitchMs, hitchRatio, loadingEndsMs }: ThresholdOptions): Thresholds {
  return { hitchMs, hitchRatio, loadingEndsAtMs: loadingEndsMs ?? null };
}
