import type { Frame, Page } from 'puppeteer-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { captureOfLines } from '../../src/capture/capture-of-lines.ts';
import { decodeCapture } from '../../src/capture/file.ts';
import { type FolderServer, serveFolder } from '../../src/cli/serve.ts';
import { type ExtensionBrowser, launchWithExtension } from './panel.ts';

/** One browser with the extension for a test file, and a way into the extension's storage. */
export function useExtension() {
  let server: FolderServer;
  /** Never makes a database, since that is the background's job. */
  const readStore = (name: string, store: string, keyPrefix?: number) =>
    fixture.observer.evaluate(
      async (databaseName, storeName, first) => {
        const result = (request: IDBRequest) =>
          new Promise<any>((resolve) => (request.onsuccess = () => resolve(request.result)));
        if (!(await indexedDB.databases()).some((each) => each.name === databaseName)) return [];
        const database = await result(indexedDB.open(databaseName));
        const keys = first ? IDBKeyRange.bound([first, 0], [first, Infinity]) : null;
        const values: any[] = await result(
          database.transaction(storeName).objectStore(storeName).getAll(keys),
        );
        database.close();
        const bytesOf = async (file: Blob) => (new Uint8Array(await file.arrayBuffer()) as any).toBase64();
        return Promise.all(
          values.map(async (value) => (value.file ? { ...value, file: await bytesOf(value.file) } : value)),
        );
      },
      name,
      store,
      keyPrefix,
    );

  const fixture = {
    extension: undefined as unknown as ExtensionBrowser,
    /** A page of the extension's own, from which to read its storage and rules. */
    observer: undefined as unknown as Page,
    async openObserver() {
      fixture.observer = await fixture.extension.browser.newPage();
      await fixture.observer.goto(`chrome-extension://${fixture.extension.extensionId}/manifest.json`);
    },
    /** Resolves once a port to it has been seen to close. */
    async stopBackground() {
      const session = await fixture.observer.createCDPSession();
      await session.send('ServiceWorker.enable');
      await fixture.observer.evaluate(
        `window.isStopped = false, chrome.runtime.connect().onDisconnect.addListener(() => (isStopped = true))`,
      );
      const stop = () =>
        session.send('ServiceWorker.stopAllWorkers').then(() => fixture.observer.evaluate('isStopped'));
      await expect.poll(stop, { interval: 20 }).toBe(true);
      await session.detach();
    },
    url: (path: string) => `${server.origin}/${path}`,
    tabIdOf: (page: Page) =>
      fixture.observer.evaluate(
        `chrome.tabs.query({}).then((tabs) => tabs.find(({ url }) => url === ${JSON.stringify(page.url())}).id)`,
      ) as Promise<number>,
    storedLines: (tabId?: number): Promise<string[]> => readStore('hitchscope', 'records', tabId),
    storedCapture: async (tabId?: number) => captureOfLines(await fixture.storedLines(tabId)),
    storedDraws: async (tabId?: number) =>
      (await fixture.storedCapture(tabId)).contexts.map(({ totals }) => totals.draws),
    /** Oldest first. */
    recentCaptures: () => readStore('recent-captures', 'captures'),
    /** The newest whose address has this in it. */
    async recentCapture(urlPart: string) {
      const find = async () => (await fixture.recentCaptures()).findLast(({ url }) => url.includes(urlPart));
      await expect.poll(find).toBeDefined();
      return decodeCapture(new Blob([Buffer.from((await find()).file, 'base64')]));
    },
  };

  beforeAll(async () => {
    [fixture.extension, server] = await Promise.all([launchWithExtension(), serveFolder('test/pages')]);
    await fixture.openObserver();
  });
  afterEach(async () => {
    const pages = (await fixture.extension.browser.pages()).filter(
      (page) => page !== fixture.observer && !page.url().startsWith('devtools:'),
    );
    await Promise.allSettled(pages.map((page) => page.close()));
    await expect.poll(async () => (await fixture.storedLines()).length).toBe(0);
  });
  afterAll(async () => {
    await fixture.extension.browser.close();
    server.close();
  });
  return fixture;
}

/** Wrappers pass for native functions, but a call that throws shows them in its stack. */
export function isWrapped(page: Page | Frame) {
  return page.evaluate(() => {
    try {
      (WebGL2RenderingContext.prototype.drawArrays as any).call(null);
    } catch (error) {
      return /\bwrapper\b|drawArrays/.test((error as Error).stack!.split('\n').slice(1).join());
    }
  });
}

/** Sends what the Device view would, through a port that lasts as long as the panel. */
export function forceOverride(panel: Frame, override: object, isForNextLoad: boolean) {
  return panel.evaluate(`new Promise((resolve) => {
    const port = chrome.runtime.connect({ name: 'panel' });
    port.onMessage.addListener(({ type }) => type === 'done' && resolve());
    port.postMessage({ type: 'arm', tabId: chrome.devtools.inspectedWindow.tabId, recordCount: 0 });
    port.postMessage(${JSON.stringify({ type: 'setOverride', serial: 1, override, isForNextLoad })});
  })`);
}
