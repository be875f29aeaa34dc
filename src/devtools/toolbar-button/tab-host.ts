import browser from 'webextension-polyfill';
import type { SessionHost } from '../session/session.ts';

/** Runs in each frame as source text. The timeline holds only a page's first 250 requests. */
function listSources(): string[] {
  return [`${location.origin}/`, ...performance.getEntriesByType('resource').map(({ name }) => name)];
}

/** A tab with no DevTools, whose scripts must be fetched again for their source maps. */
export function tabHost(tabId: number): SessionHost {
  const tab = browser.tabs.get(tabId);
  // A stack can name any address. Only a frame's own origin may be asked, or what the page has asked for itself.
  const allowed = browser.scripting
    .executeScript({ target: { tabId, allFrames: true }, func: listSources })
    .then((frames) => new Set(frames.flatMap(({ result }) => (result ?? []) as string[])))
    .catch(() => new Set<string>());

  async function fetchText(url: string): Promise<string | undefined> {
    const { url: pageUrl = '', incognito } = await tab;
    // This page has the ordinary profile's cookies and cache, whichever kind of window the tab is in.
    const isOwn = !incognito && pageUrl.startsWith(`${new URL(url).origin}/`);
    const response = await fetch(url, {
      credentials: isOwn ? 'include' : 'omit',
      cache: 'no-store',
      redirect: 'error',
    });
    return response.ok ? response.text() : undefined;
  }

  async function loadScript(url: string): Promise<string | undefined> {
    const urls = await allowed;
    return urls.has(url) || urls.has(`${new URL(url).origin}/`) ? fetchText(url) : undefined;
  }

  return {
    tabId,
    sources: { loadScript, loadMap: fetchText },
    showsHitches: false,
    openInSources() {},
    reload: () => void browser.tabs.reload(tabId),
  };
}
