// What real apps showed, in the least that shows it. The signs are as each engine's shaders have them.
import { describe, expect, test } from 'vitest';
import { callSite } from '../src/analysis/call-site.ts';
import { shaderNeeds } from '../src/analysis/device/shader-needs.ts';
import { textureName } from '../src/analysis/textures/names.ts';
import { DEFAULT_THRESHOLDS } from '../src/analysis/thresholds.ts';
import { Capture } from '../src/capture/capture.ts';
import type { Texture } from '../src/capture/model.ts';
import type { CaptureEvent } from '../src/capture/schema.ts';
import { buildReport } from '../src/report/report.ts';
import { type FrameSpec, newProgram, steady, syntheticBatch, syntheticCapture } from './support/synthetic.ts';

const reportOf = (frames: FrameSpec[]) => buildReport(syntheticCapture(frames), DEFAULT_THRESHOLDS);
const idsOf = (frames: FrameSpec[]) => reportOf(frames).findings.map(({ id }) => id);

/** `text` is both stages' source. */
function linked(
  id: number,
  text: string,
  atMs: number,
  { stackId = 0, isDrawn = true } = {},
): CaptureEvent[] {
  return newProgram(id, '', atMs, { afterMs: 2, gpuMs: 0.1 })
    .filter(({ type }) => isDrawn || !type.startsWith('firstDraw'))
    .map((event) => (event.type === 'source' ? { ...event, text } : event))
    .map((event) => (event.type === 'link' ? { ...event, stackId } : event));
}

const linking = (texts: string[], options = {}, firstId = 10): FrameSpec => ({
  events: (atMs) => texts.flatMap((text, at) => linked(firstId + 3 * at, text, atMs, options)),
});

const stackOf = (id: number, ...frames: string[]): CaptureEvent => ({
  type: 'stack',
  id,
  text: ['Error', ...frames].join('\n    at '),
});

const DECK = '#define SHADER_NAME arc-layer-fragment-shader\nvoid DECKGL_FILTER_COLOR() {}';
const SKIA = 'uniform highp vec4 sk_RTAdjust;\n';

test.each([
  ['deck.gl', 'ArcLayer', DECK, 'visible: false'],
  [
    'Skia',
    'Skia’s ovals with a gradient',
    `${SKIA}in vec2 inEllipseOffset;\nuniform vec4 uleftBorderColor_S1;`,
    'flush',
  ],
  ['Cesium', 'points', 'uniform mat4 czm_view;\nin vec4 positionHighAndSize;', 'show = false'],
  [
    'Rive',
    'Program 1',
    '#ifndef NC\n#define NC __VERSION__\n#endif\n#define c vec2\nuniform c a;',
    'artboard',
  ],
  [
    'three.js',
    'Program 1 (map)',
    '#define GAMMA_FACTOR 2\nuniform mat4 viewMatrix;\nuniform sampler2D map;',
    'compileAsync',
  ],
  [
    null,
    'Program 1 (uCurl, force)',
    'uniform vec2 texel;\nuniform sampler2D uCurl;\nuniform float force;',
    'COMPLETION',
  ],
])('%s: its program is called %s, and the fix is in its words', (engine, name, text, fix) => {
  expect(reportOf([...steady(100), linking([text]), ...steady(20)])).toMatchObject({
    contexts: [{ engine }],
    programs: [{ name }],
    findings: [{ id: 'late-programs', fix: expect.stringContaining(fix) }],
  });
});

test('spare programs are a finding from three, and never where the engine builds them by itself', () => {
  const spare = (head: string, names: string[]) =>
    idsOf([
      linking(
        names.map((name) => `${head}#define SHADER_NAME ${name}\nfloat ${name};`),
        { isDrawn: false },
      ),
      ...steady(100),
    ]);
  expect(spare('', ['a', 'b', 'c'])).toEqual(['undrawn-programs']);
  expect(spare('', ['a', 'b'])).toEqual([]);
  expect(spare(SKIA, ['a', 'b', 'c'])).toEqual([]);
});

test('a rebuild is one finding on a machine that takes long over each program', () => {
  const materials = (firstId: number, head: string, gapMs: number) => (atMs: number) =>
    ['', 'A', 'B', 'AB', 'C', 'AC', 'BC'].flatMap((options, at) => {
      const defines = Array.from(options, (option) => `#define ${option}\n`).join('');
      return linked(firstId + 3 * at, `#define SHADER_NAME rock\n${head}${defines}`, atMs + at * gapMs);
    });
  const rebuild = { intervalMs: 17_500, scriptMs: 17_400, events: materials(100, '#define FOG\n', 2500) };
  const { findings } = reportOf([{ events: materials(10, '', 1) }, ...steady(100), rebuild, ...steady(5)]);
  expect(findings.find(({ id }) => id === 'mass-rebuild')?.title).toBe(
    'One change rebuilt 7 programs: FOG added',
  );
});

test('an unknown hitch names the first suspects where the browser reports neither', () => {
  const detailWith = (hasGpuTimer: boolean) => {
    const capture = syntheticCapture([...steady(100), { intervalMs: 90 }]);
    Object.assign(capture.contexts[0]!, { hasGpuTimer });
    return buildReport(capture, DEFAULT_THRESHOLDS).findings[0]!.detail;
  };
  expect([true, false].map((has) => detailWith(has).includes('timers'))).toEqual([false, true]);
});

test('one spare link while loading is no finding, and two are', () => {
  const copies = (count: number) => idsOf([linking(Array(count).fill('float same;')), ...steady(100)]);
  expect([copies(2), copies(3)]).toEqual([[], ['duplicate-programs']]);
});

test('three.js passes without a name are told apart by their uniforms', () => {
  const pass = (uniform: string) =>
    `#define SHADER_TYPE ShaderMaterial\n#define SHADER_NAME unspecified\nuniform float ${uniform};`;
  expect(reportOf([linking([pass('uBlur'), pass('uGlow')])]).programs.map(({ name }) => name)).toEqual([
    'ShaderMaterial (uBlur)',
    'ShaderMaterial (uGlow)',
  ]);
});

test('short programs that share only a library’s preamble and two lines are not one family', () => {
  const preamble = 'abcdefghijkl'
    .split('')
    .map((name) => `uniform mat4 ${name}Matrix;\n`)
    .join('');
  const pass = (...lines: string[]) =>
    `${preamble}void main() {\nvec4 info = texture2D(water, uv);\n${lines.join('\n')}\ngl_FragColor = info;\n}`;
  const texts = [
    pass('float drop = ring(uv);', 'info.r += drop;'),
    pass('vec3 up = slope(uv);', 'info.ba = up.xz;'),
  ];
  expect(reportOf([linking(texts)]).families).toHaveLength(2);
});

test('an extension that a shader tests for is not needed', () => {
  const text =
    '#ifdef GL_NV_nice\n#extension GL_NV_nice : require\n#endif\n#extension GL_EXT_frag_depth : require\n';
  const [context] = syntheticCapture([linking([text])]).contexts;
  context!.extensions.push('NV_nice');
  expect(new Set(shaderNeeds(context!.links[0]!)!.extensions)).toEqual(new Set(['EXT_frag_depth']));
});

test('files of one name from several folders are told apart', () => {
  const [context] = syntheticCapture([{}]).contexts;
  const paths = ['ship/diffuse.jpg', 'track/diffuse.jpg', 'intro/static/floor.png', 'park/static/floor.png'];
  for (const path of [...paths, 'ship/normal.jpg', 'ship/normal.jpg?v=2'])
    context!.textures.push({ context, name: '', url: `https://example.test/art/${path}` } as Texture);
  expect(context!.textures.map(textureName)).toEqual([...paths, 'normal.jpg', 'normal.jpg']);
});

describe('call sites', () => {
  const HOST = 'https://example.test';
  const WASM = `${HOST}/game.wasm:wasm-function[7]:0x3ed`;
  const GLUE = `_glLinkProgram (${HOST}/game.js:900:3)`;

  test.each([
    ['a minified library', [`u (${HOST}/gl.min.js:72:9)`, `${HOST}/main.js:3:1`], 'main.js:3'],
    ['a folder of libraries', [`u (${HOST}/libs/Pass.js:7:9)`, `${HOST}/main.js:3:1`], 'main.js:3'],
    ['the app’s own lib folder', [`u (${HOST}/src/lib/sky.js:7:9)`, `${HOST}/main.js:3:1`], 'sky.js:7'],
    ['a bundle without a map', [`u (${HOST}/index.js:1:48213)`], 'index.js:1:48213'],
    ['WebAssembly with names', [GLUE, `game.wasm.Scene::link(int) (${WASM})`], 'Scene::link in game.wasm'],
    ['WebAssembly without', [GLUE, WASM, `call (${HOST}/game.js:40:1)`, `${HOST}/main.js:3:1`], 'main.js:3'],
  ])('through %s', (_, frames, label) => {
    expect(callSite(syntheticCapture([{ events: () => [stackOf(9, ...frames)] }]).stacks[0])?.label).toBe(
      label,
    );
  });

  test('a helper that links every program gives way to the lines that call it', () => {
    const events = (atMs: number) =>
      [1, 2, 3].flatMap((at) => [
        stackOf(at * 10, `createProgram (${HOST}/main.js:400:5)`, `${HOST}/main.js:96${at}:1`),
        ...linked(at * 10 + 1, `float x${at};`, atMs, { stackId: at * 10 }),
      ]);
    expect(reportOf([{ events }]).programs.map((program) => program.callSite?.label)).toEqual([
      'main.js:961',
      'main.js:962',
      'main.js:963',
    ]);
  });
});

describe('script beside an engine’s link', () => {
  const filter = (name: string) => `#define SHADER_NAME ${name}-fragment\nfloat ${name};`;
  const late = { ...linking([filter('late')], {}, 100), intervalMs: 76, scriptMs: 62 };
  const loading = (gapMs: number): FrameSpec => ({
    intervalMs: 5 * gapMs,
    events: (atMs) =>
      ['a', 'b', 'c', 'd'].flatMap((name, at) => linked(10 + 3 * at, filter(name), atMs + at * gapMs)),
  });
  const findingsAfter = (gapMs: number) =>
    reportOf([loading(gapMs), ...steady(100), late, ...steady(5)]).findings;

  test('is the engine’s where it was as slow over each program while loading', () => {
    expect(findingsAfter(40)).toMatchObject([{ id: 'compile-hitches', basis: 'inferred' }]);
  });

  test('is otherwise slow script, with the link as the first thing to rule out', () => {
    expect(findingsAfter(4)[0]).toMatchObject({
      id: 'script-hitches',
      evidence: [{ text: expect.stringContaining('may be the engine preparing late') }],
      fix: expect.stringContaining('Render each filter'),
    });
  });
});

describe('a page that is slow all the time', () => {
  function inSoftware(frames: FrameSpec[]) {
    const [batch, capture] = [syntheticBatch(frames), new Capture()];
    Object.assign(batch.events[0]!, { renderer: 'SwiftShader' });
    capture.add(batch);
    return buildReport(capture, DEFAULT_THRESHOLDS).findings;
  }

  test.each([
    [{ intervalMs: 50, gpuMs: 48, scriptMs: 49 }, ['It runs at 20 frames a second, held back by the GPU']],
    [{ intervalMs: 33.3, scriptMs: 28 }, ['It runs at 30 frames a second, held back by script']],
    [{ intervalMs: 33.3 }, []],
  ])('%o', (frame, titles) => {
    expect(reportOf(steady(150, frame)).findings.map(({ title }) => title)).toEqual(titles);
  });

  test('a software renderer’s slowness is no finding, and its spikes are a slight one', () => {
    expect(inSoftware(steady(150, { intervalMs: 50, gpuMs: 48 }))).toEqual([]);
    const spike = [...steady(100), { intervalMs: 200, gpuMs: 200 }, ...steady(5)];
    expect([reportOf(spike).findings, inSoftware(spike)]).toMatchObject([
      [{ id: 'gpu-hitches', severity: 'high' }],
      [{ id: 'gpu-hitches', severity: 'low' }],
    ]);
  });
});
