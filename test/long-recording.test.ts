import type { CDPSession, JSHandle, Page } from 'puppeteer-core';
import { build, type Rolldown } from 'vite';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { LongStream } from '../bench/support/long-stream.ts';
import { showTab, waitForTotal } from '../bench/support/real-panel.ts';
import { DEFAULT_THRESHOLDS } from '../src/analysis/thresholds.ts';
import { JudgedCapture } from '../src/background/judged-capture.ts';
import { serveFolder } from '../src/cli/serve.ts';
import { type ExtensionBrowser, launchWithExtension, textsOf } from './support/panel.ts';
import type { StoreDriver } from './support/store-driver.ts';

const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);

test('records that come while earlier ones are being read are judged after them', async () => {
  const stream = new LongStream();
  const earlier = Array.from(stream.batches(1), (batch) => JSON.stringify(batch));
  let release = () => {};
  async function* pages() {
    yield earlier.slice(0, 60);
    await new Promise<void>((resolve) => (release = resolve));
    yield earlier.slice(60);
  }
  const judged = new JudgedCapture(DEFAULT_THRESHOLDS, pages());
  await expect.poll(() => judged.hitchCount).toBe(2);
  expect([...stream.batches(1)].flatMap((batch) => judged.add(batch))).toEqual([]);
  release();
  await judged.caughtUp;
  const told = judged.add(stream.next());
  expect(told.map(({ frameIndex }) => frameIndex + 1)).toEqual(stream.sent.hitchFrameNumbers);
  expect(judged.capture.documents[0]!.missingBatches).toBe(0);
});

describe('in the browser', () => {
  let extension: ExtensionBrowser;
  let page: Page;
  /** A quota lasts as long as the session that set it. */
  let session: CDPSession;

  async function setQuota(quotaSize?: number) {
    const origin = `chrome-extension://${extension.extensionId}`;
    await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize });
  }

  async function startDriver(maxWaitingBytes?: number) {
    const driver = (await page.evaluateHandle(
      `new StoreDriver(${maxWaitingBytes})`,
    )) as JSHandle<StoreDriver>;
    onTestFinished(async () => expect(await driver.evaluate((it) => it.clear())).toEqual([]));
    return driver;
  }

  beforeAll(async () => {
    const lib = { entry: 'test/support/store-driver.ts', formats: ['iife' as const], name: 'driver' };
    const bundling = build({ configFile: false, logLevel: 'silent', build: { lib, write: false } });
    extension = await launchWithExtension();
    page = await extension.browser.newPage();
    await page.goto(`chrome-extension://${extension.extensionId}/manifest.json`);
    session = await page.createCDPSession();
    await page.evaluate(((await bundling) as Rolldown.RolldownOutput[])[0]!.output[0].code);
  });
  afterAll(() => extension.browser.close());

  // These two come first, since the browser remembers for a while that there was room.
  test('a full store that the background does not outlive keeps its records, and marks the rest', async () => {
    await setQuota(400_000);
    const driver = await startDriver();
    await driver.evaluate((it) => it.play(2));
    expect(await driver.evaluate((it) => it.faults)).toEqual([expect.stringContaining('storage is full')]);
    expect(await driver.evaluate((it) => it.hitches.length)).toBe(6);
    expect(await driver.evaluate((it) => it.saved())).toMatchObject({ sequences: upTo(240), notes: [] });

    await driver.evaluate((it) => it.restart());
    const { sequences, notes } = await driver.evaluate((it) => it.saved());
    expect(sequences.length).toBeGreaterThan(0);
    expect(sequences.length).toBeLessThan(240);
    expect([sequences, notes]).toEqual([upTo(sequences.length), ['cutOff']]);
    await driver.evaluate((it) => it.play(2));
    expect(await driver.evaluate((it) => it.saved())).toMatchObject({
      missingBatches: 240 - sequences.length,
    });
    // By now the log is as long as the panel's list was, but has other records.
    expect(await driver.evaluate((it) => it.live.resumeIndex(240))).toBe(0);
  });

  test('past what memory may hold there is a marked gap, and the rest is stored once there is room', async () => {
    await setQuota(1);
    const driver = await startDriver(500_000);
    await driver.evaluate((it) => it.play(6));
    expect(await driver.evaluate((it) => it.hitches.length)).toBe(18);
    const saved = await driver.evaluate((it) => it.saved());
    expect(saved.missingBatches).toBeGreaterThan(0);
    expect(saved.sequences.length + saved.missingBatches!).toBe(720);

    // A panel that joins now gets the gap too, and the background's indexes must be that panel's.
    await driver.evaluate((it) => it.live.resumeIndex(0).then(() => it.live.caughtUp));
    expect(await driver.evaluate((it) => it.live.capture.documents[0]!.frames.length)).toBe(saved.frames);

    await setQuota();
    await driver.evaluate((it) => it.play(0.25).then(() => it.restart()));
    expect(await driver.evaluate((it) => it.saved())).toMatchObject({
      sequences: [...saved.sequences, ...upTo(30).map((index) => 720 + index)],
      notes: [],
    });
  });

  test('chunks give back every record from any index, and a restart takes none twice', async () => {
    await setQuota();
    const driver = await startDriver();
    await driver.evaluate((it) => it.play(3).then(() => it.restart()));
    for (const index of [0, 359])
      expect(await driver.evaluate((it, at) => it.add(it.batches[at]!), index)).toBe(false);
    expect(await driver.evaluate((it) => it.live.resumeIndex(360))).toBe(360);
    await driver.evaluate((it) => it.play(1));
    for (const from of [0, 200, 479, 480])
      expect((await driver.evaluate((it, at) => it.saved(at), from)).sequences).toEqual(
        upTo(480).slice(from),
      );
    expect(await driver.evaluate((it) => it.hitches.map(({ frameIndex }) => frameIndex + 1))).toEqual(
      await driver.evaluate((it) => it.stream.sent.hitchFrameNumbers),
    );
  });

  test('30,000 calls a frame are all counted, and the log says how many it left out', async () => {
    const server = await serveFolder('test/pages');
    onTestFinished(() => server.close());
    const { page, panel } = await extension.inspect();
    await page.goto(`${server.origin}/long/?hitchEvery=5`);
    await page.waitForFunction('window.tally?.frames >= 8', { polling: 50 });
    const tally = (await page.evaluate('(window.isStopped = true), tally')) as Record<string, number>;
    await showTab(panel, 'statistics');
    for (const counter of ['draws', 'textureBinds']) await waitForTotal(panel, counter, tally[counter]!);
    await showTab(panel, 'log');
    await expect
      .poll(async () => (await textsOf(panel, '.log-status b')).join())
      .toMatch(/^[\d,]+ more calls/);
    await showTab(panel, 'textures');
    await expect.poll(async () => (await textsOf(panel, 'main')).join()).toMatch(/8,?192 × 8,?192/);
  });
});
