import assert from 'node:assert/strict';
import { fileURLToPath } from 'node:url';
import type { Browser, Page } from 'puppeteer-core';
import { launchBrowser, type LaunchOptions } from '../../src/cli/launch.ts';
import { serveFolder } from '../../src/cli/serve.ts';

/** Isolation makes `performance.now()` step by 5 µs instead of 100. */
export const ISOLATION_HEADERS = {
  'Cross-Origin-Opener-Policy': 'same-origin',
  'Cross-Origin-Embedder-Policy': 'require-corp',
};

export function projectPath(relativePath: string): string {
  return fileURLToPath(new URL(`../../${relativePath}`, import.meta.url));
}

export async function withBrowser<Result>(
  options: LaunchOptions,
  use: (browser: Browser) => Promise<Result>,
): Promise<Result> {
  const browser = await launchBrowser(options);
  try {
    return await use(browser);
  } finally {
    await browser.close();
  }
}

/** Serves the whole project, since the pages load their peers from node_modules. */
export async function withServer<Result>(
  headers: Record<string, string>,
  use: (origin: string) => Promise<Result>,
): Promise<Result> {
  const server = await serveFolder(projectPath(''), headers);
  try {
    return await use(server.origin);
  } finally {
    server.close();
  }
}

/** A tab behind another gets no frames, so each page has a window. */
export async function openWindow(browser: Browser): Promise<Page> {
  const page = await browser.newPage({ type: 'window' });
  page.on('pageerror', (error) => console.error(`${page.url()}: ${String(error)}`));
  return page;
}

/** Pages in one process would share a main thread, a heap and compiled code. */
export async function assertSeparateProcesses(pages: readonly Page[]): Promise<void> {
  const isolateIds = new Set<string>();
  for (const page of pages) {
    const session = await page.createCDPSession();
    isolateIds.add((await session.send('Runtime.getIsolateId')).id);
    await session.detach();
  }
  assert.equal(isolateIds.size, pages.length, 'Two contenders share a process.');
}
