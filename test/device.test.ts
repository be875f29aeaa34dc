import type { Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import { profileGaps } from '../src/analysis/device/gaps.ts';
import { finish } from '../src/analysis/steps.ts';
import { reportAsText } from '../src/report/text.ts';
import { useRecorder } from './support/record.ts';

const { record, withoutRecorder } = useRecorder();
const PAGE = 'device/index.html';

test('the signals and limits are what the page is told, and our own reads are not the page’s', async () => {
  const prepare = async (page: Page) => {
    await page.setViewport({ width: 400, height: 300, deviceScaleFactor: 3, hasTouch: true, isMobile: true });
    await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
  };
  const ask = () => {
    const gl = document.createElement('canvas').getContext('webgl2', { antialias: false })!;
    const names = Object.keys(WebGL2RenderingContext).filter((name) => name.startsWith('MAX_'));
    return {
      cores: navigator.hardwareConcurrency,
      limits: Object.fromEntries(names.map((name) => [name, gl.getParameter((gl as any)[name])])),
      offeredExtensions: gl.getSupportedExtensions(),
      attributes: gl.getContextAttributes(),
      bits: gl.getShaderPrecisionFormat(gl.FRAGMENT_SHADER, gl.MEDIUM_FLOAT)!.precision,
    };
  };
  const { cores, limits, bits, ...rest } = await withoutRecorder(PAGE, (page) => page.evaluate(ask));
  const { report, result } = await record(
    PAGE,
    (page) =>
      page.evaluate(`document.createElement('canvas').getContext('webgl2', { antialias: false }).getError()`),
    prepare,
  );
  const { signals, reads, gl, startingTier } = report.device!;
  expect(result).toBe(0);
  expect(signals).toMatchObject({
    cores,
    pixelRatio: 3,
    coarsePointer: true,
    reducedMotion: true,
    saveData: false,
  });
  expect(reads).toEqual([]);
  expect(gl).toMatchObject({ ...rest, enabledExtensions: [] });
  // Anisotropy is not among them: it needs an extension.
  expect(Object.keys(gl!.limits)).toHaveLength(18);
  expect({ ...limits, MAX_VIEWPORT_DIMS: limits.MAX_VIEWPORT_DIMS[0] }).toMatchObject(gl!.limits);
  expect(gl!.precision).toContainEqual(
    expect.objectContaining({ stage: 'FRAGMENT', format: 'MEDIUM_FLOAT', bits }),
  );
  expect(startingTier).toMatchObject({ choice: 'low', rule: 'preference' });
});

test('first reads have their call sites, a limit comes with its extension, and a changed signal is followed', async () => {
  const { report, result } = await record(PAGE, async (page, { recording }) => {
    const anisotropy = await page.evaluate(`readSignals(); readSignals();
      window.gl = document.createElement('canvas').getContext('webgl');
      gl.getParameter(gl.getExtension('EXT_texture_filter_anisotropic').MAX_TEXTURE_MAX_ANISOTROPY_EXT)`);
    await page.emulateMediaFeatures([{ name: 'prefers-reduced-motion', value: 'reduce' }]);
    await expect.poll(() => recording.capture.documents.at(-1)!.device.signals?.reducedMotion).toBe(true);
    return { anisotropy, error: await page.evaluate('gl.getError()') };
  });
  const { reads, gl, assumptions } = report.device!;
  expect(reads).toMatchObject([
    ...['cores', 'pixelRatio', 'coarsePointer'].map((signal) => ({
      signal,
      callSite: { label: 'stage.js:2', functionName: 'readSignals' },
    })),
    { signal: 'MAX_TEXTURE_MAX_ANISOTROPY_EXT' },
  ]);
  expect(gl!.limits).toMatchObject({ MAX_TEXTURE_MAX_ANISOTROPY_EXT: result.anisotropy });
  expect(gl!.limits).not.toHaveProperty('MAX_SAMPLES');
  expect(result.error).toBe(0);
  expect(assumptions).toEqual([expect.stringContaining('never asked for WebGL 2')]);
});

test('watched getters look native, and the browser’s own is back after the first read', async () => {
  const describe = () => {
    const look = () =>
      [window, Navigator.prototype].map((owner) =>
        Object.entries(Object.getOwnPropertyDescriptors(owner))
          .filter(([name]) => owner !== window || /^(devicePixelRatio|matchMedia)$/.test(name))
          .map(([name, { get, set, value, ...flags }]) => [
            name,
            flags,
            [get, set, value].map((member) => member && [member.name, member.length, String(member)]),
          ]),
      );
    const getter = () => Object.getOwnPropertyDescriptor(window, 'devicePixelRatio')!.get;
    const [before, first] = [look(), getter()];
    const ratio = devicePixelRatio;
    let error = '';
    try {
      void Navigator.prototype.hardwareConcurrency;
    } catch (thrown) {
      error = String(thrown);
    }
    return { seen: [before, look(), ratio, error], wasSwapped: getter() !== first };
  };
  const bare = await withoutRecorder(PAGE, (page) => page.evaluate(describe));
  const { result } = await record(PAGE, (page) => page.evaluate(describe));
  expect(result).toEqual({ seen: bare.seen, wasSwapped: true });
});

test('a page that replaces its signals loses no batch, and a frame that only reads them sends none', async () => {
  const { report } = await record(PAGE, (page) =>
    page.evaluate(`document.body.appendChild(document.createElement('iframe')).contentWindow.navigator.userAgent;
      window.devicePixelRatio = 'two';
      const canvas = document.createElement('canvas');
      canvas.getContext('2d');
      canvas.getContext('webgl2');
      playGreedy()`),
  );
  expect(report.documents.filter(({ realm }) => realm === 'frame')).toEqual([]);
  expect(report.device).toMatchObject({ signals: { pixelRatio: null }, backEnd: { choice: 'webgl2' } });
});

test('gaps name what a profile lacks, and not what just fits', async () => {
  const { report, capture, result } = await record(PAGE, (page) => page.evaluate('playGreedy()'));
  expect(result).toBe(0);
  const { gaps } = report.device!;
  const subjectsOn = (profile: string) =>
    Object.fromEntries(gaps[profile]!.map(({ id, subjects }) => [id, subjects.map(({ name }) => name)]));
  const onPhones = {
    MAX_TEXTURE_SIZE: ['<b>panorama</b>'],
    MAX_RENDERBUFFER_SIZE: ['Renderbuffer 1'],
    MAX_TEXTURE_IMAGE_UNITS: ['NineMaps'],
    OES_texture_float_linear: ['heights'],
  };
  expect(Object.keys(gaps)).toEqual(['low', 'mali-400', 'no-webgl']);
  expect(subjectsOn('low')).toEqual(onPhones);
  expect(subjectsOn('mali-400')).toEqual({
    ...onPhones,
    highp: ['Unguarded'],
    OES_texture_float: ['heights'],
    EXT_frag_depth: ['Depth'],
    'unused-extensions': [],
  });
  expect(gaps.low!.filter(({ wasChecked }) => wasChecked)).toMatchObject([{ id: 'MAX_TEXTURE_SIZE' }]);
  const withAttributes = (count: number) =>
    finish(profileGaps(capture.contexts[0]!, { name: 'own', limits: { MAX_VERTEX_ATTRIBS: count } }));
  expect(withAttributes(8)).toMatchObject([{ title: '1 program with more than 8 vertex attributes' }]);
  expect(withAttributes(9)).toEqual([]);
  expect(reportAsText(report)).toContain(
    'Against the profile low: 1 texture over 4096 px (the page reads this limit, and may adapt); 1 renderbuffer',
  );
});
