import type { Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import { builtInProfile } from '../src/tiers/profiles.ts';
import { forceOverride, useExtension } from './support/extension.ts';
import { textsOf } from './support/panel.ts';
import { pressIn } from './support/press.ts';

const fixture = useExtension();
const { storedCapture } = fixture;
const NOTICE = '[data-notice="worker"]';

const ask = (page: Page, request: object): Promise<any[]> =>
  page.evaluate((sent) => (window as any).ask(sent), request);
const areWrapped = async (page: Page) =>
  (await ask(page, { type: 'readDevice' })).map(({ isWrapped }) => isWrapped);

/** Only the extension's own attachment lets it send a command. */
function isDebuggerAttached(tabId: number) {
  return fixture.observer.evaluate(
    `chrome.debugger.sendCommand({ tabId: ${tabId} }, 'Page.getFrameTree').then(() => true, () => false)`,
  );
}

async function drawsSinceReload() {
  const { contexts } = await storedCapture();
  const fresh = contexts
    .filter(({ document }) => !document.isAttachedLate)
    .toSorted((a, b) => a.width - b.width);
  return fresh.map(({ totals }) => totals.draws);
}

test('the panel says that workers own canvases, and one click records them until DevTools closes', async () => {
  const page = await fixture.extension.browser.newPage();
  await page.goto(fixture.url('workers/index.html?kinds=classic,module,blob,nested'));
  const tabId = await fixture.tabIdOf(page);
  const { panel, devtools } = await fixture.extension.inspect(page);
  await expect.poll(() => textsOf(panel, NOTICE)).toEqual([expect.stringContaining('4 canvases')]);
  expect(await isDebuggerAttached(tabId)).toBe(false);
  expect(await areWrapped(page)).toEqual([false, false, false, false]);

  await pressIn(panel, `${NOTICE} button`, 'Record workers');
  await expect.poll(() => areWrapped(page)).toEqual([true, true, true, true]);
  expect(await isDebuggerAttached(tabId)).toBe(true);
  await ask(page, { type: 'play', frames: 5 });
  await expect
    .poll(async () => (await fixture.storedDraws()).sort((a, b) => a - b))
    .toEqual([10, 15, 20, 25]);
  await expect.poll(() => textsOf(panel, NOTICE)).toEqual([]);

  await page.reload();
  const playing = ask(page, { type: 'play', frames: 120 });
  await expect.poll(drawsSinceReload).toHaveLength(4);
  await fixture.stopBackground();
  const tallies = (await playing).map(({ draws }) => draws);
  await expect.poll(drawsSinceReload).toEqual(tallies);

  await devtools.close();
  await expect.poll(() => areWrapped(page)).toEqual([false, false, false, false]);
  await expect.poll(() => isDebuggerAttached(tabId)).toBe(false);
});

test('a tier that is forced in the extension reaches workers, and is lifted with DevTools', async () => {
  const { page, panel, devtools } = await fixture.extension.inspect();
  await page.goto(fixture.url('workers/index.html'));
  const [real] = await ask(page, { type: 'readDevice' });
  await panel.waitForSelector(NOTICE);
  await pressIn(panel, `${NOTICE} button`, 'Record workers');
  await expect.poll(() => areWrapped(page)).toEqual([true]);
  await forceOverride(panel, { profile: builtInProfile('low') }, true);
  await page.reload();
  expect(await ask(page, { type: 'readDevice' })).toMatchObject([
    { cores: 4, isAndroid: true, maxTextureSize: 4096 },
  ]);
  await devtools.close();
  await expect.poll(() => ask(page, { type: 'readDevice' })).toEqual([real]);
});
