import type { Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import type { Report } from '../src/report/report-types.ts';
import { useRecorder } from './support/record.ts';

const SHADER_FINDINGS = /^(compile-hitches|mass-rebuild|blocking-link-query|\w+-programs)$/;
const { record } = useRecorder('.', ['--enable-angle-features=enableParallelCompileAndLink']);

const shaderFindings = ({ findings }: Report) => findings.filter(({ id }) => SHADER_FINDINGS.test(id));
const until = (expression: string) => (page: Page) =>
  page.waitForFunction(expression, { polling: 100, timeout: 60_000 });

async function findingsOf(inPage: () => unknown) {
  const { report } = await record('test/pages/shaders/index.html', (page) => page.evaluate(inPage));
  return shaderFindings(report);
}

test('a light added to 15 three.js materials is one finding that names the light count', async () => {
  const { report } = await record('test/pages/shaders/three.html', until('window.sceneDone'));
  expect(shaderFindings(report)).toMatchObject([
    {
      id: 'mass-rebuild',
      title: 'One change rebuilt 15 programs: point lights 0 → 1',
      fix: expect.stringContaining('`intensity`'),
      evidence: [{ callSite: { label: expect.stringMatching(/^three-lights\.js:/) } }],
    },
  ]);
  expect(report.programs.slice(15).map(({ differsBy }) => differsBy)).toEqual(
    Array(15).fill(['point lights 0 → 1']),
  );
});

test('one define flipped in ten programs is one finding', async () => {
  const findings = await findingsOf(async () => {
    const { link, show, load, play, named } = makeStage();
    const build = (...defines: string[]) =>
      Array.from({ length: 10 }, (_, index) => link(named('rock', `LAYER_${index}`, ...defines)));
    const clear = build();
    await play(10);
    for (const program of clear) show(program);
    await load();
    performance.mark('fog rolls in');
    for (const program of build('USE_FOG')) show(program);
    await play(20);
  });
  expect(findings).toMatchObject([{ title: 'One change rebuilt 10 programs: USE_FOG added' }]);
  expect(findings[0]!.evidence[0]!.text).toContain('“fog rolls in”');
});

test('new materials that are each one step from the same old one are late, and no rebuild', async () => {
  const findings = await findingsOf(async () => {
    const { link, show, load, play, named } = makeStage();
    show(link(named('rock')));
    await load();
    for (const layer of 'ABC') show(link(named('rock', 'USE_MAP', layer)));
    await play(5);
  });
  expect(findings.map(({ id }) => id)).not.toContain('mass-rebuild');
  expect(findings.flatMap(({ evidence }) => evidence).map(({ text }) => text)).toContainEqual(
    expect.stringContaining('(a new variant: USE_MAP added'),
  );
});

test('a program deleted and linked again is one finding, with the count and the deleting line', async () => {
  const findings = await findingsOf(async () => {
    const { gl, link, show, load, play, named } = makeStage();
    let program = show(link(named('spark')));
    // A stack names no line of evaluated code, unless it has a URL.
    // oxlint-disable-next-line no-eval
    const discard = (0, eval)(
      '(gl, program) => gl.deleteProgram(program)\n//# sourceURL=http://app.test/pool.js',
    );
    await load();
    await play(50, (frame: number) => {
      if (frame % 10 !== 0) return;
      discard(gl, program);
      program = show(link(named('spark')));
    });
  });
  expect(findings).toMatchObject([
    {
      id: 'duplicate-programs',
      evidence: [
        {
          text: 'spark was linked 5 more times, from the same source, and deleted 5 times',
          callSite: { label: 'pool.js:1' },
        },
      ],
    },
  ]);
});

test('copies that differ only in name or comments are found, and a second link before any draw is none', async () => {
  const findings = await findingsOf(async () => {
    const { gl, link, show, load, named } = makeStage();
    for (const name of ['left', 'right']) show(link(named(name, 'A')));
    for (const note of ['one', 'two']) show(link([...named('noted', 'B'), `// ${note}`]));
    const twice = link(named('twice', 'C'));
    gl.linkProgram(twice);
    show(twice);
    await load();
  });
  expect(findings.flatMap(({ evidence }) => evidence).map(({ text }) => text)).toEqual([
    'left was linked 1 more time, differing only in name',
    'noted was linked 1 more time, differing only in comments or spacing',
  ]);
});

test('links after a lost context are put down to the restore', async () => {
  const findings = await findingsOf(async () => {
    const { gl, link, show, load, named } = makeStage();
    const build = () => ['A', 'B'].map((define) => show(link(named('rock', define))));
    const event = (type: string) =>
      new Promise((resolve) =>
        gl.canvas.addEventListener(type, (each: Event) => resolve(each.preventDefault())),
      );
    build();
    await load();
    const loser = gl.getExtension('WEBGL_lose_context');
    await Promise.all([event('webglcontextlost'), loser.loseContext()]);
    await sleep(0);
    await Promise.all([event('webglcontextrestored'), loser.restoreContext()]);
    await playFrames(3, (frame) => frame === 0 && build());
  });
  expect(findings).toMatchObject([
    { title: 'One change rebuilt 2 programs: the context was lost and restored' },
  ]);
});

test('warming one variant and drawing another shows the difference', async () => {
  const findings = await findingsOf(async () => {
    const { link, show, load, play, named } = makeStage();
    link(named('glass', 'BOUNCES 1'));
    await load();
    show(link(named('glass', 'BOUNCES 2')));
    await play(15);
  });
  expect(findings.find(({ id }) => id === 'undrawn-programs')).toMatchObject({
    severity: 'medium',
    evidence: [{ text: expect.stringMatching(/^glass was never drawn; .* BOUNCES 1 → 2$/) }],
  });
});

test('a query that waits for a link is found, and its twin that polls is not', async () => {
  const findings = await findingsOf(async () => {
    const { gl, link, load, play, named, slowBody } = makeStage();
    const { COMPLETION_STATUS_KHR } = gl.getExtension('KHR_parallel_shader_compile');
    await load();
    gl.getUniformLocation(link(named('hasty'), slowBody(1)), 'tone');
    const patient = link(named('patient'), slowBody(2));
    while (!gl.getProgramParameter(patient, COMPLETION_STATUS_KHR)) await play(1);
    gl.getUniformLocation(patient, 'tone');
    await play(3);
  });
  expect(findings.find(({ id }) => id === 'blocking-link-query')).toMatchObject({
    evidence: [{ text: expect.stringMatching(/^getUniformLocation waited .* for hasty$/) }],
  });
});

test.each(['added-light', 'late-material', 'late-filter'])(
  'the mended %s scene raises no alarm',
  async (scene) => {
    const { report } = await record(`dist/demo/${scene}/index.html?fix=1`, until('window.sceneFrame > 165'));
    expect(report.programs.length).toBeGreaterThan(1);
    expect(shaderFindings(report)).toEqual([]);
  },
);
