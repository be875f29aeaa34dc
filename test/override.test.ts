import type { Browser, Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { callSite } from '../src/analysis/call-site.ts';
import { DEFAULT_THRESHOLDS } from '../src/analysis/thresholds.ts';
import { launchBrowser } from '../src/cli/launch.ts';
import { startRecording } from '../src/cli/recording.ts';
import { buildReport } from '../src/report/report.ts';
import type { Override } from '../src/tiers/override.ts';
import { builtInProfile, PROFILES } from '../src/tiers/profiles.ts';
import { answersOf, DEVICE_PAGE, expectProfile, SCENE_PAGE, serveProject } from './support/override.ts';

let browser: Browser;
let server: Awaited<ReturnType<typeof serveProject>>;
let real: Awaited<ReturnType<typeof record<any>>>;
const low = builtInProfile('low')!;

async function record<Result>(
  override: Override | undefined,
  path: string,
  play: (page: Page) => Promise<Result>,
) {
  const page = await browser.newPage();
  try {
    const recording = await startRecording(page, undefined, override);
    await page.goto(server.origin + path);
    const result = await play(page);
    await recording.finish();
    return { result, capture: recording.capture, report: buildReport(recording.capture, DEFAULT_THRESHOLDS) };
  } finally {
    await page.close();
  }
}

beforeAll(async () => {
  [browser, server] = await Promise.all([launchBrowser(), serveProject()]);
  real = await record(undefined, DEVICE_PAGE, answersOf);
});
afterAll(async () => {
  await browser.close();
  server.close();
});

test.each(PROFILES)(
  '$name: the first script, frames, CSS, three.js and detect-gpu all report it',
  async (profile) => {
    const { result, capture, report } = await record({ profile }, DEVICE_PAGE, answersOf);
    expectProfile(profile.name, result, real.result);
    expect(report.documents[0]!.override).toMatchObject({ profile, isLate: false });
    for (const { renderer, hasGpuTimer } of capture.contexts) {
      const { renderer: realRenderer, hasGpuTimer: hasRealTimer } = real.capture.contexts[0]!;
      expect([renderer, hasGpuTimer]).toEqual([realRenderer, hasRealTimer]);
    }
    const headers = server.headers.get('/test/pages/override/frame.html')!;
    expect(headers['user-agent']).toContain(result.first.system);
    expect(headers['save-data']).toBe(profile.reducedData ? 'on' : undefined);
  },
);

test('the wrappers look native, and the client hints agree', async () => {
  const { result } = await record({ profile: low }, SCENE_PAGE, (page) =>
    page.evaluate(`(async () => ({
      texts: [matchMedia, gl.getParameter, Object.getOwnPropertyDescriptor(Navigator.prototype, 'userAgent').get].map(String),
      ownNames: Object.keys(navigator),
      media: matchMedia('(pointer: coarse)').media,
      hints: await navigator.userAgentData.getHighEntropyValues(['model', 'platformVersion']),
    }))()`),
  );
  expect(result).toMatchObject({
    texts: ['matchMedia', 'getParameter', 'get userAgent'].map(
      (name) => `function ${name}() { [native code] }`,
    ),
    ownNames: [],
    media: '(pointer: coarse)',
    hints: { model: 'SM-J260F', platformVersion: '10.0.0', platform: 'Android', mobile: true },
  });
});

test('media queries in every syntax answer as the browser’s own emulation does', async () => {
  const queries = `(pointer); (hover); (any-pointer: fine); not all and (hover: hover);
    print, (POINTER:coarse); (resolution: 2x); (resolution: 192dpi); (min-resolution: 2.01dppx);
    (max-resolution: 76dpcm); (resolution); (1x < resolution <= 2x); (2x < resolution);
    (resolution > 1.5x) and (width > 9999px); (resolution: 2); (-webkit-max-device-pixel-ratio: 1.5); (-webkit-device-pixel-ratio: 2);
    (min-resolution: calc(2x)); ((pointer: fine) or (hover: none)); not (pointer: nonsense); (-moz-device-pixel-ratio: 2);
    (device-pixel-ratio: 2)`.split(/;\s+/);
  const ask = (page: Page) =>
    page.evaluate((all) => all.map((query) => `${query} ${matchMedia(query).matches}`), queries);
  const emulated = await browser.newPage();
  await emulated.setViewport({ width: 800, height: 600, deviceScaleFactor: 2, hasTouch: true });
  const expected = await ask(emulated);
  await emulated.close();
  expect((await record({ profile: low }, '/test/pages/raw/blank.html', ask)).result).toEqual(expected);
});

test('Phaser draws more often under low', async () => {
  const draws = async (override?: Override) => {
    const path = '/dist/engines/phaser/index.html?frames=3&objects=300';
    const { capture } = await record(override, path, (page) =>
      page.waitForFunction('window.sceneDone', { polling: 100 }),
    );
    return Math.max(...capture.contexts.map(({ totals }) => totals.draws));
  };
  expect(await draws({ profile: low })).toBeGreaterThan(5 * (await draws()));
});

const OVERSTEP = `(() => {
  const lookUps = Array.from({ length: 9 }, (_, index) => 'texture2D(maps[' + index + '], vec2(0))').join(' + ');
  return {
    fits: upload(4096),
    tooLarge: upload(8192),
    highp: !!build('precision highp float; void main() { gl_FragColor = vec4(1); }'),
    guarded: !!build('#ifdef GL_FRAGMENT_PRECISION_HIGH\\nprecision highp float;\\n#endif\\nvoid main() { gl_FragColor = vec4(1); }'),
    samplers: !!build('precision mediump float; uniform sampler2D maps[9]; void main() { gl_FragColor = ' + lookUps + '; }'),
    unit: (gl.activeTexture(gl.TEXTURE8), gl.getError()),
  };
})()`;

test.each([false, true])(
  'calls that the device would refuse are flagged (made to fail: %s)',
  async (failsCalls) => {
    const override = { profile: builtInProfile('mali-400'), failsCalls };
    const { result, capture, report } = await record(override, `${SCENE_PAGE}?webgl1`, (page) =>
      page.evaluate(OVERSTEP),
    );
    expect(result).toEqual(
      failsCalls
        ? { fits: 0, tooLarge: 0x501, highp: false, guarded: true, samplers: false, unit: 0x500 }
        : { fits: 0, tooLarge: 0, highp: true, guarded: true, samplers: true, unit: 0 },
    );
    const { evidence } = report.findings.find(({ id }) => id === 'refused-calls')!;
    expect(evidence.map(({ text }) => text.replace(', and was made to fail', ''))).toEqual([
      'Largest texture: under a forced limit of 4096, texImage2D asks for 8192 anyway',
      'With no highp on offer, a fragment shader uses it anyway',
      'Texture units: under a forced limit of 8, linkProgram asks for 9 anyway',
      'Combined texture units: under a forced limit of 8, activeTexture asks for 9 anyway',
    ]);
    expect(callSite(capture.documents[0]!.override!.refusals[0]!.stack)?.functionName).toBe('upload');
  },
);

test('a slowdown follows script time and pixels, and owns up to the hitch that it makes', async () => {
  const slowdowns = { cpuFactor: 12, msPerMegapixel: 100 };
  const { capture, report } = await record({ slowdowns }, SCENE_PAGE, async (page) => {
    await page.waitForFunction('frameCount > 70', { polling: 100 });
    const frame = await page.evaluate('nextScriptMs = 15, frameCount');
    await page.waitForFunction(`frameCount > ${Number(frame) + 5}`, { polling: 100 });
  });
  const document = capture.documents[0]!;
  const { waits } = document.override!;
  expect(waits.length).toBeGreaterThan(document.frames.length * 0.8);
  // The canvas has 0.02 megapixels.
  for (const { atMs, durationMs } of waits) {
    const { scriptMs } = document.frames.findLast(({ startMs }) => startMs <= atMs)!;
    expect(durationMs).toBeCloseTo(Math.min(1000, 11 * scriptMs + 2), 0);
  }
  expect(report.findings.find(({ id }) => id === 'slowed-hitches')?.evidence[0]?.text).toContain(
    'added by the forced slowdown',
  );
  expect(report.hitches.find(({ durationMs }) => durationMs > 12 * 15)?.sentence).toContain(
    'the forced slowdown',
  );
  expect(report.contexts[0]!.limits.map(({ id }) => id)).toContain('slowed');
});
