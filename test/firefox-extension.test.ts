import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { readCapture } from '../src/cli/files.ts';
import { type FolderServer, serveFolder } from '../src/cli/serve.ts';
import { FirefoxExtension, type FirefoxPanel, INSECURE_HOST } from './support/firefox-panel.ts';

// DevTools is slow to open, so the tests share one panel and run in order.
let extension: FirefoxExtension;
let pages: FolderServer;
let demo: FolderServer;
let page: Page;
let panel: FirefoxPanel;
const downloads = mkdtempSync(join(tmpdir(), 'hitchscope-'));
const url = (path: string) => `${pages.origin}/raw/${path}`;
const insecure = (address: string) => address.replace('127.0.0.1', INSECURE_HOST);

beforeAll(async () => {
  [extension, pages, demo] = await Promise.all([
    FirefoxExtension.launch(),
    serveFolder('test/pages'),
    serveFolder('dist/demo'),
  ]);
  page = await extension.browser.newPage();
  await page.goto(url('loop.html'));
  panel = await extension.inspect(page);
});
afterAll(async () => {
  await extension.browser.close();
  pages.close();
  demo.close();
  rmSync(downloads, { recursive: true });
});

const latestDocument = async () => (await extension.storedCapture()).documents.at(-1);

/** Wrappers pass for native functions, but a call that throws shows them in its stack. */
function isWrapped(tab: Page) {
  return tab.evaluate(`(() => {
    try {
      WebGL2RenderingContext.prototype.drawArrays.call(null);
    } catch ({ stack }) {
      return stack.includes('<anonymous code>');
    }
  })()`);
}

async function reportSavedBy(action: () => Promise<unknown>) {
  const folder = mkdtempSync(join(downloads, 'report-'));
  await extension.saveDownloadsTo(folder);
  await action();
  await expect.poll(() => readdirSync(folder)).toEqual([expect.stringMatching(/\.html$/)]);
  // Firefox gives the file its name before all of it is there.
  return vi.waitFor(() => readCapture(join(folder, readdirSync(folder)[0]!)), 10_000);
}

/** Resolves once the new document has loaded. */
async function reloadBy(action: () => Promise<unknown>) {
  await Promise.all([page.waitForNavigation(), action()]);
}

test('a running page is joined, and GPU time shows as unavailable', async () => {
  await expect.poll(() => panel.text()).toMatch(/already running[^]*GPU unavailable/);
  expect((await latestDocument())!.isAttachedLate).toBe(true);
});

test('a pause in the debugger is no hitch, and slow script is', async () => {
  await page.evaluate('window.onFrame = () => { window.onFrame = null; debugger; }, 0');
  await delay(2000);
  await panel.inDevTools(`await toolbox.threadFront.resume();
    await toolbox.selectTool(toolbox.getAdditionalTools()[0].id);`);
  await page.evaluate('playFrames(10, (frame) => frame === 5 && block(1500))');
  const longFrames = async () =>
    (await latestDocument())!.frames.filter(({ intervalMs }) => intervalMs > 1400);
  await expect
    .poll(async () => (await longFrames()).map(({ isSuspended }) => isSuspended))
    .toEqual([true, false]);
});

test('frames are recorded from their first script, and no other tab is touched', async () => {
  await page.goto(url('frames.html'));
  await page.evaluate('framesDone');
  // The eighth is a sandboxed srcdoc frame, which can only be joined.
  const earlyDraws = async () =>
    (await extension.storedCapture()).contexts
      .filter(({ document, totals }) => !document.isAttachedLate && totals.draws !== 8)
      .map(({ totals }) => totals.draws);
  await expect.poll(async () => (await earlyDraws()).sort((a, b) => a - b)).toEqual([1, 2, 3, 4, 5, 6, 7]);
  const other = await extension.browser.newPage();
  await other.goto(url('draws.html?count=1'));
  expect([await isWrapped(page), await isWrapped(other)]).toEqual([true, false]);
  await other.close();
});

test('on an insecure origin, "Reload cold" is cold from the first script and leaves no key', async () => {
  await page.goto(insecure(`${demo.origin}/late-material/`));
  await expect.poll(() => panel.textsOf('select')).toContainEqual(expect.stringContaining('three.js'));
  await panel.press('Shaders', '[role=tab]');
  await reloadBy(() => panel.press('Reload cold'));
  await expect.poll(latestDocument).toMatchObject({ isCold: true, isAttachedLate: false });
  expect(await page.evaluate('sessionStorage.length')).toBe(0);
});

test('a late program has a source-mapped call site, whose link shows the original line', async () => {
  await page.waitForFunction('window.sceneFrame > 160', { polling: 200 });
  await panel.press('Late only');
  await expect.poll(() => panel.text()).toMatch(/MeshStandardMaterial[^]*from scene\.ts:\d+/);
  await panel.press('scene.ts', '.site');
  await expect
    .poll(() => panel.textsOf('dialog [data-mark]'))
    .toEqual([expect.stringContaining('renderer.render(')]);
  await panel.press('Close', 'dialog button');
});

test('a frame is inspected, and handed to Spector.js', async () => {
  await panel.press('Draws', '[role=tab]');
  await panel.press('Inspect a frame');
  await expect.poll(() => panel.text()).toContain('2 draws: nothing to batch');
  await panel.press('Open in Spector.js');
  const spectorText = `document.querySelector('dialog iframe')?.contentDocument.body?.textContent ?? ''`;
  await expect.poll(() => panel.evaluate(spectorText)).toContain('drawArrays');
  await panel.press('Back to Draws');
});

test('a report is saved with its cover, and copied as Markdown', async () => {
  expect((await reportSavedBy(() => panel.press('Save report'))).cover).toMatchObject({
    title: expect.stringContaining('Late material'),
    screenshotUrl: expect.any(String),
  });
  await panel.press('Choose what to save');
  await panel.press('Copy as Markdown');
  await expect
    .poll(() => panel.inDevTools('return navigator.clipboard.readText();'))
    .toContain('MeshStandardMaterial');
  await panel.evaluate(`document.querySelector('dialog')?.close()`);
});

test('the panel follows the theme', async () => {
  await panel.inDevTools(`Services.prefs.setStringPref('devtools.theme', 'dark');`);
  await expect.poll(() => panel.evaluate(`document.querySelector('.panel').dataset.theme`)).toBe('dark');
});

test('a forced tier is there for the first script', async () => {
  await page.goto(url('loop.html'));
  await panel.press('Device', '[role=tab]');
  await panel.press('Another device');
  await panel.choose('Device profile', 'low');
  await reloadBy(() => panel.press('Reload as low'));
  const read = '[navigator.hardwareConcurrency, scene.gl.getParameter(scene.gl.MAX_TEXTURE_SIZE)]';
  expect(await page.evaluate(read)).toEqual([4, 4096]);
  await expect
    .poll(async () => (await latestDocument())!.override)
    .toMatchObject({ profile: { name: 'low' }, isLate: false });
});

test('when the user withdraws access to sites, the panel says how to give it back', async () => {
  await extension.setSiteAccess(false);
  await page.goto(url('draws.html?count=1'));
  await expect.poll(() => panel.text()).toContain('about:addons');
  await extension.setSiteAccess(true);
  await page.goto(url('draws.html?count=2'));
  await expect.poll(async () => (await latestDocument())!.contexts[0]?.totals.draws).toBe(2);
});

test('closing DevTools takes the hooks and the rules away', async () => {
  expect(await isWrapped(page)).toBe(true);
  await panel.close();
  await expect.poll(() => isWrapped(page)).toBe(false);
  await expect
    .poll(() => extension.inBackground('browser.declarativeNetRequest.getSessionRules()'))
    .toEqual([]);
  await page.reload();
  expect(await isWrapped(page)).toBe(false);
});

test('the toolbar button records a tab and saves its report, and a panel lists the recent captures', async () => {
  await page.goto(url('loop.html'));
  await extension.clickToolbarButton();
  await expect.poll(async () => (await extension.storedCapture()).contexts.length).toBe(1);
  const { contexts } = await reportSavedBy(() => extension.clickToolbarButton());
  expect(contexts.map(({ document, inspections }) => [document.url, inspections.length])).toEqual([
    [url('loop.html'), 1],
  ]);
  await expect.poll(() => isWrapped(page)).toBe(false);

  panel = await extension.inspect(page);
  await panel.press('Open a capture');
  await expect
    .poll(() => panel.textsOf('dialog'))
    .toEqual([expect.stringMatching(/loop\.html[^]*Late material/)]);
});
