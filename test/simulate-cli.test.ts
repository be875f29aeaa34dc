import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import type { SimulationReport } from '../src/report/simulation.ts';
import { POLICY_NAMES } from '../src/tiers/catalogue.ts';
import { changesOf, repeat } from './support/policies.ts';

const CAPTURE = 'test/fixtures/planted-swiftshader.hitchscope';
const folder = mkdtempSync(join(tmpdir(), 'hitchscope-simulate-'));
afterAll(() => rmSync(folder, { recursive: true }));

function scratch(name: string, content: string): string {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
}

const node = (...args: string[]) => spawnSync(process.execPath, args, { encoding: 'utf8' });
const simulate = (...args: string[]) => node('bin/hitchscope.js', 'simulate', ...args);
const report = (...args: string[]): SimulationReport =>
  JSON.parse(simulate(...args, '--format', 'json').stdout);

const TIMES_MS = [...repeat(700, 8), ...repeat(400, 40), ...repeat(1500, 6), ...repeat(300, 30)];
const times = scratch('times.json', JSON.stringify(TIMES_MS));

test('replays a JSON array, also as Windows saves it', () => {
  const saved = scratch(
    'saved.json',
    `\uFEFF${JSON.stringify(repeat(400, 25), null, 2).replaceAll('\n', '\r\n')}`,
  );
  expect(report(saved, '--policy', 'percentile').changes).toMatchObject([
    { atMs: 4025, from: 'high', to: 'medium' },
    { atMs: 8050, from: 'medium', to: 'low' },
  ]);
  const { stdout } = simulate(
    saved,
    '--policy',
    'percentile',
    '--start',
    'medium',
    '--set',
    'cooldownMs=5000',
  );
  expect(stdout).toMatch(/3\.0 s {2}held at medium .*\n +5\.0 s {2}medium → low +p90/);
  expect(stdout).toContain('Warning: It can never step up on a 60 Hz display');
});

test('simulates and tunes on a capture, and says that it used a model', () => {
  const { source, notes, tuning, scores } = report(
    CAPTURE,
    '--policy',
    'babylon',
    '--tune',
    '--model',
    'pixelShare=0.5',
  );
  expect(source).toBe('capture');
  expect(notes[0]).toMatch(/cost model \(not calibrated: it assumes that 50%/);
  expect(tuning!.tried).toBeGreaterThan(10);
  expect(scores.durationMs).toBeGreaterThan(1000);
});

test.each([
  ['[16, "17"]', [], 'item 2 is "17"'],
  ['[16, -1]', [], 'item 2 is -1'],
  ['[]', [], 'no frame times'],
  ['{"frames": [16]}', [], 'a JSON array of frame times'],
  ['16.7\n16.7', [], 'a JSON array of frame times'],
  ['[16]', ['--policy', 'best'], 'percentile, slow-streak, drei, babylon'],
  ['[16]', ['--set', 'window=3'], 'there is no “window”. Choose from targetMs'],
  ['[16]', ['--set', 'windowFrames=1.5'], 'windowFrames must be a whole number from 1 to 3600'],
  ['[16]', ['--set', 'upRatio=2'], 'upRatio must not be above downRatio'],
  ['[16]', ['--tune'], 'Tune on a capture'],
])('refuses %j %j with its cause', (content, args, cause) => {
  const { status, stdout, stderr } = simulate(
    scratch('bad.json', content),
    '--policy',
    'percentile',
    ...args,
  );
  expect([status, stdout]).toEqual([2, '']);
  expect(stderr).toContain(cause);
  expect(stderr).not.toMatch(/^\s+at /m);
});

test('exports modules that decide as the simulator does, and type-check beside the package’s own', async () => {
  const settings = {
    percentile: 'neverUpAfterDown=false',
    'slow-streak': 'streak=25',
    drei: 'windows=4',
    babylon: 'stopsAtTarget=false',
  };
  const files = [];
  for (const name of POLICY_NAMES) {
    const file = join(folder, `${name}.ts`);
    const { changes } = report(
      times,
      '--policy',
      name,
      '--start',
      'medium',
      '--set',
      settings[name],
      '--export',
      file,
    );
    const { createPolicy } = await import(/* @vite-ignore */ file);
    expect(changes.length).toBeGreaterThan(0);
    expect(changesOf(createPolicy(), TIMES_MS)).toMatchObject(
      changes.map(({ atMs, to, reason }) => ({ atMs, to, reason })),
    );
    files.push(file);
  }

  mkdirSync(join(folder, 'node_modules'));
  symlinkSync(resolve('.'), join(folder, 'node_modules/hitchscope'), 'junction');
  const app = `import { PercentilePolicy } from 'hitchscope/policy';
    const policy = new PercentilePolicy('high', { windowFrames: 1, cooldownMs: 0 });
    export const to = policy.frame(40)?.to;`;
  const misuse = `\n// @ts-expect-error\nnew PercentilePolicy('ultra');`;
  const strict =
    '--ignoreConfig --noEmit --strict --noUncheckedIndexedAccess --noUnusedLocals --erasableSyntaxOnly --target es2020 --lib es2020 --module nodenext';
  const checked = node(
    'node_modules/typescript/bin/tsc',
    ...strict.split(' '),
    ...files,
    scratch('app.mts', app + misuse),
  );
  expect([checked.stdout, checked.status]).toEqual(['', 0]);
  expect(node(scratch('app.mjs', `${app}console.log(to);`)).stdout).toBe('medium\n');
});
