import fc from 'fast-check';
import { expect, test } from 'vitest';
import { diffSources } from '../src/analysis/shaders/source-diff.ts';
import { finish } from '../src/analysis/steps.ts';
import { useRecorder } from './support/record.ts';

const { record } = useRecorder('test/pages');
const run = async (inPage: () => unknown) =>
  (await record('shaders/index.html', (page) => page.evaluate(inPage))).report;

test('defines, constants, array lengths and pasted text are each put into words', async () => {
  const { programs } = await run(() => {
    const { link, named } = makeStage();
    const loop = (steps: number) => `for (int i = 0; i < ${steps}; i++) gl_FragColor += vec4(tone);`;
    const pairs: [string, string[], string[], string?, string?][] = [
      ['flag', [], ['#define USE_SHADOWMAP']],
      ['value', ['#define TAPS 4', '#define OLD'], ['#define TAPS 8']],
      ['constant', ['const int STEPS = 2;'], ['const int STEPS = 3;']],
      ['array', ['uniform mediump vec3 uLights[ 1 ];'], ['uniform mediump vec3 uLights[ 2 ];']],
      ['number', [], [], loop(4), loop(16)],
      ['word', [], [], 'gl_FragColor = vec4(sin(tone));', 'gl_FragColor = vec4(cos(tone));'],
      ['chunk', [], ['uniform sampler2D mask;', 'struct Unused { int n; };']],
      [
        'babylon',
        ['#define LIGHT0', '#define HEMILIGHT0'],
        ['#define LIGHT0', '#define HEMILIGHT0', '#define LIGHT1', '#define POINTLIGHT1'],
      ],
      ['comment', [], ['/* #define OFF', '#define ALSO_OFF */ // done']],
    ];
    for (const [name, head, newHead, body, newBody] of pairs) {
      // The uniform keeps one pair's code apart from the next's.
      const own = [...named(name), `uniform mediump float ${name}Mark;`];
      link([...own, ...head], body);
      link([...own, ...newHead], newBody);
    }
  });
  const [firsts, seconds] = [1, 0].map((rest) => programs.slice(1).filter((_, at) => at % 2 !== rest));
  expect(firsts!.flatMap(({ differsBy }) => differsBy)).toEqual([]);
  expect(Object.fromEntries(seconds!.map(({ name, differsBy }) => [name, differsBy]))).toEqual({
    flag: ['USE_SHADOWMAP added'],
    value: ['TAPS 4 → 8', 'OLD removed'],
    constant: ['STEPS 2 → 3'],
    array: ['lights 1 → 2'],
    number: [expect.stringMatching(/^4 → 16 in “for \(int i = 0; i < 16;/)],
    word: ['sin → cos in “gl_FragColor = vec4(cos(tone));”'],
    chunk: ['uniform mask added', '2 lines added in the fragment shader'],
    babylon: ['point lights 0 → 1'],
    comment: ['only comments or spacing'],
  });
});

test('unnamed programs get families by their code, and the nearest sibling is not merely the latest', async () => {
  const { programs } = await run(() => {
    const { link } = makeStage();
    const water =
      'float wave = sin(tone * 3.0);\nfloat foam = step(0.9, wave);\ngl_FragColor = vec4(wave, foam, 1.0, 1.0);';
    const sky =
      'vec3 air = mix(vec3(0.2), vec3(0.9), tone);\nair = pow(air, vec3(2.2));\ngl_FragColor = vec4(air, 1.0);';
    link([], water);
    link([], sky);
    link(['#define A', '#define B', '#define C'], water);
    link(['#define D'], water);
    link([], sky.replace('2.2', '2.4'));
  });
  const [, ...made] = programs;
  expect(made.map(({ family }) => made.findIndex((other) => other.family === family))).toEqual([
    0, 1, 0, 0, 1,
  ]);
  expect(made[3]).toMatchObject({ name: 'Program 5 (tone)', differsBy: ['D added'] });
  expect(made[4]!.differsBy).toEqual([expect.stringMatching(/^2\.2 → 2\.4 in/)]);
});

test('the analyser counts what varies, warns past the threshold, and ranks what to make a uniform', async () => {
  const { families } = await run(() => {
    const { link, show, named } = makeStage();
    const gated = '#ifdef NEVER_SET\ndiscard;\n#endif\ngl_FragColor = vec4(1.0);';
    for (const base of [[], ['USE_MAP'], ['USE_SKINNING'], ['A'], ['B'], ['C']]) {
      for (const fog of [[], ['USE_FOG']]) show(link(named('wide', ...base, ...fog), gated));
    }
    for (const taps of [1, 2, 3]) link(named('narrow', `TAPS ${taps}`));
  });
  const [, wide, narrow] = families;
  expect(wide).toMatchObject({
    observedVariants: 12,
    observedPipelines: 12,
    possibleVariants: 64,
    possiblePipelines: 768,
    isOverThreshold: true,
    idleGates: ['NEVER_SET'],
  });
  expect(wide!.options.slice(0, 2)).toMatchObject([
    { names: ['USE_FOG'], variantsSaved: 6, advice: expect.stringContaining('a uniform') },
    { names: ['USE_MAP'], variantsSaved: 2, advice: expect.stringContaining('neutral') },
  ]);
  expect(wide!.options.at(-1)).toMatchObject({
    names: ['USE_SKINNING'],
    advice: expect.stringContaining('can’t'),
  });
  expect(narrow).toMatchObject({ possibleVariants: 3, observedPipelines: 0, isOverThreshold: false });
});

test('draws are counted for each program, and errors come from the page’s own queries', async () => {
  const { programs } = await run(async () => {
    const { gl, link, show, play, named } = makeStage();
    const [one, other] = [link(named('one')), link(named('other', 'X'))];
    await play(20, () => (show(one, 2), show(other, 3)));
    const asked = link(named('asked'), 'gl_FragColor = missing;');
    if (!gl.getProgramParameter(asked, gl.LINK_STATUS)) {
      for (const shader of gl.getAttachedShaders(asked)) gl.getShaderInfoLog(shader);
    }
    link(named('unasked'), 'gl_FragColor = absent;');
  });
  expect(programs.map(({ draws }) => draws)).toEqual([20, 40, 60, 0, 0]);
  expect(programs.slice(3).map(({ errors }) => errors)).toEqual([
    [expect.stringMatching(/^fragment: ERROR: 0:5: 'missing'/), 'link: failed'],
    [],
  ]);
});

test('a diff holds both sources, however far apart they are', () => {
  const source = fc
    .array(fc.nat(600), { maxLength: 500, size: 'max' })
    .map((numbers) => numbers.map((number) => `x = ${number};`).join('\n'));
  fc.assert(
    fc.property(source, source, (before, after) => {
      const lines = finish(diffSources(before, after));
      const without = (left: string) =>
        lines.flatMap(({ change, text }) => (change === left ? [] : text)).join('\n');
      expect([without('added'), without('removed')]).toEqual([before, after]);
    }),
    { numRuns: 40 },
  );
});
