import { afterAll, beforeAll, expect, test } from 'vitest';
import { type FolderServer, serveFolder } from '../src/cli/serve.ts';
import { type ExtensionBrowser, type Inspected, launchWithExtension, textsOf } from './support/panel.ts';

let extension: ExtensionBrowser;
let server: FolderServer;
let inspected: Inspected;

beforeAll(async () => {
  [extension, server] = await Promise.all([launchWithExtension(), serveFolder('.')]);
  // It is running before the panel opens.
  const page = await extension.browser.newPage();
  await page.goto(`${server.origin}/test/pages/device/index.html`);
  await page.evaluate('playGreedy().then(() => setInterval(() => gl.drawArrays(4, 0, 3), 100))');
  inspected = await extension.inspect(page);
}, 60_000);
afterAll(async () => {
  await extension.browser.close();
  server.close();
});

const shown = (selector: string, timeout = 15_000) =>
  expect.poll(() => textsOf(inspected.panel, selector), { timeout });

async function click(selector: string): Promise<void> {
  const element = await inspected.panel.waitForSelector(selector);
  await element!.evaluate((each) => (each as HTMLElement).click());
}

test('a context from before the panel opened has its limits, and says what needs a reload', async () => {
  await click('[data-tab="device"]');
  await shown('[data-signal="renderer"] td').toEqual([
    expect.stringContaining('Reload to see it'),
    'not seen',
  ]);
  await click('[data-tab="limits"]');
  const size = await inspected.page.evaluate('gl.getParameter(gl.MAX_TEXTURE_SIZE)');
  await shown('[data-signal="MAX_TEXTURE_SIZE"] .value').toEqual([String(size)]);
  expect(await inspected.page.evaluate('gl.getError()')).toBe(0);
});

test('it shows the signals with their first reads, the context, and the gaps against a profile', async () => {
  const { page, panel } = inspected;
  await page.reload();
  await page.evaluate('readSignals(), playGreedy()');
  await click('[data-tab="signals"]');
  await shown('[data-signal="cores"] :is(.value, .read)').toEqual([
    String(await page.evaluate('navigator.hardwareConcurrency')),
    'stage.js:2',
  ]);
  await shown('[data-signal="memoryGb"] .read').toEqual(['no']);
  await click('[data-tab="limits"]');
  await shown('[data-signal="MAX_TEXTURE_MAX_ANISOTROPY_EXT"] td').toContainEqual(
    expect.stringMatching(/^unavailable.*has not enabled/),
  );
  await shown('[data-table="attributes"] tr').toContain('stenciltrue');
  await click('[data-tab="extensions"]');
  await shown('[data-extensions="enabled"] li').toEqual([
    'EXT_frag_depth',
    'OES_texture_float',
    'OES_texture_float_linear',
    'WEBGL_draw_buffers',
  ]);

  await click('[data-tab="profile"]');
  await (await panel.waitForSelector('[aria-label="Device profile"]'))!.select('mali-400');
  await shown('.ruling h3').toEqual(['Starting tier: low', 'Back end: Canvas 2D']);
  await shown('[data-gap="highp"] .link').toEqual(['Unguarded #4']);
  await click('[data-gap="MAX_TEXTURE_SIZE"] .link');
  await shown('.texture-details h3').toEqual(['<b>panorama</b>']);
});

const canvasWidth = () =>
  expect.poll(() => inspected.page.$eval('canvas', ({ width }) => width), { timeout: 30_000 });

test('Calibrate measures the page at smaller sizes, fits the model, and puts the page back', async () => {
  await inspected.page.goto(`${server.origin}/dist/demo/fill-rate/index.html?ms=5`);
  await inspected.page.waitForFunction('window.sceneFrame > 40');
  for (const selector of ['[data-tab="simulator"]', '[data-tab="page"]', '[data-task="calibrating"]'])
    await click(selector);
  await shown('.calibration-fit', 60_000).toEqual([expect.stringContaining('now uses this')]);
  // 480 × 300, then three quarters and half of each side.
  expect((await textsOf(inspected.panel, '.calibration td:nth-child(3)')).slice(0, 5)).toEqual([
    '0.144',
    '0.144',
    '0.144',
    '0.081',
    '0.036',
  ]);
  await shown('[data-note="same-size"]').toHaveLength(1);
  await canvasWidth().toBe(480);
  // Those resizes were not the app's own controller.
  await click('[data-tab="scores"]');
  await shown('.sim-pane').toEqual([expect.not.stringContaining('own controller')]);
}, 90_000);

test('Drive the page applies the policy’s steps, and Stop or a reload puts the page back', async () => {
  const { page, panel } = inspected;
  await click('.sim-lane[data-policy="slow-streak"]');
  await click('[data-tab="policy"]');
  // Every frame is slower than this.
  await panel.$eval('input[name="targetMs"]', (input) =>
    Object.assign(input, { value: '1' }).dispatchEvent(new Event('input')),
  );
  await click('[data-tab="page"]');
  for (const stop of [() => click('.page-notice button'), () => page.reload()]) {
    await click('[data-task="driving"]');
    await canvasWidth().toBe(240);
    await shown('.driven-decisions [data-kind="change"] b').toEqual(['medium → low:', 'high → medium:']);
    await stop();
    await shown('[data-task="driving"]').toEqual(['Drive the page']);
    await canvasWidth().toBe(480);
  }
  await shown('.page-notice p').toEqual(['Stopped. The page was reloaded or left.']);
}, 90_000);
