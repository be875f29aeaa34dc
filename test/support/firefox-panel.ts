/** Drives the extension in Firefox's real DevTools. BiDi leaves out an extension's pages, so a frame script reaches them. */
import type { Browser, Page } from 'puppeteer-core';
import { captureOfLines } from '../../src/capture/capture-of-lines.ts';
import type { Capture } from '../../src/capture/capture.ts';
import { contextIdOf, inBrowserWindow, TAB_OF_CONTEXT } from '../../src/cli/firefox/bidi.ts';
import { DEVTOOLS, installFirefoxExtension, openFirefoxPanel } from '../../src/cli/firefox/devtools-panel.ts';
import { launchBrowser } from '../../src/cli/launch.ts';

/** Resolves to the loopback address, and is no secure origin. */
export const INSECURE_HOST = 'insecure.test';

const SET_UP = `() => {
  // Puppeteer puts every site in one process, and users have one for each.
  Services.prefs.setIntPref('fission.webContentIsolationStrategy', 1);
  Services.prefs.setStringPref('network.dns.localDomains', '${INSECURE_HOST}');
  Services.prefs.setIntPref('devtools.toolbox.footer.height', 560);
  window.resizeTo(1300, 900);
}`;

/** As a click would, it counts as the user's doing. */
const FRAME_SCRIPT = `async (name, expression) => {
  try {
    content.document.notifyUserGestureActivation();
    const sandbox = Cu.Sandbox(content, { sandboxPrototype: content, wantXrays: false });
    const json = await Cu.evalInSandbox('(async () => JSON.stringify({ value: await (' + expression + ') }))()', sandbox);
    sendAsyncMessage(name, json);
  } catch (error) {
    sendAsyncMessage(name, JSON.stringify({ error: String(error) }));
  }
}`;

const EVALUATE_IN = `(({ messageManager }, expression) => new Promise((resolve) => {
  const name = crypto.randomUUID();
  messageManager.addMessageListener(name, ({ data }) => resolve(data));
  const call = '(' + ${JSON.stringify(FRAME_SCRIPT)} + ')(...' + JSON.stringify([name, expression]) + ')';
  messageManager.loadFrameScript('data:text/javascript;charset=utf-8,' + encodeURIComponent(call), false);
}))`;

const READ_STORED_LINES = `(async () => {
  const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await result(indexedDB.open('hitchscope'));
  const transaction = database.transaction(['chunks', 'records']);
  const [chunks, latest] = await Promise.all(['chunks', 'records'].map((name) => result(transaction.objectStore(name).getAll())));
  database.close();
  const unzip = ({ file }) => new Response(file.stream().pipeThrough(new DecompressionStream('gzip'))).text();
  return [...(await Promise.all(chunks.map(unzip))).flatMap((text) => text.split('\\n').filter(Boolean)), ...latest];
})()`;

function valueOf(json: unknown): any {
  const { value, error } = JSON.parse(json as string);
  if (error) throw new Error(error);
  return value;
}

export class FirefoxPanel {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  /** Runs a function body in the browser's window, where `tab`, `toolbox` and `argument` are set. */
  inDevTools(body: string, argument = ''): Promise<unknown> {
    const declaration = `async (contextId, argument) => {
      const tab = ${TAB_OF_CONTEXT}(contextId);
      const toolbox = ${DEVTOOLS}.getToolboxForTab(tab);
      ${body}
    }`;
    return inBrowserWindow(this.page.browser(), declaration, contextIdOf(this.page), argument);
  }

  async evaluate<Result = any>(expression: string): Promise<Result> {
    const body = `const frame = toolbox.doc.querySelector('iframe[id^="toolbox-panel-iframe-webext"]');
      const view = () => frame.contentDocument.querySelector('browser');
      while (!view()?.currentURI.spec.endsWith('/panel.html')) await new Promise((resolve) => setTimeout(resolve, 50));
      return ${EVALUATE_IN}(view(), argument);`;
    return valueOf(await this.inDevTools(body, expression));
  }

  textsOf(selector: string): Promise<string[]> {
    return this.evaluate(
      `Array.from(document.querySelectorAll(${JSON.stringify(selector)}), (each) => each.textContent)`,
    );
  }

  text(): Promise<string> {
    return this.evaluate('document.body.innerText');
  }

  /** Waits for an enabled control whose text, label or title starts with `name`. */
  async press(name: string, selector = 'button, [role=tab], [role=link], [role=menuitem]'): Promise<void> {
    await this.evaluate(`(async (name, selector) => {
      const isNamed = (each) => [each.textContent, each.ariaLabel, each.title].some((text) => text?.trim().startsWith(name));
      for (let tries = 0; tries < 400; tries++) {
        const control = [...document.querySelectorAll(selector)].find((each) => isNamed(each) && !each.disabled);
        if (control) return control.click();
        await new Promise((resolve) => setTimeout(resolve, 50));
      }
      throw new Error('There is no control named ' + name);
    })(...${JSON.stringify([name, selector])})`);
  }

  async choose(label: string, value: string): Promise<void> {
    await this.evaluate(`((label, value) => {
      const select = [...document.querySelectorAll('select')].find(({ ariaLabel }) => ariaLabel === label);
      Object.assign(select, { value }).dispatchEvent(new Event('change', { bubbles: true }));
    })(...${JSON.stringify([label, value])})`);
  }

  /** The whole window, as a PNG. Firefox leaves scroll bars and translucent icons out of it. */
  async screenshot(): Promise<Buffer> {
    const url = await this.inDevTools(`
      const bitmap = await browsingContext.currentWindowGlobal.drawSnapshot(null, 1, 'white');
      const canvas = Object.assign(document.createElement('canvas'), { width: bitmap.width, height: bitmap.height });
      canvas.getContext('2d').drawImage(bitmap, 0, 0);
      return canvas.toDataURL();`);
    return Buffer.from(String(url).split(',')[1]!, 'base64');
  }

  async close(): Promise<void> {
    await this.inDevTools('await toolbox?.destroy();');
  }
}

export class FirefoxExtension {
  readonly browser: Browser;
  readonly id: string;

  static async launch(): Promise<FirefoxExtension> {
    const browser = await launchBrowser({ browser: 'firefox' });
    await inBrowserWindow(browser, SET_UP);
    return new FirefoxExtension(browser, await installFirefoxExtension(browser));
  }

  constructor(browser: Browser, id: string) {
    this.browser = browser;
    this.id = id;
  }

  /** Opens the real DevTools on a page, or on a new blank tab, and waits until the panel has armed it. */
  async inspect(existing?: Page): Promise<FirefoxPanel> {
    const page = existing ?? (await this.browser.newPage());
    await page.setViewport(null);
    await openFirefoxPanel(page, this.id);
    return new FirefoxPanel(page);
  }

  /** Runs a function body in the browser's window, where `extension` and `argument` are set. */
  inBrowser(body: string, argument = ''): Promise<unknown> {
    const declaration = `async (id, argument) => { const { extension } = WebExtensionPolicy.getByID(id); ${body} }`;
    return inBrowserWindow(this.browser, declaration, this.id, argument);
  }

  async inBackground<Result = any>(expression: string): Promise<Result> {
    const body = `await extension.wakeupBackground();
      return ${EVALUATE_IN}(extension.backgroundContext.xulBrowser, argument);`;
    return valueOf(await this.inBrowser(body, expression));
  }

  /** From now on, files are saved there without a question. */
  async saveDownloadsTo(folder: string): Promise<void> {
    await this.inBrowser(
      `Services.prefs.setIntPref('browser.download.folderList', 2);
      Services.prefs.setStringPref('browser.download.dir', argument);
      Services.prefs.setBoolPref('browser.download.alwaysOpenPanel', false);`,
      folder,
    );
  }

  /** For the tab in front. */
  async clickToolbarButton(): Promise<void> {
    await this.inBrowser(
      `const { ExtensionParent } = ChromeUtils.importESModule('resource://gre/modules/ExtensionParent.sys.mjs');
      await ExtensionParent.apiManager.global.browserActionFor(extension).triggerAction(window);`,
    );
  }

  /** As the switch in about:addons does. */
  async setSiteAccess(isGranted: boolean): Promise<void> {
    await this.inBrowser(
      `const { ExtensionPermissions } = ChromeUtils.importESModule('resource://gre/modules/ExtensionPermissions.sys.mjs');
      await ExtensionPermissions[argument](id, { permissions: [], origins: ['<all_urls>'] }, extension);`,
      isGranted ? 'add' : 'remove',
    );
  }

  async storedCapture(): Promise<Capture> {
    return captureOfLines(await this.inBackground<string[]>(READ_STORED_LINES));
  }
}
