/** The page of pages/hostile, through the real command line, into every output. */
import { readFileSync } from 'node:fs';
import { runInNewContext } from 'node:vm';
import { gunzipSync, gzipSync } from 'node:zlib';
import { Ajv } from 'ajv';
import { beforeAll, describe, expect, test } from 'vitest';
import { openCaptureFile } from '../src/capture/file.ts';
import type { Report } from '../src/report/report-types.ts';
import { hitchscope, useScratch } from './support/cli.ts';
import { activeParts, CONTROLS } from './support/inert.ts';
import { readTrace } from './support/trace-engine.ts';

const scratch = useScratch();
const [cold, warm, warmupScript] = ['cold.hitchscope', 'warm.hitchscope', 'warmup.js'].map((name) =>
  scratch(name),
) as [string, string, string];
const page: any = {};
runInNewContext(
  readFileSync('test/pages/hostile/payloads.js', 'utf8'),
  Object.assign(page, { window: page }),
);
const { ALL_PAYLOADS, SHORT_PAYLOAD } = page as Record<'ALL_PAYLOADS' | 'SHORT_PAYLOAD', string>;
const read = (path: string) => readFileSync(path, 'utf8');

/** No secret, nothing for a terminal, and no line of the page's own, such as a CI service's command. */
function expectInert(text: string) {
  expect(text).not.toMatch(/SECRET-/);
  expect(text).not.toMatch(CONTROLS);
  expect(text).not.toMatch(/^\s*(# pwned|# h\b|::error|<h1>|- \[x\])/m);
}

async function output(args: string[], exitCode = 0) {
  const { code, stdout, stderr } = await hitchscope(args);
  expect(code, stderr).toBe(exitCode);
  expectInert(stdout + stderr);
  return stdout + stderr;
}

const jsonReport = async (...args: string[]): Promise<Report> =>
  JSON.parse(await output(['report', ...args, '--format', 'json']));

let warmRun: Awaited<ReturnType<typeof hitchscope>>;

beforeAll(async () => {
  const route = ['--until', 'window.isDone', '--inspect'];
  await output(['record', 'test/pages/hostile', ...route, '--keep-url-details', '--out', cold]);
  await output(['warmup', cold, '--app-version', ALL_PAYLOADS, '--out', warmupScript]);
  // The second run executes the generated script, and ends in an error of the page's.
  const scenario = scratch(
    'scenario.mjs',
    `export default async (page) => {
      await page.waitForFunction('window.isDone');
      await page.evaluate('throw new Error("ran=" + (globalThis.pwned === 1) + " " + ALL_PAYLOADS)');
    };`,
  );
  const options = [
    '--tier',
    'low',
    '--warmup',
    warmupScript,
    '--scenario',
    scenario,
    '--keep-url-details',
    '--out',
    warm,
  ];
  warmRun = await hitchscope(['record', 'test/pages/hostile?token=x', ...options]);
});

describe.concurrent('a hostile page does nothing', () => {
  test('the capture itself holds the page’s text and its secrets', () => {
    const secrets = new Set(
      gunzipSync(readFileSync(cold))
        .toString()
        .match(/SECRET-[a-z-]+/g),
    );
    expect(secrets.size).toBe(10);
  });

  test('in the text report', async () => {
    expect(await output(['report', cold])).toContain('@pwned\\u001b[2J\\u009b\\u202e</script>');
    expect(await output(['report', warm, '--before', cold])).toContain('Warm-up');
  });

  test('in JSON, which gives the text back as it was', async () => {
    const report = await jsonReport(cold, '--hitch-ratio', '2');
    const hitch = report.hitches.find(
      ({ cause, isDuringLoading }) => cause === 'compile' && !isDuringLoading,
    );
    expect(hitch!.context.mark).toBe(SHORT_PAYLOAD);
    expect(report.textures.map(({ name }) => name)).toContain(SHORT_PAYLOAD);
    expect(report.programs.flatMap(({ errors }) => errors).join()).toContain('pwned');
  });

  test.for([
    ['report', cold],
    ['report', warm, '--before', cold],
    ['compare', cold, warm],
    ['compare', 'test/fixtures/planted-llvmpipe.hitchscope', cold],
  ])('in Markdown: %s', async (args) => {
    const text = await output([...args, '--format', 'md']);
    expect(text).toContain('pwned');
    expect(activeParts(text)).toEqual([]);
  });

  test('in a trace', async () => {
    const { processes } = await readTrace(await output(['report', cold, '--format', 'trace']));
    const entries = [...processes.at(-1)!.tracks.values()].flat();
    const texts = entries.flatMap(({ name, args }) => [name, ...Object.values(args)]).join(' ');
    expect(texts).toMatch(/Mark: <img src=pwned>.*First draw: <img|First draw: <img.*Mark: <img/);
    expectInert(texts);
  });

  test('in an HTML report, which can leave out sources and pictures', async () => {
    const inside = async (...options: string[]) => {
      const { stdout } = await hitchscope(['report', cold, '--format', 'html', ...options]);
      expect(stdout).not.toMatch(/<img src=pwned|<script>globalThis\.pwned|SECRET-/);
      const { capture, lines } = await openCaptureFile(new Blob([stdout]));
      return { text: lines.join('\n'), png: capture.textures[0]!.picture!.png };
    };
    const [whole, bare] = await Promise.all([inside(), inside('--no-sources', '--no-pictures')]);
    expect(whole.text).not.toContain('SECRET-');
    expect(whole.text).toContain('color.yzwx');
    expect(bare.text).not.toContain('color.yzwx');
    expect(bare.png.length).toBeLessThan(whole.png.length / 2);
  });

  test('but URL details stay when they are asked for', async () => {
    const { stdout } = await hitchscope(['report', cold, '--keep-url-details']);
    expect(stdout).toContain('?token=SECRET-page-query#SECRET-page-fragment');
  });

  test.for(['text', 'json'])('in a comparison as %s', async (format) => {
    const args = ['compare', 'test/fixtures/planted-llvmpipe.hitchscope', cold, '--format', format];
    expect(await output(args)).toContain('pwned');
  });

  test('in a comparison as HTML', async () => {
    const { stdout } = await hitchscope(['compare', cold, warm, '--format', 'html']);
    expect(stdout).toMatch(/^<!doctype html>/i);
    expect(stdout).not.toMatch(/<img src=pwned|<script>globalThis\.pwned|SECRET-/);
  });

  test.for(['text', 'json', 'md'])('in a broken budget as %s', async (format) => {
    const budget = scratch(`${format}.json`, '{"latePrograms":0,"variantsPerFamily":1,"textureMegabytes":0}');
    const text = await output(['check', cold, '--budget', budget, '--format', format], 1);
    expect(text).toContain('pwned');
    if (format === 'md') expect(activeParts(text)).toEqual([]);
  });

  test('in a simulation, or the policy module that it writes', async () => {
    const module = scratch('policy.ts');
    await output(['simulate', cold, '--policy', 'slow-streak', '--export', module]);
    await output(['simulate', warm, '--policy', 'percentile', '--format', 'json']);
    expect(read(module)).toContain('export function createPolicy');
    expect(read(module)).not.toMatch(/pwned|SECRET-/);
  });

  test('in the warm-up script, which still warms its programs', async () => {
    const script = read(warmupScript);
    expect(script).toContain('pwned');
    expectInert(script);
    expect(script).not.toMatch(/<\/script|<!--/i);
    expect(warmRun.stderr).toContain('ran=false');
    const { programs, warmup } = await jsonReport(warm);
    expect(warmup!.pipelines.length).toBeGreaterThanOrEqual(programs.filter(({ draws }) => draws > 0).length);
  });

  test('in an error that the page threw', () => {
    expect(warmRun).toMatchObject({ code: 2, stderr: expect.stringContaining('<img src=pwned>') });
    expectInert(warmRun.stderr);
  });

  test('in an error about a file that holds its text', async () => {
    const text = gunzipSync(readFileSync(cold)).toString();
    const edited = text.replace('"api":"webgl2"', () => `"api":${JSON.stringify(SHORT_PAYLOAD)}`);
    const damaged = scratch('damaged.hitchscope', gzipSync(edited));
    const budget = scratch('hostile.json', JSON.stringify({ [SHORT_PAYLOAD]: 1 }));
    const errors = await Promise.all([
      output(['report', damaged], 2),
      output(['check', cold, '--budget', budget], 2),
      output(['warmup', cold, '--zone', `${SHORT_PAYLOAD}.`, '--out', scratch('zoned.js')], 2),
    ]);
    for (const error of errors) expect(error).toMatch(/^hitchscope: .*pwned.*\n$/);
  });
});

describe('the published schema', () => {
  const schema = () => JSON.parse(read('dist/report.schema.json'));
  const compile = (each: object) => new Ajv({ allowUnionTypes: true }).compile(each);

  test('describes every field of reports with an inspection, a tier, a warm-up and each cause', async () => {
    // As published, it lets a later release add fields.
    const validate = compile(
      JSON.parse(JSON.stringify(schema()), (_key, value) =>
        value?.type === 'object' && value.properties ? { additionalProperties: false, ...value } : value,
      ),
    );
    const reports = await Promise.all([
      jsonReport(cold),
      jsonReport(warm, '--before', cold),
      jsonReport('test/fixtures/planted-swiftshader.hitchscope'),
    ]);
    expect(reports[0].batching).not.toBeNull();
    expect(reports[1].documents.at(-1)!.override!.profile!.name).toBe('low');
    expect(reports[1].warmup!.before).not.toBeNull();
    for (const report of reports) expect(validate(report) || validate.errors).toBe(true);
  });

  test('refuses a broken report, and takes a new field', async () => {
    const validate = compile(schema());
    const report = await jsonReport(cold);
    expect(validate({ ...report, later: 1 })).toBe(true);
    expect(validate({ ...report, findings: undefined })).toBe(false);
    expect(validate({ ...report, contexts: [{ ...report.contexts[0], api: 'webgpu' }] })).toBe(false);
    expect(validate({ ...report, textures: [{ ...report.textures[0], width: '32' }] })).toBe(false);
  });
});
