/** A page is known by its shape, so that these types need neither driver to be installed. */

interface AnyPage {
  title(): Promise<string>;
  screenshot(options: { type: 'jpeg'; quality: number }): Promise<Uint8Array>;
}

export interface PuppeteerPage extends AnyPage {
  createCDPSession(): Promise<unknown>;
}

export interface PlaywrightPage extends AnyPage {
  context(): { newCDPSession(page: never): Promise<unknown> };
}

/** The `Page` of Puppeteer or of Playwright. */
export type Page = PuppeteerPage | PlaywrightPage;
