import type { Frame, Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type FolderServer, serveFolder } from '../src/cli/serve.ts';
import { waitForFrames } from './support/demo-scenes.ts';
import { type ExtensionBrowser, launchWithExtension, textsOf } from './support/panel.ts';

let extension: ExtensionBrowser;
let server: FolderServer;
let page: Page;
let panel: Frame;

beforeAll(async () => {
  [extension, server] = await Promise.all([launchWithExtension(), serveFolder('.')]);
  ({ page, panel } = await extension.inspect());
});
afterAll(async () => {
  await extension.browser.close();
  server.close();
});

const shown = (selector: string) => expect.poll(() => textsOf(panel, selector));

async function press(selector: string, text = ''): Promise<void> {
  const click = (elements: Element[], wanted: string) => {
    const element = elements.find(({ textContent }) => textContent?.includes(wanted));
    (element as HTMLElement | undefined)?.click();
    return Boolean(element);
  };
  await expect.poll(() => panel.$$eval(selector, click, text)).toBe(true);
}

const pressKey = (key: string) =>
  panel.$eval(
    '.step-list .scroller',
    (list, name) => list.dispatchEvent(new KeyboardEvent('keydown', { key: name, bubbles: true })),
    key,
  );

test('Inspect leads to the headline, and the finding leads back to its draw', async () => {
  await page.goto(`${server.origin}/dist/demo/crates/index.html`);
  await waitForFrames(page, 3);
  await press('[data-tab="draws"]');
  await press('.empty-state button', 'Inspect a frame');
  await shown('.draws-headline').toEqual([
    '503 draws could be 4: instance these 500 draws of crate (MeshLambertMaterial)',
  ]);
  await press('.draws-card button', 'Show me');
  await page.waitForSelector('hitchscope-highlight');
  await page.evaluate('void (window.requestAnimationFrame = () => 0)');
  await shown('.draws-card code').toContain('InstancedMesh');

  await press('[data-tab="reasons"]');
  await press('[data-reason="program"] .link');
  await expect.poll(async () => (await textsOf(panel, '.step-row')).length).toBe(3);

  await press('[data-tab="overview"]');
  await press('[data-finding="unbatched-draws"] [title="Show this draw in Draws"]');
  await shown('.details-title h3').toEqual(['Draw 4']);
  await pressKey('ArrowDown');
  await shown('.split-details dd .code').toContainEqual(expect.stringContaining('modelViewMatrix'));
  expect((await textsOf(panel, '.step-row')).length).toBeLessThan(100);
  await pressKey('ArrowLeft');
  await shown('.details-title h3').toEqual(['Run of 500 draws']);

  await press('.split-details [title="Show this texture in Textures"]');
  await shown('[aria-label="Views"] [aria-selected="true"]').toEqual(['Textures']);
});

test('a Canvas 2D context has totals, and nothing to inspect', async () => {
  await page.goto(`${server.origin}/dist/demo/sprites/index.html?mode=canvas2d`);
  await press('[data-tab="draws"]');
  await shown('.empty-state h2').toEqual(['This canvas draws with Canvas 2D']);
  await shown('.empty-state p').toContainEqual(expect.stringMatching(/about (9\d|10\d) images/));
});
