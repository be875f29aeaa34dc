import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import type { Report } from '../src/report/report-types.ts';
import { hitchscope, useScratch } from './support/cli.ts';

const scratch = useScratch();

async function jsonReport(file: string, ...args: string[]): Promise<Report> {
  return JSON.parse((await hitchscope(['report', file, '--format', 'json', ...args])).stdout);
}

test('names the hitch of a three.js material that appears mid-run, with its source line', async () => {
  const out = scratch('demo.hitchscope');
  expect(
    await hitchscope(['record', 'dist/demo', '--until', 'sceneFrame > 170', '--out', out]),
  ).toMatchObject({ code: 0, stdout: '' });
  const sourceLines = readFileSync('demo/late-material/scene.ts', 'utf8').split('\n');
  const renderLine = sourceLines.findLastIndex((line) => line.includes('renderer.render(')) + 1;

  // A busy machine's usual frame is slow too, so the ratio is lowered to keep the stall a hitch.
  const report = await jsonReport(out, '--hitch-ratio', '2');
  const hitch = report.hitches.findLast(({ cause }) => cause === 'compile');
  expect(hitch).toMatchObject({
    programs: ['MeshStandardMaterial'],
    isDuringLoading: false,
    isRepeated: false,
  });
  expect(hitch!.callSite!.label).toBe(`scene.ts:${renderLine}`);
  expect(hitch!.context.mark).toBe('gem appears');
  expect(report.programs.filter(({ late }) => late)).toMatchObject([{ name: 'MeshStandardMaterial' }]);
  expect(report.findings.find(({ id }) => id === 'compile-hitches')!.fix).toContain('compileAsync');
  expect((await hitchscope(['report', out, '--hitch-ratio', '2'])).stdout).toContain(hitch!.sentence);
});

test('a scenario drives the page', async () => {
  const scenario = scratch('route.mjs', 'export default (page) => page.evaluate("makeScene().draw(4)");');
  const out = scratch('route.hitchscope');
  await hitchscope(['record', 'test/pages/raw/draws.html?count=2', '--scenario', scenario, '--out', out]);
  expect((await jsonReport(out)).contexts.map(({ draws }) => draws)).toEqual([2, 4]);
});

test('a timeout keeps what was recorded, and says why the condition never held', async () => {
  const out = scratch('timeout.hitchscope');
  const { stderr } = await hitchscope([
    'record',
    'test/pages/raw/loop.html',
    '--until',
    'missing.done',
    '--timeout',
    '5',
    '--out',
    out,
  ]);
  expect(stderr).toMatch(/Gave up after 5 s.*missing is not defined/);
  expect((await jsonReport(out)).contexts[0]!.draws).toBeGreaterThan(0);
  const checked = await hitchscope(['check', out, '--budget', scratch('one.json', '{"programs": 9}')]);
  expect(checked).toMatchObject({ code: 1, stdout: expect.stringContaining('Gave up after 5 s') });
});

test('Ctrl+C keeps what was recorded', async () => {
  const scenario = scratch(
    'wait.mjs',
    'export default async () => { console.log("open"); await new Promise(() => {}); };',
  );
  const out = scratch('interrupted.hitchscope');
  const child = spawn('node', [
    'bin/hitchscope.js',
    'record',
    'test/pages/raw/draws.html?count=2',
    '--scenario',
    scenario,
    '--out',
    out,
  ]);
  await once(child.stdout, 'data');
  child.kill('SIGINT');
  await once(child, 'exit');
  expect((await jsonReport(out)).contexts).toMatchObject([{ draws: 2 }]);
});

test('a page’s text does nothing in the terminal', async () => {
  const script = `${readFileSync('test/pages/raw/scene.js', 'utf8')}
    const { canvas, draw } = makeScene();
    canvas.id = 'a\\u001b[2J\\u009b\\nFindings: 9';
    draw();`;
  const out = scratch('escapes.hitchscope');
  await hitchscope([
    'record',
    scratch('escapes.html', `<body><script>${script}</script>`),
    '--until',
    'true',
    '--out',
    out,
  ]);
  for (const format of ['text', 'json']) {
    const { stdout } = await hitchscope(['report', out, '--format', format]);
    expect(stdout).toContain('#a\\u001b[2J\\u009b');
    expect(stdout).not.toMatch(/^Findings: 9/m);
  }
});

test('a page that does not open is an error, and overwrites nothing', async () => {
  // It takes connections and drops them.
  const server = createServer((socket) => socket.destroy()).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const out = scratch('kept.hitchscope', 'earlier');
  const result = await hitchscope([
    'record',
    `http://127.0.0.1:${(server.address() as any).port}/`,
    '--out',
    out,
  ]);
  server.close();
  expect(result).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('The page did not open: net::ERR_'),
  });
  expect(readFileSync(out, 'utf8')).toBe('earlier');
});

const out = scratch('never.hitchscope');
test.each([
  [['report', scratch('absent.hitchscope')], 'There is no file'],
  [['report', 'package.json'], 'not a Hitchscope capture'],
  [
    ['report', scratch('newer.hitchscope', gzipSync('{"format":"hitchscope","version":99}\n'))],
    'format version 99',
  ],
  [['report', 'package.json', '--format', 'xml'], 'Allowed choices'],
  [['record', 'no/such/folder', '--out', out], 'There is no file or folder no/such/folder'],
  [['record', 'scripts', '--out', out], 'has no index.html'],
  [['record', 'dist/demo'], '--out'],
  [['record', 'dist/demo', '--out', scratch('no/such/file')], 'its folder is missing'],
  [['record', 'dist/demo', '--out', out, '--duration', 'soon'], 'Give a number'],
  [['record', 'dist/demo', '--out', out, '--duration', '1', '--until', 'true'], 'cannot be used with'],
  [['record', 'dist/demo', '--out', out, '--until', 'done ==='], 'not a JavaScript expression'],
  [['record', 'dist/demo', '--out', out, '--scenario', scratch('empty.mjs', '')], 'must export a function'],
  [
    ['record', 'dist/demo', '--out', out],
    'HITCHSCOPE_BROWSER is set to',
    { HITCHSCOPE_BROWSER: scratch('absent') },
  ],
])('bad input exits 2 and names the cause: %j', async (args, cause, env = {}) => {
  const { code, stdout, stderr } = await hitchscope(args, env);
  expect({ code, stdout }).toEqual({ code: 2, stdout: '' });
  expect(stderr).toContain(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
  expect(existsSync(out)).toBe(false);
});
