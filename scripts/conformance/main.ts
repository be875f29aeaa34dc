/** Runs the Khronos WebGL conformance suite with and without the recorder. See docs/transparency.md. */
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { InvalidArgumentError, program } from 'commander';
import { serveFolder } from '../../src/cli/serve.ts';
import { comparePage, type Comparison, type Verdict } from './compare.ts';
import { type PageRun, Runner } from './runner.ts';
import { hasSuite, listPages, type SuitePage } from './suite.ts';

/** The quick ones first. */
const DEFAULT_GROUPS = 'state query sync programs buffers misc context extensions textures'.split(' ');

type Result = SuitePage & Comparison;

function positiveInteger(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}

function summarize(results: Result[]): Record<string, number> {
  const count = (verdict: Verdict): number => results.filter((result) => result.verdict === verdict).length;
  return {
    pages: results.length,
    'pass bare': results.filter(({ isPassing }) => isPassing).length,
    'context recorded': results.filter(({ contextCount }) => contextCount > 0).length,
    assertions: results.reduce((sum, { assertionCount }) => sum + assertionCount, 0),
    same: count('same'),
    unsteady: count('unsteady'),
    unfinished: count('unfinished'),
    changed: count('changed'),
  };
}

program
  .name('conformance')
  .argument('<suite>', 'a copy of sdk/tests from the Khronos WebGL repository')
  .argument('[groups...]', 'folders under conformance and conformance2', DEFAULT_GROUPS)
  .option('--match <pattern>', 'only pages whose path matches this regular expression')
  .option('--stride <n>', 'only every nth of the generated texture pages', positiveInteger, 1)
  .option('--limit <seconds>', 'for one run of one page', positiveInteger, 120)
  .option('--cache <folder>', 'keep the results without the recorder there, for the next run')
  .parse();
const [suiteFolder, groups] = program.processedArgs as [string, string[]];
const options = program.opts<{ match?: string; stride: number; limit: number; cache?: string }>();

const refuse = (message: string): never => program.error(message, { exitCode: 2 });
if (!hasSuite(suiteFolder)) refuse(`${suiteFolder} has no conformance and conformance2 page lists.`);
const listed = listPages(suiteFolder, options.stride);
const unknownGroup = groups.find((name) => !listed.some(({ group }) => group === name));
if (unknownGroup) refuse(`The suite has no group "${unknownGroup}".`);
const pages = groups
  .flatMap((name) => listed.filter(({ group }) => group === name))
  .filter(({ path }) => new RegExp(options.match ?? '').test(path));
if (pages.length === 0) refuse('No page matches.');

const server = await serveFolder(suiteFolder);
const runner = new Runner(server.origin, options.limit * 1000);
const browserVersion = await runner.browserVersion();

async function runBare(page: SuitePage, round: number): Promise<PageRun | undefined> {
  if (!options.cache) return runner.run(page, false);
  const key = createHash('sha256')
    .update(`${browserVersion} ${resolve(suiteFolder, page.path)}`)
    .update(readFileSync(join(suiteFolder, page.path)));
  const file = join(options.cache, `${key.digest('hex')}.json`);
  if (round === 0 && existsSync(file)) return JSON.parse(readFileSync(file, 'utf8')) as PageRun;
  const run = await runner.run(page, false);
  mkdirSync(options.cache, { recursive: true });
  if (run) writeFileSync(file, JSON.stringify(run));
  return run;
}

const results: Result[] = [];
let isInterrupted = false;
process.on('SIGINT', () => (isInterrupted = true));
try {
  for (const page of pages) {
    const result = await comparePage({
      bare: (round) => runBare(page, round),
      recorded: () => runner.run(page, true),
    });
    results.push({ ...page, ...result });
    console.log(
      `${results.length}/${pages.length} ${result.verdict} ${page.path}: ${result.assertionCount} assertions, ${result.contextCount} contexts`,
    );
    for (const line of result.details) console.log(`    ${line.slice(0, 300)}`);
    if (isInterrupted) break;
  }
} finally {
  await runner.close();
  server.close();
}

const rowNameOf = ({ group, webglVersion }: Result): string => `${group}, WebGL ${webglVersion}`;
const rows = [...new Set(results.map(rowNameOf))].map((name) => [
  name,
  summarize(results.filter((result) => rowNameOf(result) === name)),
]);
console.log(`\n${browserVersion}`);
console.table({ ...Object.fromEntries(rows), all: summarize(results) });
const changed = results.filter(({ verdict }) => verdict === 'changed');
for (const { path } of changed) console.log(`Changed: ${path}`);
if (changed.length > 0) process.exitCode = 1;
else if (isInterrupted) refuse('Interrupted.');
else if (!results.some(({ contextCount }) => contextCount > 0)) refuse('No WebGL context was recorded.');
