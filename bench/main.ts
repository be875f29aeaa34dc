import { Argument, InvalidArgumentError, program } from 'commander';
import { messageOf } from '../src/message-of.ts';
import { analysis } from './sections/analysis.ts';
import { batching } from './sections/batching.ts';
import { calibration } from './sections/calibration.ts';
import { calls } from './sections/calls.ts';
import { causes } from './sections/causes.ts';
import { engines } from './sections/engines.ts';
import { inspection } from './sections/inspection.ts';
import { shaders } from './sections/shaders.ts';
import { simulator } from './sections/simulator.ts';
import { unarmed } from './sections/unarmed.ts';
import { warmupCalls } from './sections/warmup-calls.ts';
import { warmup, WARMUP_SCENES } from './sections/warmup.ts';
import { describeMachine } from './support/machine.ts';
import type { BenchOptions, Row, Section } from './support/section.ts';
import { formatResults } from './support/table.ts';

const SECTIONS: Record<string, Section> = {
  calls,
  engines,
  unarmed,
  causes,
  analysis,
  shaders,
  inspection,
  batching,
  simulator,
  calibration,
  warmup,
  'warmup-calls': warmupCalls,
};

function parseSeed(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(text);
}

program
  .name('npm run bench --')
  .addArgument(
    new Argument(
      '[names...]',
      'sections to run, or scenes for "engines" and "warmup" (default: all)',
    ).choices([...Object.keys(SECTIONS), ...WARMUP_SCENES]),
  )
  .option('--quick', 'take fewer samples', false)
  .option('--profile', 'show where an armed page spends its time, in "calls" and "engines"', false)
  .option('--seed <number>', 'repeat one seed of "causes"', parseSeed)
  .parse();

const names = program.args;
const scenes = WARMUP_SCENES.filter((scene) => names.includes(scene));
const options: BenchOptions = { ...program.opts<Omit<BenchOptions, 'scenes'>>(), scenes };
const isWanted = (name: string): boolean =>
  names.length === 0 || names.includes(name) || (name === 'engines' && scenes.length === names.length);

const machine = await describeMachine();
const results = new Map<string, Row[]>();
for (const [name, section] of Object.entries(SECTIONS)) {
  if (!isWanted(name)) continue;
  console.error(`Running ${name}…`);
  const startMs = performance.now();
  try {
    results.set(name, await section(options));
  } catch (error) {
    // The other sections' figures still stand.
    console.error(error);
    results.set(name, [{ measure: 'FAILED', value: messageOf(error).split('\n')[0]! }]);
    process.exitCode = 1;
  }
  console.error(`${name} took ${Math.round((performance.now() - startMs) / 1000)} s.`);
}
console.log(`\n${machine}${options.quick ? '; quick run' : ''}\n\n${formatResults(results)}`);
