/** No public API opens Firefox's DevTools or picks a panel, so this reaches into the browser's own modules. */
import type { Browser, Page } from 'puppeteer-core';
import { distPath } from '../dist.ts';
import { contextIdOf, inBrowserWindow, TAB_OF_CONTEXT } from './bidi.ts';

/** Source text for the object that owns every tab's DevTools. */
export const DEVTOOLS = `ChromeUtils.importESModule('resource://devtools/shared/loader/Loader.sys.mjs')
  .require('devtools/client/framework/devtools').gDevTools`;

/** Resolves once the panel has armed the tab, which it has when the tab has a rule and a script. */
const OPEN_PANEL = `async (contextId, extensionId) => {
  const until = async (test) => {
    for (const endMs = Date.now() + 30000; !test(); await new Promise((resolve) => setTimeout(resolve, 50)))
      if (Date.now() > endMs) throw new Error('The Hitchscope panel did not open.');
    return test();
  };
  const tab = ${TAB_OF_CONTEXT}(contextId);
  const toolbox = await ${DEVTOOLS}.showToolboxForTab(tab, { toolId: 'webconsole' });
  const tool = await until(() => toolbox.getAdditionalTools().find((each) => each.extensionId === extensionId));
  await toolbox.selectTool(tool.id);

  const { ExtensionDNR } = ChromeUtils.importESModule('resource://gre/modules/ExtensionDNR.sys.mjs');
  const policy = WebExtensionPolicy.getByID(extensionId);
  const tabId = policy.extension.tabManager.getWrapper(tab).id;
  const rules = () => ExtensionDNR.getRuleManager(policy.extension).getSessionRules();
  await until(() => rules().some(({ id }) => id === tabId) && policy.contentScripts.length > 0);
}`;

export function installFirefoxExtension(browser: Browser): Promise<string> {
  return browser.installExtension(distPath('firefox'));
}

export async function openFirefoxPanel(page: Page, extensionId: string): Promise<void> {
  await inBrowserWindow(page.browser(), OPEN_PANEL, contextIdOf(page), extensionId);
}
