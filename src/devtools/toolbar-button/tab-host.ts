import browser from 'webextension-polyfill';
import type { SessionHost } from '../session/session.ts';

/** Runs in each frame as source text. */
function listLoadedUrls(): string[] {
  const fetched = performance.getEntriesByType('resource').map(({ name }) => name);
  return [location.href, ...fetched, ...Array.from(document.scripts, ({ src }) => src)];
}

async function fetchText(url: string): Promise<string | undefined> {
  const response = await fetch(url, { credentials: 'include', cache: 'no-cache', redirect: 'error' });
  return response.ok ? response.text() : undefined;
}

/** A tab with no DevTools, whose scripts must be fetched again for their source maps. */
export function tabHost(tabId: number): SessionHost {
  // A stack can name any address, and only what the page has loaded itself may be asked for.
  const loadedUrls = browser.scripting
    .executeScript({ target: { tabId, allFrames: true }, func: listLoadedUrls })
    .then((frames) => new Set(frames.flatMap(({ result }) => (result ?? []) as string[])))
    .catch(() => new Set<string>());
  return {
    tabId,
    sources: {
      loadScript: async (url) => ((await loadedUrls).has(url) ? fetchText(url) : undefined),
      loadMap: fetchText,
    },
    showsHitches: false,
    openInSources() {},
    reload: () => void browser.tabs.reload(tabId),
  };
}
