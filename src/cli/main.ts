import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import packageJson from '../../package.json' with { type: 'json' };
import { DEFAULT_THRESHOLDS } from '../analysis/thresholds.ts';
import { CaptureError } from '../capture/schema.ts';
import { escapeControls } from '../report/terminal.ts';
import { POLICY_NAMES } from '../tiers/catalogue.ts';
import { DEFAULT_RAMP_SECONDS, RANGES } from '../tiers/override.ts';
import { PROFILE_NAMES } from '../tiers/profile-file.ts';
import { TIERS } from '../tiers/tiers.ts';
import type { OpenOptions } from './commands/open.ts';
import type { RecordOptions } from './commands/record.ts';
import type { ReportOptions } from './commands/report.ts';
import type { SimulateOptions } from './commands/simulate.ts';
import type { WarmupCommandOptions } from './commands/warmup.ts';
import { UserError } from './errors.ts';

const EXIT_BAD_INPUT = 2;
/** Timers overflow past 24 days, and no recording fits in memory for nearly that long. */
const MAX_SECONDS = 86_400;

function numberIn(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = text.trim() === '' ? NaN : Number(text);
    if (!(value >= min && value <= max))
      throw new InvalidArgumentError(`Give a number from ${min} to ${max}.`);
    return value;
  };
}

function repeated(value: string, earlier: string[] | undefined): string[] {
  return [...(earlier ?? []), value];
}

const seconds = numberIn(0.1, MAX_SECONDS);
const browserArg = new Option(
  '--browser-arg <arg>',
  'pass an argument to the browser; may be repeated',
).argParser(repeated);

// Each command is loaded when it is run, so that `report` doesn't wait for the browser driver to load.
const program = new Command('hitchscope')
  .description(packageJson.description)
  .version(packageJson.version)
  .exitOverride();

program
  .command('open')
  .description('open a browser with the extension loaded and the panel showing')
  .argument('[url]', 'a web address, file or folder; the demo if left out')
  .addOption(browserArg)
  .action(async (url: string | undefined, options: OpenOptions) =>
    (await import('./commands/open.ts')).open(url, options),
  );

program
  .command('record')
  .description('record a page in a headless browser with a fresh profile')
  .argument('<url>', 'a web address, or a file or folder to serve on loopback')
  .requiredOption('--out <file>', 'the capture to write, such as run.hitchscope')
  .addOption(
    new Option('--duration <seconds>', 'stop this long after the page opens (default: 10)')
      .argParser(seconds)
      .conflicts('until'),
  )
  .option('--until <js>', 'stop once this expression is truthy in the top page')
  .option('--inspect', 'record a few frames in full just before stopping, for draws and atlas use')
  .option('--tier <profile>', `tell the page that it is on this device: ${PROFILE_NAMES}, or a JSON file`)
  .option('--fail-refused', 'with --tier, fail the calls that the device would refuse')
  .option(
    '--pixel-ratio-cap <ratio>',
    'cap the pixel ratio that the page is told',
    numberIn(...RANGES.pixelRatioCap),
  )
  .option('--anisotropy-cap <level>', 'cap anisotropic filtering', numberIn(...RANGES.anisotropyCap))
  .option('--slow-cpu <times>', "stretch each frame's script time", numberIn(...RANGES.cpuFactor))
  .option(
    '--slow-pixels <ms>',
    'add this to each frame for every megapixel',
    numberIn(...RANGES.msPerMegapixel),
  )
  .option(
    '--thermal <times>',
    'ramp script time and pixel cost up to this factor',
    numberIn(...RANGES.thermalFactor),
  )
  .option(
    '--thermal-seconds <seconds>',
    `the length of that ramp (default: ${DEFAULT_RAMP_SECONDS})`,
    numberIn(...RANGES.thermalSeconds),
  )
  .option('--warmup <file>', "run this warm-up script, or list, before the page's own scripts")
  .option('--scenario <file>', 'a module whose default export is handed the Puppeteer page')
  .option('--timeout <seconds>', 'give up after this long, keeping what was recorded (default: 120)', seconds)
  .addOption(new Option('--browser <name>', 'the browser to record in').choices(['chromium']))
  .addOption(browserArg)
  .option('--headed', 'show the browser window')
  .addOption(
    new Option(
      '--connect <endpoint>',
      'record in a new tab of a running browser (http:// or ws://)',
    ).conflicts(['headed', 'browserArg']),
  )
  .action(async (url: string, options: RecordOptions) =>
    (await import('./commands/record.ts')).record(url, options),
  );

program
  .command('report')
  .description('explain the hitches in a capture')
  .argument('<file>', 'a .hitchscope capture')
  .addOption(new Option('--format <format>', 'the output format').choices(['text', 'json']).default('text'))
  .option('--out <file>', 'write here instead of to standard output')
  .option('--before <file>', 'a capture of the same route without the warm-up, to set beside this one')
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
  )
  .action(async (file: string, options: ReportOptions) =>
    (await import('./commands/report.ts')).report(file, options),
  );

program
  .command('warmup')
  .description('write a script that warms the pipelines of these captures while the page loads')
  .argument('<files...>', 'captures, or lists that were exported earlier')
  .requiredOption('--out <file>', 'the script to write, or the list if the name ends in .json')
  .option('--app-version <version>', 'a page that declares another version rejects the list')
  .option(
    '--zone <mark>',
    'hold back what is first used after this performance.mark; may be repeated',
    repeated,
  )
  .action(async (files: string[], options: WarmupCommandOptions) =>
    (await import('./commands/warmup.ts')).warmup(files, options),
  );

program
  .command('simulate')
  .description('run an adaptive quality policy on recorded frames')
  .argument('<file>', 'a .hitchscope capture, or a JSON array of frame times in milliseconds')
  .addOption(new Option('--policy <name>', 'the policy to run').choices(POLICY_NAMES).makeOptionMandatory())
  .addOption(new Option('--start <tier>', 'the tier to start at').choices(TIERS).default('high'))
  .addOption(new Option('--format <format>', 'the output format').choices(['text', 'json']).default('text'))
  .option('--set <name=value>', 'set a parameter of the policy; may be repeated', repeated)
  .option('--model <name=value>', 'set a figure of the cost model; may be repeated', repeated)
  .addOption(
    new Option('--recorded-at <tier>', 'the tier that the capture shows (default: the start)').choices(TIERS),
  )
  .option('--budget-ms <ms>', 'the frame time to score against (default: 16.7)', numberIn(1, 1000))
  .option('--all-settings', 'a change of tier applies the expensive settings too')
  .option('--skip-pauses', 'keep the pauses of a page that draws on demand from the policy')
  .option('--tune', 'search for the parameters that score best on this capture')
  .option('--export <file>', 'write the policy and its parameters as a TypeScript module')
  .action(async (file: string, options: SimulateOptions) =>
    (await import('./commands/simulate.ts')).simulate(file, options),
  );

// A reader such as `head` may close the pipe early.
process.stdout.on('error', (error: NodeJS.ErrnoException) => {
  if (error.code !== 'EPIPE') throw error;
});

program.parseAsync().catch((error: unknown) => {
  if (error instanceof UserError) console.error(`hitchscope: ${escapeControls(error.message)}`);
  // An inspection is decoded only when it is first read.
  else if (error instanceof CaptureError)
    console.error(`hitchscope: The capture can't be read: ${error.message}.`);
  else if (!(error instanceof CommanderError)) throw error;
  process.exit(error instanceof CommanderError && error.exitCode === 0 ? 0 : EXIT_BAD_INPUT);
});
