import type { Frame, Page } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { DEFAULT_THRESHOLDS } from '../src/analysis/thresholds.ts';
import { Capture } from '../src/capture/capture.ts';
import { type FolderServer, serveFolder } from '../src/cli/serve.ts';
import { buildReport } from '../src/report/report.ts';
import { type ExtensionBrowser, launchWithExtension } from './support/panel.ts';

let extension: ExtensionBrowser;
let server: FolderServer;
/** A page of the extension's own, from which to read its storage and rules. */
let observer: Page;
const url = (path: string) => `${server.origin}/raw/${path}`;

beforeAll(async () => {
  [extension, server] = await Promise.all([launchWithExtension(), serveFolder('test/pages')]);
  observer = await extension.browser.newPage();
  await observer.goto(`chrome-extension://${extension.extensionId}/manifest.json`);
});
afterEach(async () => {
  const pages = (await extension.browser.pages()).filter(
    (page) => page !== observer && !page.url().startsWith('devtools:'),
  );
  await Promise.all(pages.map((page) => page.close()));
  await expect.poll(storedLines).toEqual([]);
});
afterAll(async () => {
  await extension.browser.close();
  server.close();
});

function storedLines() {
  return observer.evaluate(async () => {
    const result = (request: IDBRequest) =>
      new Promise<any>((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open('hitchscope'));
    return result(database.transaction('records').objectStore('records').getAll()) as Promise<string[]>;
  });
}

async function storedCapture() {
  const capture = new Capture();
  for (const line of await storedLines()) capture.add(JSON.parse(line));
  return capture;
}

const storedDraws = async () => (await storedCapture()).contexts.map(({ totals }) => totals.draws);

/** Wrappers pass for native functions, but a call that throws shows them in its stack. */
function isWrapped(page: Page | Frame) {
  return page.evaluate(() => {
    try {
      (WebGL2RenderingContext.prototype.drawArrays as any).call(null);
    } catch (error) {
      return /\bwrapper\b|drawArrays/.test((error as Error).stack!.split('\n').slice(1).join());
    }
  });
}

test('only the inspected tab is wrapped, and closing DevTools leaves nothing behind', async () => {
  const other = await extension.browser.newPage();
  const { page, devtools } = await extension.inspect();
  await Promise.all([page.goto(url('draws.html?count=2')), other.goto(url('draws.html?count=3'))]);
  await expect.poll(storedDraws).toEqual([2]);
  expect([await isWrapped(page), await isWrapped(other)]).toEqual([true, false]);
  expect(await page.evaluate(() => JSON.stringify(performance.getEntriesByType('navigation')))).not.toContain(
    'hitchscope',
  );

  await devtools.close();
  await expect.poll(() => isWrapped(page)).toBe(false);
  await expect.poll(storedLines).toEqual([]);
  expect(await observer.evaluate('chrome.declarativeNetRequest.getSessionRules()')).toEqual([]);
  await page.reload();
  expect(await isWrapped(page)).toBe(false);
});

test('DevTools alone, with the panel never picked, wraps nothing', async () => {
  const page = await extension.browser.newPage();
  const devtools = await page.openDevTools();
  await devtools.waitForFrame((frame) => frame.url().endsWith('/devtools.html'));
  await page.goto(url('draws.html?count=1'));
  expect(await isWrapped(page)).toBe(false);
});

test('a server that forges the arming header gets its hooks taken off, and nothing is stored', async () => {
  // The content script is registered only while some tab is armed.
  await extension.inspect();
  const forger = await serveFolder('test/pages', { 'Server-Timing': 'hitchscope' });
  const page = await extension.browser.newPage();
  await page.goto(`${forger.origin}/raw/draws.html?count=1`);
  forger.close();
  expect(await isWrapped(page)).toBe(true);
  await expect.poll(() => isWrapped(page)).toBe(false);
  expect(await storedLines()).toEqual([]);
});

test('frames are recorded from their first script', async () => {
  const { page } = await extension.inspect();
  await page.goto(url('frames.html'));
  await page.evaluate('framesDone');
  await expect
    .poll(async () => (await storedDraws()).sort((a, b) => a - b))
    .toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
});

test('recording survives a reload, another site, going back, and a service worker', async () => {
  const { page } = await extension.inspect();
  const expected: number[] = [];
  const expectNewContext = (draws: number) =>
    expect.poll(storedDraws).toEqual((expected.push(draws), expected));
  await page.goto(url('draws.html?count=1'));
  await expectNewContext(1);
  await page.reload();
  await expectNewContext(1);
  await page.evaluate('window.isKept = true');
  await page.goto(url('draws.html?count=2').replace('127.0.0.1', 'localhost'));
  await expectNewContext(2);
  await page.goBack();
  if (!(await page.evaluate('window.isKept'))) await expectNewContext(1);
  await page.evaluate(() => makeScene().draw(3));
  await expectNewContext(3);

  await page.evaluate(
    'navigator.serviceWorker.register("offline-worker.js").then(() => navigator.serviceWorker.ready).then(() => {})',
  );
  await page.goto(url('offline'));
  await expectNewContext(9);
  expect(await page.evaluate('sessionStorage.length')).toBe(0);
  await page.evaluate('navigator.serviceWorker.ready.then((registration) => registration.unregister())');
});

test('going back to a page from before the panel opened records it', async () => {
  const page = await extension.browser.newPage();
  await page.goto(url('loop.html'));
  await page.goto(url('blank.html'));
  await extension.inspect(page);
  await page.goBack();
  await expect.poll(async () => (await storedDraws())[0]).toBeGreaterThan(0);
});

test('nothing is lost when the browser stops the background', async () => {
  const { page } = await extension.inspect();
  await page.goto(url('loop.html'));
  for (let stop = 0; stop < 3; stop++) {
    await page.evaluate(() => sleep(500));
    await extension.stopBackground();
  }
  const drawCount = await page.evaluate('window.isStopped = true, drawCount');
  await expect.poll(storedDraws).toEqual([drawCount]);
  expect((await storedCapture()).documents.map(({ missingBatches }) => missingBatches)).toEqual([0]);
});

test('a running page is recorded at once, with the names of its programs', async () => {
  const page = await extension.browser.newPage();
  await page.goto(url('loop.html'));
  await extension.inspect(page);
  await expect.poll(async () => (await storedDraws())[0]).toBeGreaterThan(10);
  const report = buildReport(await storedCapture(), DEFAULT_THRESHOLDS);
  expect(report.programs).toMatchObject([{ name: 'plain', late: false, linkedAtMs: null }]);
  expect(report.contexts[0]!.limits.map(({ id }) => id)).toContain('attached-late');
  expect(await page.evaluate('scene.gl.getError()')).toBe(0);
});

test('a pause in the debugger is no hitch, and slow script of the same length is', async () => {
  const { page } = await extension.inspect();
  await page.goto(url('loop.html'));
  await page.waitForFunction('drawCount > 70');
  const session = await page.createCDPSession();
  await session.send('Debugger.enable');
  const paused = new Promise((resolve) => session.once('Debugger.paused', resolve));
  await page.evaluate('window.onFrame = () => { window.onFrame = null; debugger; }, 0');
  await paused;
  await new Promise((resolve) => setTimeout(resolve, 3000));
  await session.send('Debugger.resume');
  await page.evaluate(() => playFrames(10, (frame) => frame === 5 && block(2500)));

  const longFrames = async () =>
    (await storedCapture()).documents[0]!.frames.filter(({ scriptMs }) => scriptMs > 2400);
  await expect
    .poll(async () => (await longFrames()).map(({ isSuspended }) => isSuspended))
    .toEqual([true, false]);
});
