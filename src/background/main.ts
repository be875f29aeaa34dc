import browser from 'webextension-polyfill';
import { ArmedTab, post } from './armed-tab.ts';
import { armedTabIds } from './arming.ts';
import { BRIDGE_PORT, type FromBridge, type FromPanel, PANEL_PORT } from './protocol.ts';
import { deleteRecordsExcept } from './record-store.ts';

const tabs = new Map<number, ArmedTab>();
let lastDisarming = Promise.resolve();

function onDocument({
  tabId,
  frameId,
  transitionQualifiers,
}: browser.WebNavigation.OnCommittedDetailsType): void {
  void restored.then(() =>
    tabs.get(tabId)?.noteNewDocument(frameId, transitionQualifiers.includes('forward_back')),
  );
}

/** With a listener, every navigation in every tab wakes the background, so it has one only while it must. */
function syncNavigationListener(): void {
  if (tabs.size > 0) browser.webNavigation.onCommitted.addListener(onDocument);
  else browser.webNavigation.onCommitted.removeListener(onDocument);
}

function arm(tabId: number): ArmedTab {
  const tab = new ArmedTab(tabId, lastDisarming, () => {
    tabs.delete(tabId);
    lastDisarming = lastDisarming.then(() => tab.settled);
    syncNavigationListener();
  });
  tabs.set(tabId, tab);
  syncNavigationListener();
  return tab;
}

/** Picks up the tabs that were armed when the browser last stopped the background. */
async function restore(): Promise<void> {
  const tabIds = await armedTabIds();
  lastDisarming = deleteRecordsExcept(tabIds).catch(() => {});
  tabIds.forEach(arm);
  syncNavigationListener();
}

function acceptBridge(port: browser.Runtime.Port): void {
  const tab = restored.then(() => {
    const armedTab = tabs.get(port.sender?.tab?.id ?? NaN);
    if (armedTab) armedTab.addBridge(port);
    else post(port, { type: 'command', command: 'stop' });
    return armedTab;
  });
  port.onMessage.addListener(
    (batch) => void tab.then((armedTab) => armedTab?.takeBatch(port, batch as FromBridge)),
  );
}

function acceptPanel(port: browser.Runtime.Port): void {
  let tab: ArmedTab | undefined;
  let isOpen = true;
  port.onDisconnect.addListener(() => (isOpen = false));
  port.onMessage.addListener((received) => {
    const message = received as FromPanel;
    void restored.then(() => {
      if (isOpen && message.type === 'arm') tab = tabs.get(message.tabId) ?? arm(message.tabId);
      tab?.takePanelMessage(port, message);
    });
  });
}

const restored = restore();

// An event wakes the background only for listeners that are added as it starts.
browser.webNavigation.onCommitted.addListener(onDocument);
browser.runtime.onStartup.addListener(() => void restored);
browser.runtime.onConnect.addListener((port) => {
  if (port.name === BRIDGE_PORT) acceptBridge(port);
  // Only the extension's own pages may arm a tab.
  else if (port.name === PANEL_PORT && port.sender?.url?.startsWith(browser.runtime.getURL('')))
    acceptPanel(port);
});
