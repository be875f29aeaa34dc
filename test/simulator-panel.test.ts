import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { ElementHandle, Frame, Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type FolderServer, serveFolder } from '../src/cli/serve.ts';
import { type ExtensionBrowser, launchWithExtension, textsOf } from './support/panel.ts';

const folder = mkdtempSync(join(tmpdir(), 'hitchscope-simulator-'));
let extension: ExtensionBrowser;
let server: FolderServer;
let page: Page;
let panel: Frame;

const shown = (selector: string) => expect.poll(() => textsOf(panel, selector));
const scores = (label: string) => shown(`[data-score="${label}"] td`);

async function click(selector: string): Promise<void> {
  await (await panel.waitForSelector(selector))!.evaluate((element) => (element as HTMLElement).click());
}

const enter = (name: string, text: string) =>
  panel.$eval(
    `input[name="${name}"]`,
    (input, value) => Object.assign(input, { value }).dispatchEvent(new Event('input')),
    text,
  );

const key = (selector: string, name: string) =>
  panel.$eval(
    selector,
    (element, value) => element.dispatchEvent(new KeyboardEvent('keydown', { key: value, bubbles: true })),
    name,
  );

/** The panel's file input, given a file as a picker would give it. */
async function open(name: string, content: string | Buffer): Promise<void> {
  writeFileSync(join(folder, name), content);
  const input = (await panel.$('.simulator input[type="file"]')) as ElementHandle<HTMLInputElement>;
  await input.uploadFile(join(folder, name));
}

beforeAll(async () => {
  [extension, server] = await Promise.all([launchWithExtension(), serveFolder('test/pages')]);
  ({ page, panel } = await extension.inspect());
  await page.goto(`${server.origin}/simulator/index.html`);
  await page.evaluate('play(40)');
  await click('[data-tab="simulator"]');
});
afterAll(async () => {
  await extension.browser.close();
  server.close();
  rmSync(folder, { recursive: true });
});

test('follows the live page, and plots its own controller beside the four policies', async () => {
  await shown('.sim-lane-name').toEqual(['percentile', 'slow-streak', 'drei', 'babylon']);
  await page.evaluate('hunt([0.5, 1, 0.5, 1, 0.75])');
  await shown('.sim-app').toEqual([expect.stringMatching(/5 changes and 4 reversals\. It hunts\.inferred/)]);
  await shown('.sim-lane-name').toContain('app (inferred)');
  await click('[data-tab="overview"]');
  await shown('[data-finding="scale-hunting"] h3').toEqual([expect.stringContaining('4 reversals')]);
  await click('[data-tab="simulator"]');
});

test('replays a picked file, and follows each edit of a parameter', async () => {
  await open('times.json', `\uFEFF${JSON.stringify(Array(500).fill(25))}\r\n`);
  await scores('At high').toEqual(['4.0 s', '0.3 s', '12.5 s', '2.0 s']);
  await click('[data-tab="reasons"]');
  await shown('.sim-decision').toContainEqual(
    expect.stringMatching(/^3\.0 s held at high: .* more than 4 s/),
  );

  await click('[data-tab="policy"]');
  await enter('cooldownMs', '6000');
  await key('.chart-surface', 'n');
  await key('.chart-surface', 'n');
  await shown('.read-out').toEqual(['6.0 s, high → medium: p90 of frame time is 25.0 ms, over 22.5 ms.']);
  await enter('upRatio', '3');
  await shown('.sim-problem').toEqual(['upRatio must not be above downRatio']);
  await click('.sim-pane .tool-button');

  await click('[data-tab="table"]');
  await shown('.sim-values tbody tr:last-child > *').toEqual([
    '12.5 s',
    '25 ms',
    '25 ms',
    'low',
    'low',
    'high',
    'low',
  ]);

  await open('bad.json', '[16, "<b>"]');
  await shown('.sim-notice p').toEqual([expect.stringContaining('bad.json can’t be read: item 2 is "<b>"')]);
  await open('saved.hitchscope', readFileSync('test/fixtures/planted-swiftshader.hitchscope'));
  await shown('[name="source"] option:checked').toEqual(['saved.hitchscope']);
});

test('models a synthetic trace by the tier settings, tunes a policy, and exports it', async () => {
  await panel.select('[name="source"]', 'thermal');
  await click('[data-tab="scores"]');
  await shown('[data-warning="never-steps-up"] b').toEqual(['percentile:']);
  const overBudgetSeconds = async () =>
    (await textsOf(panel, '[data-score="Over budget"] td')).map(parseFloat);
  await expect.poll(async () => (await overBudgetSeconds())[0]).toBeLessThan(2);
  expect(await panel.$eval('path[data-series="modelled"]', (path) => path.getAttribute('d'))).toMatch(/^M/);

  await click('[data-tab="tiers"]');
  await enter('low-pixelRatioCap', '2');
  await click('[data-tab="scores"]');
  await expect.poll(async () => (await overBudgetSeconds())[0]).toBeGreaterThan(30);
  await click('[data-tab="tiers"]');
  await click('.sim-pane .tool-button');
  await click('[data-tab="scores"]');

  await key('[data-policy="percentile"]', 'ArrowUp');
  await shown('[aria-checked="true"] .sim-lane-name').toEqual(['babylon']);
  await click('button[title^="Search for"]');
  await shown('.sim-notice p').toEqual([expect.stringMatching(/^Tuned babylon: .*stopsAtTarget=false/)]);
  expect((await overBudgetSeconds())[3]).toBeLessThan(2);

  const session = await extension.browser.target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: folder });
  await click('button[title^="Save babylon"]');
  await expect.poll(() => readdirSync(folder)).toContain('quality-policy.ts');
  expect(readFileSync(join(folder, 'quality-policy.ts'), 'utf8')).toContain('"stopsAtTarget": false');
});
