import { mkdtemp, readdir, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { readCapture } from '../src/cli/files.ts';
import { forceOverride, isWrapped, useExtension } from './support/extension.ts';

const fixture = useExtension();

test('the toolbar button records across a reload and a stopped background, and then saves the report', async () => {
  const { browser, extensionId } = fixture.extension;
  const downloadPath = await mkdtemp(join(tmpdir(), 'hitchscope-'));
  onTestFinished(() => rm(downloadPath, { recursive: true }));
  const session = await browser.target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath });
  const page = await browser.newPage();
  await page.goto(fixture.url('raw/loop.html?token=secret'));
  const tabId = await fixture.tabIdOf(page);
  const click = async () => (await browser.extensions()).get(extensionId)!.triggerAction(page);
  const badge = () => fixture.observer.evaluate(`chrome.action.getBadgeText({ tabId: ${tabId} })`);

  await click();
  await expect.poll(fixture.storedDraws).toHaveLength(1);
  await fixture.stopBackground();
  await page.reload();
  // Past the grace that a tab with no panel is given.
  await page.evaluate(() => sleep(6000));
  expect([await badge(), await isWrapped(page)]).toEqual(['REC', true]);

  await click();
  await expect.poll(() => readdir(downloadPath)).toEqual([expect.stringMatching(/\.html$/)]);
  const capture = await readCapture(join(downloadPath, (await readdir(downloadPath))[0]!));
  expect(capture.documents.map(({ url }) => url.endsWith('/loop.html'))).toEqual([true, true]);
  expect(capture.contexts[1]!.inspections).toHaveLength(1);
  expect(capture.cover?.screenshotUrl).toBeDefined();
  await expect.poll(() => isWrapped(page)).toBe(false);
  expect(await badge()).toBe('');
  expect((await fixture.recentCapture('loop.html')).contexts).toHaveLength(2);
});

test('a forced tier ends with DevTools, though the button still holds the tab', async () => {
  const { browser, extensionId } = fixture.extension;
  const { page, panel, devtools } = await fixture.extension.inspect();
  await page.goto(fixture.url('raw/loop.html'));
  const tabId = await fixture.tabIdOf(page);
  await (await browser.extensions()).get(extensionId)!.triggerAction(page);
  await expect
    .poll(() => fixture.observer.evaluate(`chrome.action.getBadgeText({ tabId: ${tabId} })`))
    .toBe('REC');
  await forceOverride(panel, { live: { pixelRatioCap: 0.5 } }, false);
  expect(await page.evaluate('devicePixelRatio')).toBe(0.5);
  await devtools.close();
  await expect.poll(() => page.evaluate('devicePixelRatio')).toBe(1);
  expect(await isWrapped(page)).toBe(true);
});

test('while recording, hitches and compiles are on tracks of the Performance panel, unseen by the page', async () => {
  const { page } = await fixture.extension.inspect();
  await page.goto(fixture.url('raw/loop.html'));
  await page.waitForFunction('drawCount > 70');
  await page.tracing.start({ categories: ['devtools.timeline'] });
  await page.evaluate(() =>
    playFrames(
      60,
      (frame) => frame === 1 && (makeScene().draw(), block(1000), console.timeStamp('blocked'), block(1000)),
    ),
  );
  await page.evaluate(() => sleep(1500));
  const { traceEvents } = JSON.parse(new TextDecoder().decode(await page.tracing.stop()));
  const entries = traceEvents
    .map(({ args }: any) => args?.data)
    .filter((data: any) => data?.trackGroup === 'Hitchscope');
  const mark = traceEvents.find(
    ({ name, args }: any) => name === 'TimeStamp' && args.data.message === 'blocked',
  );
  const hitch = entries.find(
    ({ track, start, end }: any) => track === 'Hitches' && start < mark.ts && mark.ts < end,
  );
  expect(hitch.message).toMatch(/^Frame \d+ took/);
  expect(entries).toContainEqual(expect.objectContaining({ track: 'Compiles', message: 'Link plain' }));
  expect(await page.evaluate('performance.getEntriesByType("measure").length')).toBe(0);
});
