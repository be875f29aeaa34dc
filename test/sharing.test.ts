import { readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { callSites } from '../src/analysis/call-site.ts';
import { duplicateTextures } from '../src/analysis/textures/duplicates.ts';
import { DEFAULT_THRESHOLDS } from '../src/analysis/thresholds.ts';
import { captureOfLines } from '../src/capture/capture-of-lines.ts';
import { summarizeContents } from '../src/capture/contents-summary.ts';
import { encodeCapture, openCaptureFile, openCaptureToShare } from '../src/capture/file.ts';
import { type Contents, DEFAULT_CONTENTS, linesToShare } from '../src/capture/sharing.ts';
import { buildReport } from '../src/report/report.ts';
import { buildWarmupList } from '../src/warmup/build-list.ts';
import { useRecorder } from './support/record.ts';

const BARE: Contents = { hasShaderSources: false, hasPictures: false, hasUrlDetails: false };
const reportOf = (lines: string[]) => buildReport(captureOfLines(lines), DEFAULT_THRESHOLDS);
const { record, url } = useRecorder();

/** The same page, inspected and warmed up. */
const fixture = new Blob([readFileSync('test/fixtures/format-1.hitchscope')]);
const inspected = (await openCaptureFile(fixture)).lines;
let recorded: string[];
beforeAll(async () => {
  ({ result: recorded } = await record('raw/blank.html', async (page, { recording }) => {
    await page.goto(url('sharing/index.html?user=SECRET#SECRET').replace('//', '//me:SECRET@'));
    await page.waitForFunction('window.isDone', { polling: 100 });
    return [...(await recording.finish())];
  }));
});

test('no detail of any URL is shared, and call sites keep their places', () => {
  for (const lines of [recorded, inspected]) {
    expect(lines.join().match(/SECRET/g)!.length).toBeGreaterThan(100);
    expect(linesToShare(lines).join()).not.toContain('SECRET');
    expect(linesToShare(lines, { ...DEFAULT_CONTENTS, hasUrlDetails: true })).toEqual(lines);
    expect(linesToShare(linesToShare(lines, BARE), BARE)).toEqual(linesToShare(lines, BARE));
  }
  const unmapped = recorded.filter((line) => !line.includes('"mappedStacks"'));
  for (const lines of [recorded, unmapped]) {
    const [before, after] = [lines, linesToShare(lines)].map((each) =>
      captureOfLines(each)
        .stacks.flatMap(callSites)
        .map(({ label, generated }) => `${label} ${generated.column}`),
    );
    expect(before!.join()).toMatch(/main\.[jt]s:\d+ \d+/);
    expect(after).toEqual(before);
  }
});

test('textures that differ only in a query are no copies, and a true copy stays one', () => {
  const context = captureOfLines(linesToShare(recorded)).contexts.find(({ api }) => api === 'webgl2')!;
  expect(duplicateTextures(context).map(({ textures }) => textures.map(({ number }) => number))).toEqual([
    [1, 6],
  ]);
});

test.each([DEFAULT_CONTENTS, BARE])('the findings, families and warm-up proof stay: %o', (contents) => {
  const essence = (lines: string[]) => {
    const { findings, hitches, families, programs, textures, warmup } = reportOf(lines);
    return {
      findings: findings
        .map(({ id, severity }) => [id, severity])
        .sort((a, b) => a.join().localeCompare(b.join())),
      causes: hitches.map(({ cause }) => cause),
      families: families.length,
      differences: programs.map(({ differsBy }) => differsBy.length),
      filled: textures.map(({ filled }) => filled),
      warmed: warmup?.pipelines.map(({ status }) => status),
    };
  };
  expect(essence(inspected).warmed).toContain('ready');
  for (const lines of [recorded, inspected])
    expect(essence(linesToShare(lines, contents))).toEqual(essence(lines));
});

test('without sources and pictures, names and options stay and no code or picture does', async () => {
  const { lines, capture } = await openCaptureToShare(fixture, BARE);
  expect(lines).toEqual(linesToShare(inspected, BARE));
  expect(inspected.join()).toContain('trade_secret');
  expect(lines.join()).not.toMatch(/trade_secret|texture2D\(|gl_Position|data:image|"png":"[^"]{100}/);
  const { programs } = buildReport(capture, DEFAULT_THRESHOLDS);
  expect(programs).toContainEqual(expect.objectContaining({ name: 'Ship', differsBy: ['USE_FOG added'] }));
  expect(() => buildWarmupList([capture])).toThrow('saved without shader sources');
  expect(() => buildWarmupList([captureOfLines(linesToShare(inspected))])).toThrow('details of URLs');
});

test('the summary says what is inside, and what leaving it out saves', async () => {
  const summary = await summarizeContents(inspected);
  expect(summary).toMatchObject({ shaderSources: { count: 7 }, pictures: { count: 6, hasScreenshot: true } });
  expect(summary.urlDetails.count).toBeGreaterThan(10);
  const withoutPictures = linesToShare(inspected, {
    hasShaderSources: true,
    hasPictures: false,
    hasUrlDetails: true,
  });
  const savedBytes = summary.totalBytes - (await new Response(encodeCapture(withoutPictures)).blob()).size;
  // These pictures are alike and mostly blank, so they compress further than real ones.
  expect(savedBytes).toBeGreaterThan(1000);
  expect(savedBytes).toBeLessThanOrEqual(summary.pictures.bytes);
  expect(await summarizeContents(linesToShare(inspected, BARE))).toMatchObject({
    shaderSources: { count: 0, bytes: 0 },
    pictures: { count: 0, bytes: 0, hasScreenshot: false },
  });
});
