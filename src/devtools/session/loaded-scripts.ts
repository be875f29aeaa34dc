import browser from 'webextension-polyfill';

/** What a HAR entry has that matters here. */
interface FinishedRequest {
  request: { method: string; url: string };
  response: { content: { mimeType?: string } };
}

/**
 * Which scripts the panel may fetch again, in Firefox. A page can write any URL into a stack, and must not be
 * able to send the extension's requests to a host that it hasn't contacted itself.
 */
export class LoadedScripts {
  readonly #urls = new Set<string>();

  constructor() {
    browser.devtools.network.onRequestFinished.addListener((entry) => {
      const { request, response } = entry as unknown as FinishedRequest;
      if (request.method === 'GET' && /(java|ecma)script/i.test(response.content.mimeType ?? ''))
        this.#urls.add(request.url);
    });
  }

  /** Of scripts from before the panel opened, only those of the page's own origin are known to be its own. */
  async has(url: string): Promise<boolean> {
    if (!/^https?:/.test(url)) return false;
    if (this.#urls.has(url)) return true;
    // No page can forge `location`.
    const [pageUrl] = await browser.devtools.inspectedWindow.eval('location.href');
    const [page, script] = [new URL(String(pageUrl)), new URL(url)];
    return script.origin === page.origin && script.pathname !== page.pathname;
  }
}
