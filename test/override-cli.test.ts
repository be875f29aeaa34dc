import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { afterAll, expect, test } from 'vitest';
import { overrideOf } from '../src/cli/override.ts';
import { slowdownMs } from '../src/tiers/slowdowns.ts';
import { forcedTier, onForcedTier } from '../src/tiers/tier-hook.ts';

const folder = mkdtempSync(join(tmpdir(), 'hitchscope-'));
afterAll(() => rmSync(folder, { recursive: true }));

function profileFile(json: string) {
  writeFileSync(join(folder, 'phone.json'), json);
  return join(folder, 'phone.json');
}

const hitchscope = (...args: string[]) => promisify(execFile)('node', ['bin/hitchscope.js', ...args]);

test('record --tier takes a file as Windows saves it, and the report says what was forced', async () => {
  const file = profileFile('\uFEFF{\r\n  "extends": "low",\r\n  "cores": 3\r\n}\r\n');
  const out = join(folder, 'low.hitchscope');
  const until =
    'frameCount > 5 && navigator.hardwareConcurrency === 3 && canvas.width === 300 && upload(8192)';
  const forcing = ['--tier', file, '--fail-refused', '--pixel-ratio-cap', '1.5', '--slow-pixels', '10'];
  const { stderr } = await hitchscope(
    'record',
    'test/pages/override/scene.html',
    ...forcing,
    '--until',
    until,
    '--timeout',
    '20',
    '--out',
    out,
  );
  expect(stderr).not.toContain('Gave up');
  const { stdout } = await hitchscope('report', out);
  expect(stdout).toContain(
    'Forced: profile “phone”, refused calls fail, pixel ratio at most 1.5, 10 ms a megapixel',
  );
  expect(stdout).toContain('The page was told: Android, Mali-T720, 3 cores');
  expect(stdout).toMatch(/asks for 8192 anyway, and was made to fail.*scene\.html:\d+/s);
});

test.each([
  ['{"cores": 2.5}', 'cores: Expected a whole number'],
  ['{"core": 2}', 'core is not a field of a profile'],
  ['{"limits": {"MAX_SIZE": 2}}', 'limits.MAX_SIZE is not a field'],
  ['{"gpu": {"renderer": "Mali"}}', 'gpu.vendor is missing'],
  ['{"extends": "lowest"}', 'extends: expected one of low, medium'],
  ['{"system": {"os": "Android", "model": "a\\r\\nb"}}', 'system.model: Expected plain ASCII'],
  ['[]', 'a profile is a JSON object'],
  ['{', 'it is not JSON'],
])('the profile %s is refused with its cause', async (json, cause) => {
  await expect(overrideOf({ tier: profileFile(json) })).rejects.toThrow(cause);
});

test('an unknown tier lists the known ones, and no option forces nothing', async () => {
  await expect(overrideOf({ tier: 'lowest' })).rejects.toThrow('nor one of low, medium, high, mali-400');
  await expect(overrideOf({ failRefused: true })).rejects.toThrow('needs --tier');
  expect(await overrideOf({})).toBeUndefined();
});

test('the thermal ramp grows script time and pixel cost together, and then holds', () => {
  const slowdowns = { cpuFactor: 2, msPerMegapixel: 3, thermal: { factor: 3, seconds: 10 } };
  // 2 ms of script and 2 megapixels cost 2 × 2 + 2 × 3 = 10 ms when cool, of which 2 have been spent.
  expect([0, 5000, 10_000, 99_000].map((rampMs) => slowdownMs(slowdowns, 2, 2e6, rampMs))).toEqual([
    8, 18, 28, 28,
  ]);
});

test('the hook is harmless where nothing is forced, even on a server', () => {
  onForcedTier(() => expect.unreachable())();
  expect(forcedTier()).toBeNull();
});
