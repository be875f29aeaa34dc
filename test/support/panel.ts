import { setTimeout } from 'node:timers/promises';
import type { Browser, Frame, Page } from 'puppeteer-core';
import { installExtension, openPanel } from '../../src/cli/devtools-panel.ts';
import { launchBrowser } from '../../src/cli/launch.ts';

export interface Inspected {
  page: Page;
  devtools: Page;
  panel: Frame;
}

export interface ExtensionBrowser {
  browser: Browser;
  extensionId: string;
  /** Opens the real DevTools on a page, or on a new blank tab, and waits until the panel has armed it. */
  inspect(page?: Page): Promise<Inspected>;
  stopBackground(): Promise<void>;
}

export async function launchWithExtension(args: string[] = []): Promise<ExtensionBrowser> {
  const browser = await launchBrowser({ withDevTools: true, args });
  const extensionId = await installExtension(browser);
  return {
    browser,
    extensionId,
    async inspect(existing) {
      const page = existing ?? (await browser.newPage());
      const { devtools, panel } = await openPanel(page, extensionId);
      await panel.waitForSelector('[data-armed="true"]');
      return { page, devtools, panel };
    },
    async stopBackground() {
      const target = await browser.waitForTarget(
        (candidate) => String(candidate.type()) === 'service_worker' && candidate.url().includes(extensionId),
      );
      await (await target.worker())?.close();
    },
  };
}

/** No public API docks DevTools. It is source text because a bundler would rewrite the `import`. */
export async function dockDevTools(devtools: Page, side: 'right' | 'bottom', sizePx: number): Promise<void> {
  await devtools.evaluate(`import('./ui/legacy/legacy.js').then(async ({ DockController, InspectorView }) => {
    DockController.DockController.instance().setDockSide('${side}');
    const split = InspectorView.InspectorView.instance().ownerSplit();
    while (split.isVertical() !== ${side === 'right'}) await new Promise(requestAnimationFrame);
    split.setSidebarSize(${sizePx});
  })`);
}

/** DevTools follows the system's theme unless it is told otherwise. */
export function setDevToolsTheme(devtools: Page, theme: 'light' | 'dark'): Promise<void> {
  return devtools.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: theme }]);
}

export function textsOf(panel: Frame, selector: string): Promise<string[]> {
  return panel.$$eval(selector, (elements) => elements.map(({ textContent }) => textContent ?? ''));
}

/** Where the Sources panel's cursor is, such as `scene.ts:41`; null while another panel is showing. */
export function placeInSources(devtools: Page): Promise<unknown> {
  return devtools.evaluate(`(async () => {
    const { InspectorView } = await import('./ui/legacy/legacy.js');
    if (InspectorView.InspectorView.instance().tabbedPane.selectedTabId !== 'sources') return null;
    const { SourcesPanel } = await import('./panels/sources/sources.js');
    const view = SourcesPanel.SourcesPanel.instance().sourcesView();
    const state = view.currentSourceFrame()?.textEditor.state;
    return state && view.currentUISourceCode().name() + ':' + state.doc.lineAt(state.selection.main.head).number;
  })()`);
}

/** Clicks miss the panel while DevTools has an emulated size, and until the browser knows where the panel is. */
export async function waitForPointer({ devtools, panel }: Inspected): Promise<void> {
  await devtools.setViewport(null);
  for (let tries = 0; tries < 100; tries++) {
    await panel.hover('.recording-state');
    if (await panel.$('.recording-state:hover')) return;
    await setTimeout(100);
  }
  throw new Error('The pointer does not reach the panel.');
}
