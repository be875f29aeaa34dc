import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createServer, type IncomingHttpHeaders } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { promisify } from 'node:util';
import type { Page } from 'puppeteer-core';
import { afterAll, describe, expect, test } from 'vitest';
import { DEFAULT_THRESHOLDS } from '../src/analysis/thresholds.ts';
import type { Stack } from '../src/capture/model.ts';
import { generatedFrames } from '../src/capture/stack-frames.ts';
import { readCapture } from '../src/cli/files.ts';
import { findBrowser } from '../src/cli/find-browser.ts';
import { BATCH_INTERVAL_MS } from '../src/content/page-events.ts';
import { buildReport } from '../src/report/report.ts';
import { builtInProfile } from '../src/tiers/profiles.ts';
import { useFirefoxRecorder } from './support/firefox-record.ts';

const folder = mkdtempSync(join(tmpdir(), 'hitchscope-'));
afterAll(() => rmSync(folder, { recursive: true }));
const out = join(folder, 'run.hitchscope');

function recordInFirefox(args: string[], env = process.env) {
  const command = ['bin/hitchscope.js', 'record', ...args, '--browser', 'firefox', '--out', out];
  return promisify(execFile)(process.execPath, command, { env });
}

test('record --browser firefox follows a route, inspects, warms up, maps sources and takes a cover', async () => {
  const scenario = join(folder, 'scenario.mjs');
  writeFileSync(scenario, `export default (page) => page.evaluate('document.title = "Played"');`);
  const route = ['--scenario', scenario, '--until', 'sceneFrame >= 170', '--inspect'];
  await recordInFirefox(['dist/demo', ...route, '--warmup', 'demo/loading-bar/warmup.json']);
  const capture = await readCapture(out);
  const report = buildReport(capture, DEFAULT_THRESHOLDS);
  expect(capture.documents).toMatchObject([
    { isAttachedLate: false, userAgent: expect.stringContaining('Firefox') },
  ]);
  const late = report.programs.filter((program) => program.late);
  expect(late).toMatchObject([{ name: 'MeshStandardMaterial' }]);
  expect(JSON.stringify(late[0]!.callSite)).toContain('late-material/scene.ts');
  expect(report.batching).toMatchObject({ draws: 2 });
  expect(report.warmup).toBeTruthy();
  expect(report.contexts[0]!.limits.map(({ id }) => id)).toContain('no-gpu-time');
  expect(capture.cover).toMatchObject({
    title: 'Played',
    screenshotUrl: expect.stringMatching(/^data:image\/jpeg/),
  });
});

test.runIf(process.platform === 'linux')('with no display and no Xvfb, it says what to install', async () => {
  const env = { PATH: folder, HITCHSCOPE_FIREFOX: await findBrowser('firefox') };
  await expect(recordInFirefox(['dist/demo'], env)).rejects.toMatchObject({
    code: 2,
    stderr: expect.stringContaining('apt-get install xvfb'),
  });
});

test('a Firefox stack loses our frames and earlier tasks, and keeps awaiting callers and WebAssembly', () => {
  const text = [
    'lp</sp.linkProgram<@<anonymous code>:1:90',
    'Scene::link(int, char*)@http://h/x.wasm:wasm-function[7]:0x3ed',
    'Renderer/this.render@http://h/@fs/engine.js:20:3',
    'setUp/<@http://h/app.js:7:1',
    'async*main@http://h/app.js:9:1',
    'FrameRequestCallback*loop@http://h/app.js:30:1',
    'loop@http://h/app.js:31:1',
  ].join('\n');
  const frames = generatedFrames({ raw: { type: 'stack', text } } as Stack);
  expect(frames.map(({ functionName, generated: { url, line } }) => [functionName, url, line])).toEqual([
    ['Scene::link(int, char*)', 'http://h/x.wasm', 0],
    ['render', 'http://h/@fs/engine.js', 20],
    ['', 'http://h/app.js', 7],
    ['main', 'http://h/app.js', 9],
  ]);
});

describe('the tap', () => {
  const { record, withoutRecorder } = useFirefoxRecorder();
  const ALL_WORKERS = 'workers/index.html?kinds=classic,module,blob,nested';
  const ask = (page: Page, request: object): Promise<any[]> =>
    page.evaluate((sent) => (window as any).ask(sent), request);

  test('records every kind of frame from its first script, and leaves no global', async () => {
    const { capture, result } = await record('raw/frames.html', (page) =>
      page.evaluate(
        'framesDone.then(() => Object.getOwnPropertyNames(window).filter((name) => /hitchscope|__bidi/i.test(name)))',
      ),
    );
    expect(result).toEqual([]);
    expect(capture.contexts.map(({ totals }) => totals.draws).sort((a, b) => a - b)).toEqual([
      1, 2, 3, 4, 5, 6, 7, 8,
    ]);
  });

  test('records classic, module, blob and nested workers, which run as without us', async () => {
    const bare = await withoutRecorder(ALL_WORKERS, (page) => ask(page, { type: 'describe' }));
    expect(bare[3]).toMatchObject({ sibling: 'Found beside the worker.\n', pixel: [0, 255, 0, 255] });
    const { capture, result } = await record(ALL_WORKERS, async (page, inspect) => {
      expect(await ask(page, { type: 'describe' })).toEqual(bare);
      await inspect(() => ask(page, { type: 'play', frames: 20 }));
      return ask(page, { type: 'play', frames: 1 });
    });
    const contexts = capture.contexts.toSorted((a, b) => a.width - b.width);
    expect(contexts.map(({ totals: { draws, links } }) => ({ draws, links }))).toEqual(result);
    expect(contexts.map(({ document, inspections }) => [document.realm, inspections.length])).toEqual(
      Array(4).fill(['worker', 1]),
    );
  });

  test('takes a hidden tab for no hitch in a worker, and an error page for no page', async () => {
    const server = createServer();
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    const refusedUrl = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
    server.close();
    const { capture } = await record('workers/index.html', async (page) => {
      const playing = ask(page, { type: 'play', frames: 60 });
      const other = await page.browser().newPage();
      await expect.poll(() => page.evaluate('document.hidden')).toBe(true);
      await delay(1000);
      await other.close();
      await page.bringToFront();
      await playing;
      await delay(BATCH_INTERVAL_MS * 2);
      await expect(page.goto(refusedUrl)).rejects.toThrow('REFUSED');
    });
    expect(capture.documents.map(({ realm }) => realm)).toEqual(['page', 'worker']);
    expect(capture.documents[1]!.frames.some(({ isSuspended }) => isSuspended)).toBe(true);
  });

  test('forces a tier on workers and on request headers', async () => {
    const requests: IncomingHttpHeaders[] = [];
    const server = createServer((request, response) => (requests.push(request.headers), response.end()));
    await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
    const play = async (page: Page) => {
      const told = await ask(page, { type: 'readDevice' });
      await page
        .goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}`)
        .finally(() => server.close());
      return told;
    };
    const { result } = await record(ALL_WORKERS, play, { profile: builtInProfile('low') });
    expect(result).toMatchObject(Array(4).fill({ cores: 4, isAndroid: true, maxTextureSize: 4096 }));
    expect(requests[0]!['user-agent']).toMatch(/Android.*Firefox/);
  });
});
