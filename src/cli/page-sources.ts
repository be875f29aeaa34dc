import type { SourceLoader } from '../capture/stack-mapper.ts';
import type { CdpSession } from '../tap/cdp-session.ts';

/** What both Puppeteer's and Playwright's pages have. */
interface LoadingPage {
  on(
    event: 'response',
    listener: (response: { url(): string; request(): { resourceType(): string } }) => void,
  ): unknown;
}

/** A response's URL and a stack's need not agree on it. */
export function withoutFragment(url: string): string {
  return url.replace(/#.*/s, '');
}

/** Loads scripts and source maps through the browser, with the page's cookies, as DevTools would. */
export function pageSources(page: LoadingPage, session: Pick<CdpSession, 'send'>): SourceLoader {
  const scriptUrls = new Set<string>();
  page.on('response', (response) => {
    if (response.request().resourceType() === 'script') scriptUrls.add(withoutFragment(response.url()));
  });

  async function load(url: string): Promise<string | undefined> {
    const { frameTree } = await session.send<{ frameTree: { frame: { id: string } } }>('Page.getFrameTree');
    const { resource } = await session.send<{ resource: { stream?: string } }>(
      'Network.loadNetworkResource',
      {
        frameId: frameTree.frame.id,
        url,
        options: { disableCache: false, includeCredentials: true },
      },
    );
    if (!resource.stream) return undefined;
    const chunks: Buffer[] = [];
    for (let isDone = false; !isDone;) {
      const { data, base64Encoded, eof } = await session.send<{
        data: string;
        base64Encoded?: boolean;
        eof: boolean;
      }>('IO.read', { handle: resource.stream });
      chunks.push(Buffer.from(data, base64Encoded ? 'base64' : 'utf8'));
      isDone = eof;
    }
    await session.send('IO.close', { handle: resource.stream });
    return Buffer.concat(chunks).toString();
  }

  return {
    loadScript: async (url) => (scriptUrls.has(withoutFragment(url)) ? load(url) : undefined),
    loadMap: load,
  };
}
