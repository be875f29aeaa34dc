import { setTimeout as delay } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import { limitsOf } from '../src/analysis/limits.ts';
import type { Capture } from '../src/capture/capture.ts';
import { installExtension } from '../src/cli/devtools-panel.ts';
import { isWrapped, useExtension } from './support/extension.ts';
import { textsOf } from './support/panel.ts';

const fixture = useExtension();
const { storedCapture, storedDraws, recentCapture } = fixture;
const loopUrl = (name: string) => fixture.url(`raw/loop.html?${name}`);
const stopLoop = (page: Page) => page.evaluate('window.isStopped = true, drawCount') as Promise<number>;
const losses = ({ contexts }: Capture) =>
  contexts.map((context) =>
    limitsOf(context).flatMap(({ id }) => (id === 'gap' || id === 'cut-off' ? id : [])),
  );

async function recordLoop(name: string) {
  const inspected = await fixture.extension.inspect();
  await inspected.page.goto(loopUrl(name));
  const tabId = await fixture.tabIdOf(inspected.page);
  await expect.poll(async () => (await storedDraws(tabId))[0]).toBeGreaterThan(0);
  return { ...inspected, tabId };
}

// This comes first, since the browser remembers for a while that there was room.
test('with storage full the panel says so, and nothing is lost once there is room again', async () => {
  const session = await fixture.observer.createCDPSession();
  const origin = `chrome-extension://${fixture.extension.extensionId}`;
  await expect.poll(() => fixture.observer.evaluate('indexedDB.databases()')).toHaveLength(2);
  await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 1 });
  const { page, panel, devtools } = await fixture.extension.inspect();
  await page.goto(loopUrl('full'));
  await expect
    .poll(() => textsOf(panel, '[data-notice="fault"]'))
    .toEqual([expect.stringContaining('storage is full')]);
  await expect.poll(() => textsOf(panel, '.recording-state')).toEqual(['Recording']);
  await session.send('Storage.overrideQuotaForOrigin', { origin });
  const drawCount = await stopLoop(page);
  await devtools.close();
  const kept = await recentCapture('?full');
  expect([kept.contexts[0]!.totals.draws, losses(kept)]).toEqual([drawCount, [[]]]);
});

test('the background is stopped 20 times, and the totals equal the page’s own', async () => {
  const { page, panel } = await recordLoop('stops');
  for (let stop = 0; stop < 20; stop++) {
    // At every point between two batches.
    await delay((stop * 70) % 500);
    await fixture.stopBackground();
  }
  const drawCount = await stopLoop(page);
  await expect.poll(storedDraws).toEqual([drawCount]);
  expect(losses(await storedCapture())).toEqual([[]]);
  expect(await textsOf(panel, '[data-notice="fault"]')).toEqual([]);
});

test('a page that is left while it draws loses nothing, nor when it comes back from the cache', async () => {
  const { page } = await recordLoop('left');
  await page.evaluate(`addEventListener('pagehide', () => (sessionStorage.draws = drawCount))`);
  await page.goto(fixture.url('raw/blank.html'));
  await expect.poll(storedDraws).toEqual([Number(await page.evaluate('sessionStorage.draws'))]);
  await page.goBack();
  await page.waitForFunction('drawCount > Number(sessionStorage.draws) + 10');
  const drawCount = await stopLoop(page);
  await expect.poll(storedDraws).toEqual([drawCount]);
  expect(losses(await storedCapture())).toEqual([[]]);
});

test('a crashed tab keeps its recording, is marked as cut off, and records again after a reload', async () => {
  const { page, tabId } = await recordLoop('crash');
  const [drawsBefore] = await storedDraws();
  void (await page.createCDPSession()).send('Page.crash').catch(() => {});
  await expect.poll(async () => losses(await storedCapture())).toEqual([['cut-off']]);
  await fixture.observer.evaluate(`chrome.tabs.reload(${tabId})`);
  await expect.poll(async () => (await storedDraws())[1]).toBeGreaterThan(0);
  expect((await storedDraws())[0]).toBeGreaterThanOrEqual(drawsBefore!);
});

test('a panel that freezes while the background restarts keeps its tab, and catches up', async () => {
  const { page, panel } = await recordLoop('frozen');
  const session = (panel as any).client;
  await session.send('Debugger.enable');
  const paused = new Promise((resolve) => session.once('Debugger.paused', resolve));
  await panel.evaluate('setTimeout(() => { debugger; })');
  await paused;
  // The fixture's own way needs a page in the process that is paused.
  await fixture.extension.stopBackground();
  await delay(6500);
  expect(await isWrapped(page)).toBe(true);
  await session.send('Debugger.disable');
  const drawCount = await stopLoop(page);
  await expect.poll(storedDraws).toEqual([drawCount]);
  await expect.poll(() => textsOf(panel, '.recording-state')).toEqual(['Recording']);
});

test('two tabs are recorded apart, and closing DevTools on one keeps its capture whole', async () => {
  const first = await recordLoop('first');
  const firstCount = await stopLoop(first.page);
  // Once its tab is behind another, its last frame stays open.
  await expect.poll(() => storedDraws(first.tabId)).toEqual([firstCount]);
  const second = await recordLoop('second');
  expect(await storedDraws(first.tabId)).toEqual([firstCount]);
  await first.devtools.close();
  const kept = await recentCapture('?first');
  expect([kept.contexts.map(({ totals }) => totals.draws), losses(kept)]).toEqual([[firstCount], [[]]]);

  const drawCount = await second.page.evaluate('drawCount');
  await second.devtools.close();
  const whileDrawing = await recentCapture('?second');
  expect(whileDrawing.contexts[0]!.totals.draws).toBeGreaterThanOrEqual(drawCount as number);
  expect(losses(whileDrawing)).toEqual([[]]);
});

test('when the extension is reloaded the hooks come off, the capture is kept, and DevTools records anew', async () => {
  const { page, devtools } = await recordLoop('reloaded');
  const [drawsBefore] = await storedDraws();
  await installExtension(fixture.extension.browser);
  await expect.poll(() => isWrapped(page)).toBe(false);
  await fixture.openObserver();
  const kept = await recentCapture('?reloaded');
  expect(kept.contexts[0]!.totals.draws).toBeGreaterThanOrEqual(drawsBefore!);
  expect(losses(kept)).toEqual([['cut-off']]);
  // Chromium may have closed it already.
  await devtools.close().catch(() => {});
  await fixture.extension.inspect(page);
  await expect.poll(async () => (await storedDraws())[0]).toBeGreaterThan(0);
});
