import { expect, test } from 'vitest';
import { DEFAULT_THRESHOLDS } from '../src/analysis/thresholds.ts';
import { serveFolder } from '../src/cli/serve.ts';
import { buildReport } from '../src/report/report.ts';
import { isWrapped, useExtension } from './support/extension.ts';

const fixture = useExtension();
const { storedCapture, storedDraws, storedLines } = fixture;
const url = (path: string) => fixture.url(`raw/${path}`);

test('only the inspected tab is wrapped, and closing DevTools leaves nothing behind', async () => {
  const other = await fixture.extension.browser.newPage();
  const { page, devtools } = await fixture.extension.inspect();
  await Promise.all([page.goto(url('draws.html?count=2')), other.goto(url('draws.html?count=3'))]);
  await expect.poll(storedDraws).toEqual([2]);
  expect([await isWrapped(page), await isWrapped(other)]).toEqual([true, false]);
  expect(await page.evaluate(() => JSON.stringify(performance.getEntriesByType('navigation')))).not.toContain(
    'hitchscope',
  );

  await devtools.close();
  await expect.poll(() => isWrapped(page)).toBe(false);
  await expect.poll(storedLines).toEqual([]);
  expect(await fixture.observer.evaluate('chrome.declarativeNetRequest.getSessionRules()')).toEqual([]);
  await page.reload();
  expect(await isWrapped(page)).toBe(false);
});

test('DevTools alone, with the panel never picked, wraps nothing', async () => {
  const page = await fixture.extension.browser.newPage();
  const devtools = await page.openDevTools();
  await devtools.waitForFrame((frame) => frame.url().endsWith('/devtools.html'));
  await page.goto(url('draws.html?count=1'));
  expect(await isWrapped(page)).toBe(false);
});

test('a server that forges the arming header gets its hooks taken off, and nothing is stored', async () => {
  // The content script is registered only while some tab is armed.
  await fixture.extension.inspect();
  const forger = await serveFolder('test/pages', { 'Server-Timing': 'hitchscope' });
  const page = await fixture.extension.browser.newPage();
  await page.goto(`${forger.origin}/raw/draws.html?count=1`);
  forger.close();
  expect(await isWrapped(page)).toBe(true);
  await expect.poll(() => isWrapped(page)).toBe(false);
  expect(await storedLines()).toEqual([]);
});

test('frames are recorded from their first script', async () => {
  const { page } = await fixture.extension.inspect();
  await page.goto(url('frames.html'));
  await page.evaluate('framesDone');
  await expect
    .poll(async () => (await storedDraws()).sort((a, b) => a - b))
    .toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
});

test('recording survives a reload, another site, going back, and a service worker', async () => {
  const { page } = await fixture.extension.inspect();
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
  const page = await fixture.extension.browser.newPage();
  await page.goto(url('loop.html'));
  await page.goto(url('blank.html'));
  await fixture.extension.inspect(page);
  await page.goBack();
  await expect.poll(async () => (await storedDraws())[0]).toBeGreaterThan(0);
});

test('a running page is recorded at once, with the names of its programs', async () => {
  const page = await fixture.extension.browser.newPage();
  await page.goto(url('loop.html'));
  await fixture.extension.inspect(page);
  await expect.poll(async () => (await storedDraws())[0]).toBeGreaterThan(10);
  const report = buildReport(await storedCapture(), DEFAULT_THRESHOLDS);
  expect(report.programs).toMatchObject([{ name: 'plain', late: false, linkedAtMs: null }]);
  expect(report.contexts[0]!.limits.map(({ id }) => id)).toContain('attached-late');
  expect(await page.evaluate('scene.gl.getError()')).toBe(0);
});

test('a pause in the debugger is no hitch, and slow script of the same length is', async () => {
  const { page } = await fixture.extension.inspect();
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
