/** The built extension in the real DevTools, and a way to give it hours of batches in minutes. */
import { setTimeout as delay } from 'node:timers/promises';
import type { CDPSession, Frame } from 'puppeteer-core';
import type { Batch } from '../../src/capture/schema.ts';
import { BATCH_EVENT } from '../../src/content/page-events.ts';
import { type ExtensionBrowser, type Inspected, launchWithExtension } from '../../test/support/panel.ts';
import { withServer } from './browser.ts';
import type { LongStream } from './long-stream.ts';

export const VIEW_IDS = ['shaders', 'draws', 'textures', 'device', 'checklist', 'compare', 'simulator'];

const TIMEOUT_MS = 120_000;
const POLL_MS = 50;
/** Under what a bridge holds for a background that has not answered. */
const MINUTES_PER_DELIVERY = 2;
/** Any quicker, and the background would take the page for a flood. */
const MIN_DELIVERY_MS = 1250;

export function withRealPanel<Result>(
  use: (extension: ExtensionBrowser, origin: string) => Promise<Result>,
): Promise<Result> {
  return withServer({}, async (origin) => {
    const extension = await launchWithExtension();
    try {
      return await use(extension, origin);
    } finally {
      await extension.browser.close();
    }
  });
}

/** Puppeteer has no public way to the session of a frame in another process. */
export function sessionOf(panel: Frame): CDPSession {
  return (panel as Frame & { client: CDPSession }).client;
}

/** Of all worlds of a thread, after garbage collection: JavaScript, array buffers and the browser's objects. */
export async function heapMb(session: CDPSession): Promise<number> {
  // The second collects what the first one's finalizers let go.
  await session.send('HeapProfiler.collectGarbage');
  await session.send('HeapProfiler.collectGarbage');
  const { usedSize, backingStorageSize, embedderHeapUsedSize } = await session.send('Runtime.getHeapUsage');
  return (usedSize + backingStorageSize + embedderHeapUsedSize) / 1e6;
}

export async function backgroundHeapMb({ browser, extensionId }: ExtensionBrowser): Promise<number> {
  const target = await browser.waitForTarget(
    (candidate) => String(candidate.type()) === 'service_worker' && candidate.url().includes(extensionId),
  );
  return heapMb((await target.worker())!.client);
}

export async function showTab(panel: Frame, id: string): Promise<void> {
  const tab = await panel.waitForSelector(`[data-tab="${id}"]`);
  await tab!.evaluate((button) => (button as HTMLElement).click());
}

/** Of the first match, without its commas. NaN while there is none. */
export function numberIn(panel: Frame, selector: string): Promise<number> {
  return panel
    .evaluate((wanted) => document.querySelector(wanted)?.textContent.replaceAll(',', '') ?? '', selector)
    .then(parseFloat);
}

export async function waitForNumber(panel: Frame, selector: string, wanted: number): Promise<void> {
  const deadlineMs = performance.now() + TIMEOUT_MS;
  for (let shown; (shown = await numberIn(panel, selector)) !== wanted; await delay(POLL_MS)) {
    if (performance.now() > deadlineMs)
      throw new Error(`The panel shows ${shown} for ${wanted} in ${selector}.`);
  }
}

/** The Statistics pane must be showing. */
export function waitForTotal(panel: Frame, counter: string, wanted: number): Promise<void> {
  return waitForNumber(panel, `tr[data-count="${counter}"] td:last-child`, wanted);
}

export async function waitForSimulator(panel: Frame): Promise<void> {
  await panel.waitForSelector('.simulator[aria-busy="false"] .sim-body', { timeout: TIMEOUT_MS });
}

/** As the page's recorder does. */
export function sendBatches({ page }: Inspected, batches: Iterable<Batch>): Promise<void> {
  return page.evaluate(
    (name, lines) => lines.forEach((detail) => performance.dispatchEvent(new CustomEvent(name, { detail }))),
    BATCH_EVENT,
    Array.from(batches, (batch) => JSON.stringify(batch)),
  );
}

/** Resolves when the panel, which it leaves on its Statistics pane, has counted them all. */
export async function deliver(inspected: Inspected, stream: LongStream, minutes: number): Promise<void> {
  for (let left = minutes; left > 0; left -= MINUTES_PER_DELIVERY) {
    const allowed = delay(MIN_DELIVERY_MS);
    await sendBatches(inspected, stream.batches(Math.min(left, MINUTES_PER_DELIVERY)));
    if (left === minutes) await showTab(inspected.panel, 'statistics');
    await waitForTotal(inspected.panel, 'draws', stream.sent.draws);
    await allowed;
  }
}

/** A page with no WebGL of its own, whose bridge is listening. */
export async function inspectEmptyPage(extension: ExtensionBrowser, origin: string): Promise<Inspected> {
  const inspected = await extension.inspect();
  await inspected.page.goto(`${origin}/bench/pages/empty.html`);
  // Nothing in the page can see the bridge arrive.
  await delay(2000);
  return inspected;
}
