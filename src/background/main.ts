import browser from 'webextension-polyfill';
import { ArmedTab } from './armed-tab.ts';
import { armedTabIds } from './arming.ts';
import { type Port, post } from './ports.ts';
import { BRIDGE_PORT, type FromBridge, type FromPanel, PANEL_PORT } from './protocol.ts';
import { retireLeftovers } from './retire.ts';
import { setFact } from './tab-facts.ts';
import { syncButton } from './toolbar-button.ts';
import { IS_FIREFOX } from './which-browser.ts';

const tabs = new Map<number, ArmedTab>();
/** A tab's next lease waits for these. */
const retirements = new Map<number, Promise<void>>();
let leftovers = Promise.resolve();

function onDocument(details: browser.WebNavigation.OnCommittedDetailsType): void {
  const { tabId, frameId, transitionQualifiers } = details;
  // It is not the tab's page yet, and commits again when it becomes that.
  if (Reflect.get(details, 'documentLifecycle') === 'prerender') return;
  void restored.then(async () => {
    const tab = tabs.get(tabId);
    tab?.noteNewDocument(frameId, transitionQualifiers.includes('forward_back'));
    if (tab && frameId === 0) await syncButton(tabId);
  });
}

/** Firefox may end a page's process before its `pagehide` has sent anything. */
function onLeaving({ tabId, frameId }: browser.WebNavigation.OnBeforeNavigateDetailsType): void {
  if (frameId === 0) void tabs.get(tabId)?.page.command('flush');
}

function onTabClosed(tabId: number): void {
  void restored.then(() => (tabs.has(tabId) ? setHeld(tabId, false) : undefined));
}

/** With a listener, each such event in any tab wakes the background, so it has them only while it must. */
function listenToTabs(isListening: boolean): void {
  const change = isListening ? 'addListener' : 'removeListener';
  browser.webNavigation.onCommitted[change](onDocument);
  if (IS_FIREFOX) browser.webNavigation.onBeforeNavigate[change](onLeaving);
  browser.tabs.onRemoved[change](onTabClosed);
}

function armed(tabId: number): ArmedTab {
  const tab: ArmedTab =
    tabs.get(tabId) ??
    new ArmedTab(tabId, retirements.get(tabId) ?? leftovers, () => {
      tabs.delete(tabId);
      retirements.set(tabId, tab.retired);
      listenToTabs(tabs.size > 0);
    });
  tabs.set(tabId, tab);
  listenToTabs(true);
  return tab;
}

/** The toolbar button's lease. */
async function setHeld(tabId: number, isHeld: boolean): Promise<void> {
  await setFact(tabId, 'held', isHeld);
  if (isHeld) armed(tabId).startWithoutPanel();
  else await tabs.get(tabId)?.disarmIfUnheld();
  await syncButton(tabId);
}

/** Picks up the tabs that were armed when the browser last stopped the background. */
async function restore(): Promise<void> {
  const tabIds = await armedTabIds();
  leftovers = retireLeftovers(tabIds).catch(() => {});
  tabIds.forEach(armed);
  listenToTabs(tabs.size > 0);
}

function acceptBridge(port: Port): void {
  const page = restored.then(() => {
    const tab = tabs.get(port.sender?.tab?.id ?? NaN);
    if (tab) tab.page.addBridge(port);
    else post(port, { type: 'command', command: 'stop' });
    return tab?.page;
  });
  port.onMessage.addListener(
    (message) => void page.then((tabPage) => tabPage?.takeBridgeMessage(port, message as FromBridge)),
  );
}

function acceptPanel(port: Port): void {
  let tabId = NaN;
  let isOpen = true;
  port.onDisconnect.addListener(() => (isOpen = false));
  port.onMessage.addListener((received) => {
    const message = received as FromPanel;
    void restored.then(async () => {
      if (isOpen && message.type === 'arm') armed((tabId = message.tabId));
      if (message.type === 'releaseToolbar') await setHeld(tabId, false);
      else tabs.get(tabId)?.takePanelMessage(port, message);
    });
  });
}

const restored = restore();

// An event wakes the background only for listeners that are added as it starts.
listenToTabs(true);
browser.runtime.onStartup.addListener(() => void restored);
browser.action.onClicked.addListener(({ id }) => void restored.then(() => setHeld(id!, true)));
browser.runtime.onConnect.addListener((port) => {
  if (port.name === BRIDGE_PORT) acceptBridge(port);
  // Only the extension's own pages may arm a tab.
  else if (port.name === PANEL_PORT && port.sender?.url?.startsWith(browser.runtime.getURL('')))
    acceptPanel(port);
});
