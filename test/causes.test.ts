// Causes as a real browser produces them. The shader findings have theirs in shaders-findings.test.ts.
import type { Page } from 'puppeteer-core';
import { beforeAll, describe, expect, test } from 'vitest';
import { largest } from '../src/analysis/statistics.ts';
import { DEFAULT_THRESHOLDS } from '../src/analysis/thresholds.ts';
import { buildReport } from '../src/report/report.ts';
import type { Report } from '../src/report/report-types.ts';
import { useRecorder } from './support/record.ts';

const { record, url } = useRecorder();

async function servePhoto(page: Page): Promise<void> {
  const base64 = await page.evaluate(() => {
    const canvas = Object.assign(document.createElement('canvas'), { width: 2048, height: 2048 });
    return canvas.toDataURL('image/jpeg').split(',')[1]!;
  });
  await page.setRequestInterception(true);
  page.on('request', (request) => {
    const photo = { contentType: 'image/jpeg', body: Buffer.from(base64, 'base64') };
    void (request.url().endsWith('.jpg') ? request.respond(photo) : request.continue());
  });
}

describe('hitches', () => {
  let report: Report;
  beforeAll(async () => {
    const { capture } = await record('causes/index.html', async (page) => {
      await servePhoto(page);
      await page.evaluate('plantHitches("photo.jpg")');
    });
    // On a busy machine the usual frame is long, and three times it would hide a plant.
    report = buildReport(capture, { ...DEFAULT_THRESHOLDS, hitchRatio: 1.5 });
  });

  const hitchAt = (mark: string) =>
    largest(
      report.hitches.filter(({ context }) => context.mark === mark),
      ({ durationMs }) => durationMs,
    )!;
  const finding = (id: string) => report.findings.find((each) => each.id === id)!;

  test.each([
    ['infoLog', 'getProgramInfoLog'],
    ['linkStatus', 'getProgramParameter'],
    ['uniformLocation', 'getUniformLocation'],
  ])('a link that %s waits for is charged to its program', (name, method) => {
    expect(hitchAt(name)).toMatchObject({
      cause: 'compile',
      programs: [name],
      sentence: expect.stringContaining(`compiling ${name}, waited for in ${method}`),
    });
  });

  test('so is a link that only a draw waits for', () => {
    expect(hitchAt('drawOnly')).toMatchObject({ cause: 'compile', programs: ['drawOnly'] });
  });

  test('a cheap link beside slow script is script', () => {
    expect(hitchAt('script')).toMatchObject({ cause: 'script', basis: 'measured', programs: [] });
  });

  test('a late link that was fast is flagged all the same', () => {
    expect(finding('late-programs').evidence.map(({ text }) => text.split(' ')[0])).toEqual([
      'besideScript',
      'besidePhoto',
    ]);
  });

  test('a large JPEG is an upload, with its URL, and no compile is blamed', () => {
    expect(hitchAt('photo')).toMatchObject({
      cause: 'upload',
      programs: [],
      sentence: expect.stringContaining('uploading a 2048 × 2048 texture from photo.jpg'),
    });
    const urls = finding('upload-hitches').evidence.map(
      ({ textureIndex }) => report.textures[textureIndex!]?.url,
    );
    expect(urls).toContain(url('causes/photo.jpg'));
  });

  test('readPixels in a pointer handler is sync', () => {
    expect(hitchAt('pick')).toMatchObject({ cause: 'sync', sentence: expect.stringContaining('readPixels') });
  });

  test('a quality step that resizes the canvas and its targets is a resize', () => {
    expect(hitchAt('quality')).toMatchObject({
      cause: 'resize',
      sentence: expect.stringContaining('resizing the canvas to 360 × 180'),
    });
  });
});

describe('steady costs', () => {
  let run: Awaited<ReturnType<typeof record>>;
  beforeAll(async () => {
    run = await record('causes/index.html', (page) => page.evaluate('plantSteadyCosts()'));
  });
  const evidenceOf = (id: string) =>
    run.report.findings
      .filter((each) => each.id === id)
      .flatMap(({ evidence }) => evidence.map(({ text }) => text));

  test('a canvas uploaded in every frame is given in bytes a second, and a video is expected', () => {
    const [text = '', ...others] = evidenceOf('steady-upload');
    expect(others).toEqual([]);
    const [, amount, unit] = /^label \(256 × 256 texture, 262 kB\): ([\d.]+) (kB|MB) a second/.exec(text)!;
    const { uploadsPerSecond } = run.report.textures.find(({ name }) => name === 'label')!;
    expect((Number(amount) * (unit === 'MB' ? 1e6 : 1e3)) / (uploadsPerSecond * 256 * 256 * 4)).toBeCloseTo(
      1,
      1,
    );
    const films = run.capture.textures.filter(({ name }) => name === 'film');
    expect(films.map(({ source }) => source)).toEqual(['video', 'video']);
  });

  test('getError and checkFramebufferStatus in every frame are a finding', () => {
    expect(evidenceOf('steady-sync').toSorted()).toEqual([
      expect.stringMatching(/^checkFramebufferStatus: 70 calls in 70 frames/),
      expect.stringMatching(/^getError: 70 calls in 70 frames/),
    ]);
  });

  test('the twin that picks through a pack buffer and a fence is clean', () => {
    const twin = run.capture.contexts.findLast(({ api }) => api === 'webgl2')!;
    expect(run.result).toBeGreaterThan(0);
    expect(twin.tallies.map(({ method }) => method)).not.toContain('readPixels');
    const found = run.report.findings.filter(({ contextIndex }) => contextIndex === twin.index);
    expect(found.filter(({ id }) => id.startsWith('steady'))).toEqual([]);
  });
});
