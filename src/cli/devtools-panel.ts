import type { Browser, Frame, Page } from 'puppeteer-core';
import { distPath } from './dist.ts';
import { isFirefoxPage } from './firefox/bidi.ts';
import { installFirefoxExtension, openFirefoxPanel } from './firefox/devtools-panel.ts';

const PANEL_TIMEOUT_MS = 30_000;

export interface OpenPanel {
  /** The DevTools window. */
  devtools: Page;
  /** The Hitchscope panel inside it. */
  panel: Frame;
}

export function installExtension(browser: Browser): Promise<string> {
  return browser.installExtension(distPath('chrome'));
}

/**
 * No public API selects a DevTools panel, so this is the one place that reaches into DevTools' own
 * modules. It is source text because a bundler would rewrite the `import`.
 */
function selectPanelExpression(extensionId: string): string {
  return `import('./ui/legacy/legacy.js').then(async ({ InspectorView }) => {
    const view = InspectorView.InspectorView.maybeGetInspectorViewInstance();
    const id = view?.tabbedPane.tabIds().find((tabId) => tabId.includes('${extensionId}'));
    if (id) await view.showPanel(id);
    return Boolean(id);
  })`;
}

export async function showPanel(devtools: Page, extensionId: string): Promise<Frame> {
  await devtools.waitForFunction(selectPanelExpression(extensionId), {
    polling: 100,
    timeout: PANEL_TIMEOUT_MS,
  });
  return devtools.waitForFrame((frame) => frame.url().endsWith('/panel.html'), { timeout: PANEL_TIMEOUT_MS });
}

export async function openPanel(page: Page, extensionId: string): Promise<OpenPanel> {
  const devtools = await page.openDevTools();
  return { devtools, panel: await showPanel(devtools, extensionId) };
}

/** Installs the extension and shows its panel, in either browser. The page's next document is then recorded. */
export async function armWithPanel(page: Page): Promise<void> {
  const browser = page.browser();
  if (isFirefoxPage(page as object)) return openFirefoxPanel(page, await installFirefoxExtension(browser));
  const { panel } = await openPanel(page, await installExtension(browser));
  await panel.waitForSelector('[data-armed="true"]');
}
