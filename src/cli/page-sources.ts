import { type CDPSession, type Page } from 'puppeteer-core';
import type { SourceLoader } from '../capture/stack-mapper.ts';

/** Loads scripts and source maps through the browser, with the page's cookies, as DevTools would. */
export function pageSources(page: Page, session: CDPSession): SourceLoader {
  const scriptUrls = new Set<string>();
  page.on('response', (response) => {
    if (response.request().resourceType() === 'script') scriptUrls.add(response.url());
  });

  async function load(url: string): Promise<string | undefined> {
    const { frameTree } = await session.send('Page.getFrameTree');
    const { resource } = await session.send('Network.loadNetworkResource', {
      frameId: frameTree.frame.id,
      url,
      options: { disableCache: false, includeCredentials: true },
    });
    if (!resource.stream) return undefined;
    const chunks: Buffer[] = [];
    for (let isDone = false; !isDone;) {
      const { data, base64Encoded, eof } = await session.send('IO.read', { handle: resource.stream });
      chunks.push(Buffer.from(data, base64Encoded ? 'base64' : 'utf8'));
      isDone = eof;
    }
    await session.send('IO.close', { handle: resource.stream });
    return Buffer.concat(chunks).toString();
  }

  return { loadScript: async (url) => (scriptUrls.has(url) ? load(url) : undefined), loadMap: load };
}
