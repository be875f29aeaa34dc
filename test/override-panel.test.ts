import type { Frame, Page } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { serveFolder } from '../src/cli/serve.ts';
import { answersOf, DEVICE_PAGE, expectProfile, SCENE_PAGE, serveProject } from './support/override.ts';
import { type ExtensionBrowser, launchWithExtension, textsOf } from './support/panel.ts';

let extension: ExtensionBrowser;
let server: Awaited<ReturnType<typeof serveProject>>;
/** A page of the extension's own, from which to read its rules and storage. */
let observer: Page;

beforeAll(async () => {
  [extension, server] = await Promise.all([launchWithExtension(), serveProject()]);
  observer = await extension.browser.newPage();
  await observer.goto(`chrome-extension://${extension.extensionId}/manifest.json`);
});
afterEach(async () => {
  const pages = await extension.browser.pages();
  await Promise.all(
    pages
      .filter((page) => page !== observer && !page.url().startsWith('devtools:'))
      .map((page) => page.close()),
  );
});
afterAll(async () => {
  await extension.browser.close();
  server.close();
});

async function click(panel: Frame, text: string) {
  const button = await panel.waitForSelector(
    `::-p-xpath(//button[starts-with(normalize-space(), "${text}")][not(ancestor::*[@class="save-buttons"])])`,
    { timeout: 10_000 },
  );
  await button!.evaluate((element) => (element as HTMLElement).click());
}

function fill(panel: Frame, label: string, text: string) {
  return panel.$eval(
    `[aria-label="${label}"]:is(input, select, textarea)`,
    (field, value) => {
      Object.assign(field, { value });
      for (const type of ['input', 'change']) field.dispatchEvent(new Event(type, { bubbles: true }));
    },
    text,
  );
}

async function openPane(url: string) {
  const inspected = await extension.inspect();
  await inspected.page.goto(url);
  await click(inspected.panel, 'Device');
  await click(inspected.panel, 'Another device');
  await inspected.panel.waitForSelector('.override-pane');
  return inspected;
}

async function force(page: Page, panel: Frame, name: string) {
  await fill(panel, 'Device profile', name);
  await Promise.all([page.waitForNavigation(), click(panel, `Reload as ${name}`)]);
}

/** All that the extension keeps in the browser. */
const traces = () =>
  observer.evaluate(`Promise.all([
    chrome.declarativeNetRequest.getSessionRules(),
    chrome.scripting.getRegisteredContentScripts(),
    chrome.storage.local.get(null),
    chrome.storage.session.get(null),
  ])`);

test('a profile reaches every frame of one tab, and the banner takes it off', async () => {
  const { page, panel } = await openPane(server.origin + DEVICE_PAGE);
  const real = await answersOf(page);
  const armedTraces = await traces();
  for (const name of ['no-webgl', 'mali-400', 'low']) {
    await force(page, panel, name);
    expectProfile(name, await answersOf(page), real);
  }
  for (const path of [
    DEVICE_PAGE,
    '/test/pages/override/frame.html',
    '/node_modules/three/build/three.module.js',
  ]) {
    expect(server.headers.get(path)).toMatchObject({
      'user-agent': await page.evaluate('navigator.userAgent'),
      'sec-ch-ua-mobile': '?1',
      'sec-ch-ua-platform': '"Android"',
      'sec-ch-ua-model': '"SM-J260F"',
      'sec-ch-device-memory': '2',
    });
  }
  expect(await page.evaluate(`JSON.stringify(performance.getEntriesByType('navigation'))`)).not.toContain(
    'hitchscope',
  );
  expect(await textsOf(panel, '[data-notice="override"] p')).toEqual(['Forced on this tab: profile “low”.']);

  const other = await extension.browser.newPage();
  await other.goto(server.origin + DEVICE_PAGE);
  expect(await answersOf(other)).toEqual(real);
  expect(server.headers.get(DEVICE_PAGE)!['user-agent']).not.toContain('Android');
  await other.close();

  await page.bringToFront();
  await Promise.all([page.waitForNavigation(), click(panel, 'Turn off')]);
  expect(await answersOf(page)).toEqual(real);
  expect(await traces()).toEqual(armedTraces);
  expect(await panel.$('[data-notice="override"]')).toBeNull();
});

test('a profile outlasts the background and a service worker, and closing DevTools leaves nothing', async () => {
  const { page, panel, devtools } = await openPane(`${server.origin}/test/pages/raw/draws.html?count=1`);
  const fingerprint = () =>
    page.evaluate(`({
      cores: navigator.hardwareConcurrency,
      isCoarse: matchMedia('(pointer: coarse)').matches,
      globals: Object.getOwnPropertyNames(window).filter((name) => /^on|hitch/i.test(name)).length,
      sources: [matchMedia, WebGLRenderingContext.prototype.getParameter, Function.prototype.toString,
        Object.getOwnPropertyDescriptor(Navigator.prototype, 'userAgent').get].map((method) => {
          try { method.call(1); } catch (error) { return error.stack.includes('-extension:'); }
        }),
      stored: sessionStorage.length,
    })`);
  await page.evaluate(
    `navigator.serviceWorker.register('offline-worker.js').then(() => navigator.serviceWorker.ready).then(() => {})`,
  );
  await page.reload();
  const real = (await fingerprint()) as object;
  await force(page, panel, 'high');
  expect(await page.evaluate(`performance.getEntriesByType('navigation')[0].workerStart`)).toBeGreaterThan(0);
  expect(await fingerprint()).toMatchObject({ cores: 16, stored: 0 });

  await extension.stopBackground();
  await force(page, panel, 'medium');
  expect(await fingerprint()).toMatchObject({ cores: 8, isCoarse: true });
  expect(await panel.$('[data-notice="late-profile"]')).toBeNull();

  await devtools.close();
  const untouched = { ...real, sources: [false, false, false, false] };
  await expect.poll(fingerprint).toEqual(untouched);
  await expect.poll(traces).toEqual([[], [], {}, {}]);
  await page.reload();
  expect(await fingerprint()).toEqual(untouched);
});

test('the caps and the tier reach a running page, and the panel says when it ignores them', async () => {
  const { page, panel } = await openPane(`${server.origin}${SCENE_PAGE}?anisotropy`);
  await page.evaluate(`import('/dist/tier/tier-hook.js').then(({ forcedTier, onForcedTier }) => {
    heard.tiers = [forcedTier()];
    onForcedTier((tier) => heard.tiers.push(tier));
  })`);
  const state = () =>
    page.evaluate('({ width: canvas.width, ...heard, anisotropies, error: gl.getError() })');
  await fill(panel, 'Tier', 'medium');
  await fill(panel, 'Pixel ratio cap', '0.5');
  await expect.poll(state).toEqual({
    width: 100,
    boxWidth: 100,
    query: [false],
    anisotropies: [4, 4],
    tiers: [null, 'medium'],
    error: 0,
  });
  await click(panel, 'Turn off');
  await expect.poll(state).toEqual({
    width: 200,
    boxWidth: 200,
    query: [false, true],
    anisotropies: [8, 8],
    tiers: [null, 'medium', null],
    error: 0,
  });
  expect(await panel.$('.override-warning')).toBeNull();

  await page.goto(`${server.origin}${SCENE_PAGE}?fixed`);
  await fill(panel, 'Pixel ratio cap', '0.5');
  await panel.waitForSelector('.override-warning');
  await Promise.all([
    page.waitForNavigation(),
    panel.$eval('.override-warning button', (button) => button.click()),
  ]);
  expect(await page.evaluate('canvas.width')).toBe(100);
  await panel.waitForSelector('.override-warning', { hidden: true });

  // The script is registered now, so another tab's server can forge the header.
  const forged = encodeURIComponent(JSON.stringify({ profile: { name: 'forged', cores: 99 } }));
  const forger = await serveFolder('test/pages', { 'Server-Timing': `hitchscope-override;desc="${forged}"` });
  const other = await extension.browser.newPage();
  await other.goto(`${forger.origin}/raw/blank.html`);
  forger.close();
  const cores = () => other.evaluate('navigator.hardwareConcurrency');
  expect(await cores()).toBe(99);
  await expect.poll(cores).not.toBe(99);
});

test('a profile of one’s own is checked, saved, forced and deleted', async () => {
  await observer.evaluate(
    `chrome.storage.local.set({ 'profile:later': { version: 2, profile: { name: 'later' } } })`,
  );
  const { page, panel } = await openPane(server.origin + SCENE_PAGE);
  await click(panel, 'Edit a copy');
  await panel.waitForSelector('.profile-editor');
  await fill(panel, 'Profile as JSON', '{ "name": "tiny", "extends": "low", "cores": 0 }');
  await expect
    .poll(() => textsOf(panel, '.override-problem'))
    .toEqual([expect.stringContaining('cores: Expected a number from 1')]);
  await fill(
    panel,
    'Profile as JSON',
    '{ "name": "tiny", "extends": "low", "limits": { "MAX_TEXTURE_SIZE": 512 } }',
  );
  await fill(panel, 'Cores', '3');
  await click(panel, 'Save');
  const listed = () => textsOf(panel, '[aria-label="Device profile"] option');
  await expect.poll(listed).toContain('tiny');
  expect(await listed()).not.toContain('later');
  await force(page, panel, 'tiny');
  // WebGL 2 never reports less than 2048.
  expect(
    await page.evaluate('[navigator.hardwareConcurrency, gl.getParameter(gl.MAX_TEXTURE_SIZE)]'),
  ).toEqual([3, 2048]);

  await click(panel, 'Edit');
  await click(panel, 'Delete');
  await expect
    .poll(() => observer.evaluate('chrome.storage.local.get(null).then(Object.keys)'))
    .toEqual(['profile:later']);
});
