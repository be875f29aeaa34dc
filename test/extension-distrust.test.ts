import type { Frame, Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import { BATCH_EVENT, COMMAND_EVENT, INSPECTOR_EVENT } from '../src/content/page-events.ts';
import { isWrapped, useExtension } from './support/extension.ts';
import { textsOf } from './support/panel.ts';

const fixture = useExtension();
const { storedCapture, storedDraws, storedLines } = fixture;

function forge(target: Page | Frame, details: unknown[]) {
  return target.evaluate(
    (type, sent) => sent.forEach((detail) => performance.dispatchEvent(new CustomEvent(type, { detail }))),
    BATCH_EVENT,
    details,
  );
}

function firstBatch(documentId: string, realm: string, url: string) {
  const document = { url, realm, timeOriginMs: Date.now(), isAttachedLate: false, userAgent: '' };
  return JSON.stringify({
    type: 'batch',
    documentId,
    sequence: 0,
    document,
    frames: [],
    work: [],
    events: [],
  });
}

/** The loop page, with a frame of another site in it. */
async function recordWithStranger() {
  const inspected = await fixture.extension.inspect();
  const { page } = inspected;
  await page.goto(fixture.url('raw/loop.html'));
  const strangerUrl = fixture.url('raw/draws.html?count=2').replace('127.0.0.1', 'localhost');
  await page.evaluate(
    (src) => document.body.append(Object.assign(document.createElement('iframe'), { src })),
    strangerUrl,
  );
  const stranger = await page.waitForFrame(strangerUrl);
  await expect.poll(async () => (await storedDraws())[1]).toBe(2);
  return { ...inspected, stranger };
}

async function expectExactCount(page: Page) {
  const drawCount = await page.evaluate('window.isStopped = true, drawCount');
  await expect.poll(storedDraws).toEqual([drawCount, 2]);
}

test('forged batches are refused, and a frame can’t pose as the page or as another site', async () => {
  const { page, panel, stranger } = await recordWithStranger();
  await forge(stranger, [
    42,
    'not JSON',
    '{"type":"cover","title":"Forged"}',
    '['.repeat(100_000),
    firstBatch('as-page', 'page', stranger.url()),
    firstBatch('as-site', 'frame', page.url()),
    firstBatch('as-itself', 'frame', stranger.url()),
  ]);
  const forgedIds = async () =>
    (await storedCapture()).documents.map(({ id }) => id).filter((id) => id.startsWith('as-'));
  await expect.poll(forgedIds).toEqual(['as-itself']);
  expect((await storedCapture()).cover).toBeUndefined();
  expect(await textsOf(panel, '[data-notice="fault"]')).toHaveLength(1);
  await expectExactCount(page);
});

test('a frame that floods is rationed, and the page’s own recording stays whole', async () => {
  const { page, stranger } = await recordWithStranger();
  await forge(stranger, [firstBatch('flood', 'frame', stranger.url()), 'x'.repeat(17_000_000)]);
  await stranger.evaluate((type) => {
    for (let sequence = 1; sequence < 100_000; sequence++) {
      const detail = JSON.stringify({
        type: 'batch',
        documentId: 'flood',
        sequence,
        frames: [],
        work: [],
        events: [],
      });
      performance.dispatchEvent(new CustomEvent(type, { detail }));
    }
  }, BATCH_EVENT);
  await expectExactCount(page);
  const floodCount = (await storedLines()).filter((line) => line.includes('"flood"')).length;
  expect(floodCount).toBeGreaterThan(1000);
  expect(floodCount).toBeLessThanOrEqual(4001);
});

test('a frame never hears another’s batches or its id, and reaches nothing of the extension', async () => {
  const { page, panel, stranger } = await recordWithStranger();
  for (const target of [page, stranger]) {
    await target.evaluate(
      (types) => {
        const heard: unknown[] = ((window as any).heard = []);
        for (const type of types)
          performance.addEventListener(type, (event) => heard.push((event as CustomEvent).detail));
      },
      [BATCH_EVENT, INSPECTOR_EVENT, COMMAND_EVENT],
    );
  }
  const documentId = (await storedCapture()).documents[0]!.id;
  const tabId = await fixture.tabIdOf(page);
  await panel.evaluate(`{
    const port = chrome.runtime.connect({ name: 'panel' });
    port.postMessage({ type: 'arm', tabId: ${tabId}, recordCount: 0 });
    port.postMessage({ type: 'askInspector', request: { type: 'readPictures', documentId: '${documentId}', contextId: 1, textureIds: [] } });
    port.postMessage({ type: 'askInspector', request: { type: 'cancel' } });
  }`);
  const heardBy = (target: Page | Frame) => target.evaluate('heard.join()') as Promise<string>;
  await expect.poll(() => heardBy(stranger)).toContain('cancel');
  expect(await heardBy(page)).toContain('readPictures');
  expect(await heardBy(stranger)).not.toContain(documentId);

  const reach = await page.evaluate(async (id) => {
    const fetched = await fetch(`chrome-extension://${id}/manifest.json`).then(
      () => true,
      () => false,
    );
    return { fetched, hasRuntime: Boolean((window as any).chrome?.runtime) };
  }, fixture.extension.extensionId);
  expect(reach).toEqual({ fetched: false, hasRuntime: false });
});

test('a recorded page can’t arm the tab that it opens', async () => {
  const { page } = await fixture.extension.inspect();
  await page.goto(fixture.url('raw/blank.html'));
  const popupUrl = fixture.url('raw/draws.html?count=3');
  await page.evaluate((address) => void ((window as any).popup = open(address)), popupUrl);
  const popup = (await (
    await fixture.extension.browser.waitForTarget((target) => target.url() === popupUrl)
  ).page())!;
  await popup.waitForFunction('document.readyState === "complete"');
  expect(await isWrapped(popup)).toBe(false);
  await page.evaluate(
    `popup.performance.dispatchEvent(new CustomEvent('${COMMAND_EVENT}', { detail: 'start' }))`,
  );
  await popup.evaluate('makeScene().draw(5), sleep(700)');
  expect(await fixture.observer.evaluate('chrome.declarativeNetRequest.getSessionRules()')).toHaveLength(1);
  expect(await storedDraws()).toEqual([]);
});
