import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Page } from 'puppeteer-core';
import { build } from 'vite';
import { afterAll, expect, test } from 'vitest';
import { callSites } from '../src/analysis/call-site.ts';
import { DEFAULT_THRESHOLDS } from '../src/analysis/thresholds.ts';
import { decodeCapture } from '../src/capture/file.ts';
import { buildReport } from '../src/report/report.ts';
import type { Report } from '../src/report/report-types.ts';
import { launchWithExtension } from './support/panel.ts';
import { useRecorder } from './support/record.ts';

const PAGE = 'test/pages/standalone/index.html';
const BLANK = 'test/pages/raw/blank.html';
const { record, url, withoutRecorder } = useRecorder('.');
const folder = mkdtempSync(join(tmpdir(), 'hitchscope-'));
afterAll(() => rmSync(folder, { recursive: true }));

const open = (bytes: unknown) => decodeCapture(new Blob([Uint8Array.from(bytes as number[])]));
const button = (label: string) => `hitchscope-control >>> [aria-label^="${label}"]`;
const status = (page: Page) => page.$eval('hitchscope-control >>> [role=status]', (line) => line.textContent);
const SAVED_BYTES = 'recording.save().then(({ bytes }) => [...bytes])';

function expectPlantedHitch({ hitches, programs }: Report) {
  expect(hitches.filter(({ durationMs }) => durationMs >= 399)).toContainEqual(
    expect.objectContaining({ cause: 'script' }),
  );
  expect(programs.map(({ name }) => name)).toEqual(['Fläche']);
}

test('under a strict CSP, a tap saves a capture in which the report finds the hitch', () =>
  withoutRecorder(BLANK, async (page) => {
    const session = await page.createCDPSession();
    await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: folder });
    await page.setViewport({ width: 320, height: 480, isMobile: true, hasTouch: true });
    await page.goto(url(`${PAGE}?user=SECRET`));
    await page.evaluate('game.planted');
    await page.tap(button('Save'));
    await expect.poll(() => status(page)).toMatch(/Saved \d+ kB/);
    await expect.poll(() => readdirSync(folder).join()).toMatch(/^hitchscope-127.*\.hitchscope$/);

    const path = join(folder, readdirSync(folder)[0]!);
    const json = execFileSync('node', ['bin/hitchscope.js', 'report', path, '--format', 'json']);
    const report = JSON.parse(json.toString()) as Report;
    expectPlantedHitch(report);
    expect(report.title).toBe('A game');
    expect(report.batching?.draws).toBe(1);
    expect(report.programs[0]!.callSite).toMatchObject({ functionName: 'link', label: 'game.js:17' });
    expect(report.device?.reads).toEqual([]);
    expect(gunzipSync(readFileSync(path)).toString()).not.toMatch(
      /SECRET|"stack","id":\d+,"text":"[^"]*hitchscope\.js/,
    );

    // The page heard nothing, kept its focus, and is laid out as it is without the control.
    const layout = `[document.activeElement.tagName, document.body.children.length, document.documentElement.scrollHeight, document.documentElement.getBoundingClientRect().height]`;
    const withControl = await page.evaluate(layout);
    await page.keyboard.press('Tab');
    await page.focus(button('Move'));
    await page.keyboard.press('Enter');
    const bounds = await (await page.$(button('Inspect')))!.boundingBox();
    expect(bounds).toMatchObject({ x: 15, height: 44 });
    expect(await page.evaluate('heard')).toEqual(['keydown']);
    await page.evaluate(readFileSync(createRequire(import.meta.url).resolve('axe-core'), 'utf8'));
    expect(await page.evaluate(`axe.run('hitchscope-control').then(({ violations }) => violations)`)).toEqual(
      [],
    );
    await page.evaluate('hitchscope.startRecording().stop()');
    expect(await page.$('hitchscope-control')).toBeNull();
    expect(await page.evaluate(layout)).toEqual(withControl);
  }));

test('minified into the app’s bundle, it waits to be started, hands the file over and keeps out of stacks', async () => {
  await build({
    configFile: false,
    logLevel: 'warn',
    build: {
      outDir: 'dist/standalone-app',
      sourcemap: true,
      lib: {
        entry: 'test/pages/standalone/app.js',
        formats: ['iife'],
        name: 'app',
        fileName: () => 'app.js',
      },
    },
  });
  const capture = await withoutRecorder(BLANK, async (page) => {
    await page.evaluate('void (window.nativeDraw = WebGLRenderingContext.prototype.drawArrays)');
    await page.addScriptTag({ url: url('dist/standalone-app/app.js') });
    await page.evaluate('game.planted');
    // What was saved once must be in the next file too.
    await page.evaluate('recording.save()');
    await page.click(button('Save'));
    await expect.poll(() => status(page)).toContain('Handed over');
    await page.evaluate('recording.stop()');
    expect(
      await page.evaluate('isUntouched && WebGLRenderingContext.prototype.drawArrays === nativeDraw'),
    ).toBe(true);
    return open(await page.evaluate('savedBytes'));
  }).finally(() => rmSync('dist/standalone-app', { recursive: true }));
  expectPlantedHitch(buildReport(capture, DEFAULT_THRESHOLDS));
  expect(capture.documents[0]!.missingBatches).toBe(0);
  const labels = callSites(capture.programs[0]!.links[0]!.stack).map(({ label }) => label);
  expect(labels[0]).toBe('game.js:17');
  expect(labels.join()).not.toContain('index.js');
});

test.each([
  ['the app’s own worker', ''],
  ['a runtime with no DOM, events, observers or streams', '?bare'],
])('it records in %s', async (_place, query) => {
  const { bytes, draws, ...rest } = (await withoutRecorder(BLANK, (page) =>
    page.evaluate(`new Promise((resolve) => {
      window.worker = new Worker('../standalone/worker.js${query}', { type: 'module' });
      worker.onmessage = ({ data }) => resolve(data);
    })`),
  )) as any;
  expect(rest).toEqual({ isInspected: true, hasSameGlobals: true });
  const report = buildReport(await open(bytes), DEFAULT_THRESHOLDS);
  expectPlantedHitch(report);
  expect(report.contexts).toMatchObject([{ draws }]);
  expect(report.programs[0]!.callSite?.label).toBe('game.js:17');
});

test('at its limit it stops, says so, and can still be saved', () =>
  withoutRecorder(BLANK, async (page) => {
    await page.evaluate(`(async () => {
      window.recording = (await import('/dist/standalone/index.js')).startRecording({ maxMegabytes: 0.05 });
      const gl = document.createElement('canvas').getContext('webgl');
      window.flood = setInterval(() => {
        const [program, shader] = [gl.createProgram(), gl.createShader(gl.VERTEX_SHADER)];
        gl.shaderSource(shader, '// ' + crypto.getRandomValues(new Uint32Array(1000)).join());
        gl.compileShader(shader);
        gl.attachShader(program, shader);
        gl.linkProgram(program);
      }, 30);
    })()`);
    await expect.poll(() => status(page)).toContain('full');
    const { contexts } = buildReport(await open(await page.evaluate(SAVED_BYTES)), DEFAULT_THRESHOLDS);
    expect(contexts[0]!.links).toBeGreaterThan(5);
    expect(JSON.stringify(contexts[0]!.limits)).toContain('limit of 0.05 MB');
  }));

test('beside a recorder that is already running it stands back, and nothing is counted twice', async () => {
  const { report, result } = await record(PAGE, async (page) => {
    await page.waitForFunction('game.draws > 5');
    expect(await status(page)).toContain('Another Hitchscope');
    await expect(page.evaluate('hitchscope.startRecording().save()')).rejects.toThrow('saved there');
    return page.evaluate('game.isOver = true, game.draws');
  });
  expect(report.contexts).toMatchObject([{ draws: result }]);
});

test('it gives way when the panel is opened, and keeps what it has', async () => {
  const extension = await launchWithExtension();
  try {
    const page = await extension.browser.newPage();
    await page.goto(url(PAGE));
    await page.waitForFunction('window.recording = hitchscope.startRecording(), game.draws > 5');
    const { panel } = await extension.inspect(page);
    await expect.poll(() => page.evaluate('recording.state')).toBe('yielded');
    await expect.poll(() => panel.evaluate('document.body.innerText')).toContain('WebGL 1');
    expect((await open(await page.evaluate(SAVED_BYTES))).contexts[0]!.totals.draws).toBeGreaterThan(5);
  } finally {
    await extension.browser.close();
  }
});
