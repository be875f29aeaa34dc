import type { Page } from 'puppeteer-core';
import type { SourceLoader } from '../../capture/stack-mapper.ts';
import { withoutFragment } from '../page-sources.ts';
import { inBrowserWindow } from './bidi.ts';

const FETCH_TEXT = `async (url) => {
  const response = await fetch(url, { credentials: 'include', redirect: 'error' });
  return response.ok ? response.text() : undefined;
}`;

/** Loads scripts and source maps through the browser, with the page's cookies, as DevTools would. */
export function firefoxPageSources(page: Page): SourceLoader {
  const scriptUrls = new Set<string>();
  page.on('response', (response) => {
    // Under BiDi, a request has no `resourceType`.
    if (/(java|ecma)script/i.test(response.headers()['content-type'] ?? ''))
      scriptUrls.add(withoutFragment(response.url()));
  });

  async function load(url: string): Promise<string | undefined> {
    // The browser's window could read any file.
    if (!/^https?:/.test(url)) return undefined;
    return (await inBrowserWindow(page.browser(), FETCH_TEXT, url)) as string | undefined;
  }

  return {
    loadScript: async (url) => (scriptUrls.has(withoutFragment(url)) ? load(url) : undefined),
    loadMap: load,
  };
}
