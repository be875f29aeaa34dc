import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { gzipSync } from 'node:zlib';
import { afterAll, expect, test } from 'vitest';
import { serveFolder } from '../src/cli/serve.ts';
import { scriptOf } from '../src/cli/warmup-files.ts';
import type { Report } from '../src/report/report-types.ts';
import { buildWarmupList } from '../src/warmup/build-list.ts';
import { parseWarmupList } from '../src/warmup/list.ts';
import { buildWarmupScript } from '../src/warmup/script.ts';
import type { WarmupList } from '../src/warmup/types.ts';

const MAX_GZIPPED_BYTES = 8000;
const DEMO_LIST = 'demo/loading-bar/warmup.json';
const list = parseWarmupList(readFileSync(DEMO_LIST, 'utf8'));

const folder = mkdtempSync(join(tmpdir(), 'hitchscope-'));
afterAll(() => rmSync(folder, { recursive: true }));

function scratch(name: string, content?: unknown) {
  if (content !== undefined)
    writeFileSync(join(folder, name), typeof content === 'string' ? content : JSON.stringify(content));
  return join(folder, name);
}

function node(...args: string[]) {
  return new Promise<{ code: unknown; stdout: string; stderr: string }>((resolve) => {
    execFile('node', args, (error, stdout, stderr) => resolve({ code: error?.code ?? 0, stdout, stderr }));
  });
}
const hitchscope = (...args: string[]) => node('bin/hitchscope.js', ...args);

async function proofOf(...args: string[]) {
  return (JSON.parse((await hitchscope('report', ...args, '--format', 'json')).stdout) as Report).warmup;
}

function stamped(stamp: Partial<WarmupList['stamp']>): WarmupList {
  return { ...list, stamp: { ...list.stamp, ...stamp } };
}

test('the script and the module are at most 8 kB gzipped without a list', async () => {
  expect(gzipSync(await scriptOf({} as WarmupList)).length).toBeLessThanOrEqual(MAX_GZIPPED_BYTES);
  expect(gzipSync(readFileSync('dist/warmup/index.js')).length).toBeLessThanOrEqual(MAX_GZIPPED_BYTES);
});

test('the package exports the runtime, which does no harm where there is no browser', async () => {
  const source = `const { startWarmup } = await import('hitchscope/warmup'); console.log((await startWarmup(${JSON.stringify(list)}).ready).outcome)`;
  expect(await node('--input-type=module', '--eval', source)).toMatchObject({
    code: 0,
    stdout: 'rejected\n',
  });
});

test("the page's text stays data in the script", () => {
  const awkward = { ...list, sources: ['</script><!-- "\' `${1}` \\ */ \u2028 é 😀 $& \0'] };
  const script = buildWarmupScript(awkward, 'var hitchscopeWarmupRuntime = { startWarmup: JSON.stringify };');
  expect(script).toMatch(/^[\n -;=-~]*$/);
  expect(JSON.parse(runInNewContext(`${script}; hitchscopeWarmup`))).toEqual(awkward);
});

test('merging keeps each pipeline once, in order of first use, and only the timings of one GPU', () => {
  const timed = (from: number, to: number, gpu: string) => ({
    ...stamped({ gpu }),
    pipelines: list.pipelines.slice(from, to).map((pipeline) => ({ ...pipeline, costMs: 5 })),
  });
  const merged = buildWarmupList([timed(2, 4, 'First'), timed(0, 3, 'Second')]);
  expect(merged.pipelines.map(({ id, costMs }) => [id, costMs])).toEqual(
    [2, 3, 0, 1].map((index) => [list.pipelines[index]!.id, index < 2 ? null : 5]),
  );
  expect(merged.stamp.gpu).toBe('First');
  expect(buildWarmupList([list, list])).toEqual(list);
});

test('record, export, warm and verify', async () => {
  const [before, after, json, script] = [
    'before.hitchscope',
    'after.hitchscope',
    'list.json',
    'warmup.js',
  ].map((name) => scratch(name)) as [string, string, string, string];
  const route = ['record', 'test/pages/warmup?case=zones', '--until', 'seen'];
  await hitchscope(...route, '--out', before);
  expect(
    await hitchscope('warmup', before, before, '--out', json, '--app-version', '1.2', '--zone', 'cave'),
  ).toMatchObject({ code: 0, stdout: '' });
  expect(parseWarmupList(readFileSync(json, 'utf8'))).toMatchObject({
    stamp: { gpu: expect.any(String), driver: expect.stringMatching(/^Chrome\/\d/), appVersion: '1.2' },
    heldZones: ['cave'],
    pipelines: [{ zones: [''] }, { zones: ['cave'] }],
  });
  await hitchscope('warmup', json, '--out', script);
  await hitchscope(...route, '--warmup', script, '--out', after);

  const budget = scratch('budget.json', { warmupMisses: 0 });
  const checks = await Promise.all(
    [after, before].map((file) => hitchscope('check', file, '--budget', budget)),
  );
  expect(checks.map(({ code }) => code)).toEqual([0, 1]);

  expect(await proofOf(before)).toBeNull();
  expect(await proofOf(after, '--before', before)).toMatchObject({
    before: {},
    warming: { contextsWarmed: 1 },
    pipelines: [{ status: 'ready' }, { status: 'ready' }],
  });
  expect((await hitchscope('report', after, '--before', before)).stdout).toMatch(
    /Before +After[^]*Pipelines: 2 ready, 0 too late/,
  );
  expect(await hitchscope('report', before, '--before', after)).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('No warm-up ran'),
  });
});

test("the demo's list covers its scene", async () => {
  const [out, server] = [scratch('demo.hitchscope'), await serveFolder('dist/demo')];
  await hitchscope(
    'record',
    `${server.origin}/loading-bar/?fix=1`,
    '--until',
    'sceneFrame > 242',
    '--out',
    out,
  );
  server.close();
  expect((await proofOf(out))!.pipelines.map(({ status }) => status)).toEqual(Array(8).fill('ready'));
});

const out = ['--out', scratch('out.js')];
test.each([
  [['warmup', scratch('missing'), ...out], 'There is no file'],
  [['warmup', scratch('other.json', { name: 'x' }), ...out], 'not a Hitchscope warm-up list'],
  [['warmup', scratch('newer.json', { ...list, version: 2 }), ...out], 'update Hitchscope'],
  [['warmup', scratch('typed.json', { ...list, sources: [1] }), ...out], 'sources.0'],
  [['warmup', scratch('short.json', { ...list, sources: [] }), ...out], 'programs.0.vertex'],
  [['warmup', scratch('empty.json', buildWarmupList([])), ...out], 'nothing to warm'],
  [
    [
      'warmup',
      scratch('1.json', stamped({ appVersion: '1' })),
      scratch('2.json', stamped({ appVersion: '2' })),
      ...out,
    ],
    'different app versions',
  ],
  [['warmup', DEMO_LIST, '--zone', 'nowhere', ...out], 'nowhere'],
  [['record', 'dist/demo', '--warmup', scratch('missing'), ...out], 'There is no file'],
  [['record', 'dist/demo', '--warmup', scratch('prose.txt', 'not a script'), ...out], 'not a warm-up script'],
])('bad input %#: exits 2 and names the cause', async (args, cause) => {
  expect(await hitchscope(...args)).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringContaining(cause),
  });
});
