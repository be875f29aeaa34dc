import { type Command, Option } from 'commander';
import { DEFAULT_RAMP_SECONDS, RANGES } from '../../tiers/override.ts';
import { PROFILE_NAMES } from '../../tiers/profile-file.ts';
import type { RecordOptions } from '../commands/record.ts';
import { browserArg, browserName, numberIn, seconds } from './options.ts';

export function defineRecord(program: Command): void {
  program
    .command('record')
    .description('record a page in a headless browser with a fresh profile')
    .argument('<url>', 'a web address, or a file or folder to serve on loopback')
    .requiredOption('--out <file>', 'the capture to write, such as run.hitchscope')
    .option('--keep-url-details', 'keep the credentials, query strings and fragments of URLs in the file')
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
    .option(
      '--timeout <seconds>',
      'give up after this long, keeping what was recorded (default: 120)',
      seconds,
    )
    .addOption(browserName)
    .addOption(browserArg)
    .option('--headed', 'show the browser window')
    .addOption(
      new Option(
        '--connect <endpoint>',
        'record in a new tab of a running browser (http:// or ws://)',
      ).conflicts(['headed', 'browserArg']),
    )
    .action(async (url: string, options: RecordOptions) =>
      (await import('../commands/record.ts')).record(url, options),
    );
}
