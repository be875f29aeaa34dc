import { readdir } from 'node:fs/promises';
import { Argument, InvalidArgumentError, program } from 'commander';
import { messageOf } from '../src/message-of.ts';
import { WARMUP_SCENES } from './sections/warmup.ts';
import { describeMachine } from './support/machine.ts';
import type { BenchOptions, Row, Section } from './support/section.ts';
import { formatResults } from './support/table.ts';

const SECTION_NAMES = (await readdir(new URL('sections', import.meta.url))).map((file) =>
  file.replace(/\.ts$/, ''),
);

/** Each file in sections/ exports a function of its own name. */
async function loadSection(name: string): Promise<Section> {
  const exported: Record<string, Section> = await import(`./sections/${name}.ts`);
  return exported[name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase())]!;
}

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
    ).choices([...SECTION_NAMES, ...WARMUP_SCENES]),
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
for (const name of SECTION_NAMES) {
  if (!isWanted(name)) continue;
  console.error(`Running ${name}…`);
  const startMs = performance.now();
  try {
    results.set(name, await (await loadSection(name))(options));
  } catch (error) {
    // The other sections' figures still stand.
    console.error(error);
    results.set(name, [{ measure: 'FAILED', value: messageOf(error).split('\n')[0]! }]);
    process.exitCode = 1;
  }
  console.error(`${name} took ${Math.round((performance.now() - startMs) / 1000)} s.`);
}
console.log(`\n${machine}${options.quick ? '; quick run' : ''}\n\n${formatResults(results)}`);
