import { pathToFileURL } from 'node:url';
import type { ElementHandle, Frame } from 'puppeteer-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startInspection } from '../src/cli/inspect.ts';
import { startRecording } from '../src/cli/recording.ts';
import { saveCapture } from '../src/cli/save-capture.ts';
import { type FolderServer, serveFolder } from '../src/cli/serve.ts';
import type { Comparison } from '../src/report/compare/types.ts';
import { hitchscope, useScratch } from './support/cli.ts';
import { DEMO_FOLDER, waitForFrames } from './support/demo-scenes.ts';
import { type ExtensionBrowser, launchWithExtension, textsOf } from './support/panel.ts';
import { pressIn } from './support/press.ts';

const scratch = useScratch();
const SPRITES = 'sprites/index.html?count=100&token=SECRET&mode=';
let extension: ExtensionBrowser;
let server: FolderServer;

async function record(name: string, path: string, frameCount: number, isInspected = false) {
  const page = await extension.browser.newPage();
  await page.setViewport({ width: 400, height: 300 });
  const recording = await startRecording(page);
  await page.goto(`${server.origin}/${path}`);
  await waitForFrames(page, frameCount);
  if (isInspected) await (await startInspection(recording))();
  await saveCapture(scratch(name), await recording.finish(), { hasUrlDetails: true });
  await page.close();
}

async function compare(before: string, after: string): Promise<Comparison> {
  return JSON.parse(
    (await hitchscope(['compare', scratch(before), scratch(after), '--format', 'json'])).stdout,
  );
}

beforeAll(async () => {
  [extension, server] = await Promise.all([launchWithExtension(), serveFolder(DEMO_FOLDER)]);
  await record('first', `${SPRITES}unoptimised`, 100, true);
  await record('second', `${SPRITES}unoptimised`, 100);
  await record('atlased', `${SPRITES}atlased`, 100, true);
});
afterAll(async () => {
  await extension.browser.close();
  server.close();
});

test('two runs of one page are within the noise, and a finding that went unchecked is not fixed', async () => {
  const { pacing, shaders, draws, programs, findings, mismatches } = await compare('first', 'second');
  expect(pacing.find(({ id }) => id === 'scriptMs')).toMatchObject({ change: 'noise' });
  // Only a machine that became three times slower between the runs may show.
  for (const { change, before, after, id } of pacing)
    if (id !== 'scriptMs' && Math.max(before!, after!) <= 3 * Math.min(before!, after!))
      expect(change).toBe('noise');
  expect([...shaders, ...draws].filter(({ change }) => change !== 'same')).toMatchObject([
    { id: 'achievableDraws', after: null },
  ]);
  expect([programs, mismatches.filter(({ id }) => id !== 'length')]).toEqual([
    { added: [], removed: [] },
    [],
  ]);
  expect(findings.find(({ id }) => id === 'unbatched-draws')).toMatchObject({ status: 'unchecked' });
});

test('a real fix shows in the draws, the programs and the findings', async () => {
  const { draws, programs, findings, summary } = await compare('first', 'atlased');
  expect(draws[0]).toMatchObject({ id: 'usualDraws', before: 100, after: 1, change: 'better' });
  expect(programs).toMatchObject({ added: [{ name: 'InstancedSprites' }], removed: [{ name: 'Sprite' }] });
  expect(findings.find(({ id }) => id === 'unbatched-draws')).toMatchObject({ status: 'fixed' });
  expect(summary).toMatch(/^Better: /);
});

const drawsRow = (frame: Frame) => textsOf(frame, '[data-figure="usualDraws"] .figure');

test('the HTML file shows the comparison and fetches nothing, and no format holds a secret', async () => {
  const files = [scratch('first'), scratch('atlased')];
  const outputs = await Promise.all(
    ['text', 'json', 'md', 'html'].map((format) => hitchscope(['compare', ...files, '--format', format])),
  );
  for (const { stdout } of outputs) expect(stdout).toMatch(/^(?![^]*SECRET)[^]*InstancedSprites/);
  const page = await extension.browser.newPage();
  const requests: string[] = [];
  page.on('request', (request) => void (request.url().startsWith('data:') || requests.push(request.url())));
  await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: 'dark' }]);
  const { href } = pathToFileURL(scratch('comparison.html', outputs[3]!.stdout));
  await page.goto(href);
  expect(await drawsRow(page.mainFrame())).toEqual(['100', '1', '−99']);
  expect(await page.$eval('main', (main) => getComputedStyle(main).backgroundColor)).toBe('rgb(40, 40, 40)');
  expect(requests).toEqual([href]);
  await page.close();
});

test('the panel compares the live capture with a file, swaps them, and updates only when asked', async () => {
  const { page, panel } = await extension.inspect();
  await page.goto(`${server.origin}/${SPRITES}atlased`);
  await expect.poll(() => panel.$('[data-pane]')).not.toBeNull();
  await pressIn(panel, '[data-tab="compare"]');
  const input = await panel.waitForSelector('.compare input[type="file"]');
  await (input as ElementHandle<HTMLInputElement>).uploadFile(scratch('first'));
  await expect.poll(() => drawsRow(panel)).toEqual(['100', '1', '−99']);
  await pressIn(panel, '[title="Swap before and after"]');
  await expect.poll(() => drawsRow(panel)).toEqual(['1', '100', '+99']);

  await page.goto(`${server.origin}/${SPRITES}unoptimised`);
  await waitForFrames(page, 40);
  await expect
    .poll(() => textsOf(panel, '.compare-bar [role="status"]'))
    .toEqual(['More has been recorded since']);
  await pressIn(panel, '[data-tab="overview"]');
  await panel.waitForSelector('[data-pane]');
  await pressIn(panel, '[data-tab="compare"]');
  await expect.poll(() => drawsRow(panel)).toEqual(['1', '100', '+99']);
  const update = () => pressIn(panel, '[title^="Compare again"]').then(() => drawsRow(panel));
  await expect.poll(update).toEqual(['100', '100', '']);
});
