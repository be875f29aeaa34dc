import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { writerOf } from '../src/analysis/engines.ts';
import { programName } from '../src/analysis/program-names.ts';
import { OutlineWriter } from '../src/analysis/shaders/outline.ts';
import { purposeOf } from '../src/analysis/shaders/purposes.ts';
import { useRecorder } from './support/record.ts';

const PAGE = 'test/pages/maplibre/index.html';
const { record } = useRecorder('.', ['--enable-angle-features=enableParallelCompileAndLink']);
let run: Awaited<ReturnType<typeof record>>;

beforeAll(async () => {
  run = await record(
    PAGE,
    (page) => page.evaluate('followRoute().then(() => tally)'),
    (page) => page.evaluateOnNewDocument(readFileSync('test/pages/engines/tally.js', 'utf8')),
  );
});

test('the map is recognised without a global, and its counts equal an independent tally', () => {
  const { engine, draws, links, textureBinds } = run.report.contexts.find(({ api }) => api === 'webgl2')!;
  expect(engine).toBe('MapLibre');
  expect(draws).toBeGreaterThan(47 * 80);
  expect({ draws, links, textureBinds }).toEqual(run.result);
});

test('programs are named for the style’s layers, and a custom layer’s for its uniforms', () => {
  const { programs } = run.report;
  expect(programs.map(({ name }) => name.replace(/\d+/, 'N')).toSorted()).toEqual([
    'Program N (tint)',
    'background layer',
    'circle layer',
    'circle layer',
    'fill layer',
    'fill layer (outline)',
    'fill-extrusion layer',
    'line layer',
    'line layer (dashes)',
    'sky',
    'tile clipping or depth',
  ]);
  expect(programs.filter(({ differsBy }) => differsBy.length > 0)).toMatchObject([
    { name: 'circle layer', late: true, differsBy: ['color became data-driven'] },
  ]);
});

test('an outline of the sources gives the same engine and names', () => {
  const writer = new OutlineWriter();
  for (const link of run.capture.documents[0]!.links) {
    const [vertexSource, fragmentSource] = [
      writer.outline(link.vertexSource),
      writer.outline(link.fragmentSource),
    ];
    const outlined = { ...link, vertexSource, fragmentSource };
    expect([writerOf(outlined), purposeOf(outlined)]).toEqual([writerOf(link), purposeOf(link)]);
  }
});

test('late programs get the map’s own remedy, and no advice on calls that only the map makes', () => {
  const found = run.report.findings.filter(({ id }) =>
    /^(compile-hitches|blocking-link-query|\w+-programs)$/.test(id),
  );
  expect(found.length).toBeGreaterThan(0);
  for (const { fix } of found) expect(fix).toContain('in the first style');
});

test('a custom layer’s draws get WebGL’s own remedy, at the page’s line, and the map’s tiles none', async () => {
  const { report, result } = await record(PAGE, async (page, { inspect }) => {
    await page.evaluate('loaded.then(() => void turn(Infinity))');
    return inspect();
  });
  const backgrounds = result.frame.draws.filter(
    ({ program }) => programName(program!) === 'background layer',
  );
  expect(backgrounds.length).toBeGreaterThan(1);
  expect(report.batching!.opportunities).toHaveLength(1);
  const { title, fix, evidence } = report.findings.find(({ id }) => id === 'unbatched-draws')!;
  expect(title).toMatch(/instance these 80 draws of Program \d+ \(tint\)/);
  expect(fix).toContain('drawArraysInstanced');
  expect(evidence[0]!.callSite!.label).toMatch(/^scene\.js:/);
});
