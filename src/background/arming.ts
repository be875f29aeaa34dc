/** What arming a tab does to the browser. A tab is armed exactly while it has a rule, whose id is the tab's. */
import browser from 'webextension-polyfill';
import { ARMING_METRIC, COLD_DESCRIPTION } from '../content/page-events.ts';

const RECORDER_SCRIPT = 'src/content/main.js';
const BRIDGE_SCRIPT = 'src/content/bridge.js';

const RECORDER_REGISTRATION: browser.Scripting.RegisteredContentScript = {
  id: 'recorder',
  js: [RECORDER_SCRIPT],
  matches: ['<all_urls>'],
  world: 'MAIN',
  runAt: 'document_start',
  allFrames: true,
  matchOriginAsFallback: true,
  persistAcrossSessions: false,
};

/** Session rules outlive the background, and end with the browser. */
export async function armedTabIds(): Promise<number[]> {
  return (await browser.declarativeNetRequest.getSessionRules()).map(({ id }) => id);
}

let lastRegistration = Promise.resolve();

/**
 * Merely compiling the recorder costs a new renderer process a few milliseconds. So the manifest leaves it
 * out, and it is registered only while some tab is armed.
 */
function syncRecorderScript(): Promise<void> {
  const sync = async (): Promise<void> => {
    const isWanted = (await armedTabIds()).length > 0;
    const isRegistered = (await browser.scripting.getRegisteredContentScripts()).length > 0;
    if (isWanted && !isRegistered) await browser.scripting.registerContentScripts([RECORDER_REGISTRATION]);
    if (!isWanted && isRegistered) await browser.scripting.unregisterContentScripts();
  };
  return (lastRegistration = lastRegistration.then(sync, sync));
}

export async function addArmingRule(tabId: number, isCold = false): Promise<void> {
  const value = isCold ? `${ARMING_METRIC};desc=${COLD_DESCRIPTION}` : ARMING_METRIC;
  await browser.declarativeNetRequest.updateSessionRules({
    removeRuleIds: [tabId],
    addRules: [
      {
        id: tabId,
        condition: { tabIds: [tabId], resourceTypes: ['main_frame', 'sub_frame'] },
        action: {
          type: 'modifyHeaders',
          responseHeaders: [{ header: 'Server-Timing', operation: 'append', value }],
        },
      },
    ],
  });
  await syncRecorderScript();
}

export async function removeArmingRule(tabId: number): Promise<void> {
  await browser.declarativeNetRequest.updateSessionRules({ removeRuleIds: [tabId] });
  await syncRecorderScript();
}

/** The bridge is not registered: its isolated world would slow the load of pages in other tabs. */
export async function injectBridge(tabId: number, frameId: number): Promise<void> {
  await browser.scripting.executeScript({
    target: { tabId, frameIds: [frameId] },
    files: [BRIDGE_SCRIPT],
    injectImmediately: true,
  });
}

async function attachToFrame(tabId: number, frameId: number): Promise<void> {
  // A document from before any tab was armed has no recorder. In any other, this second copy stays idle.
  const target = { tabId, frameIds: [frameId] };
  await browser.scripting.executeScript({
    target,
    files: [RECORDER_SCRIPT],
    world: 'MAIN',
    injectImmediately: true,
  });
  await injectBridge(tabId, frameId);
}

/** Starts recording in the documents that the tab already has. Rejects if the top one is out of reach. */
export async function attachToDocuments(tabId: number): Promise<void> {
  // The top document comes first, as its clock becomes the capture's.
  await attachToFrame(tabId, 0);
  const frames = (await browser.webNavigation.getAllFrames({ tabId })) ?? [];
  for (const { frameId } of frames) if (frameId !== 0) attachToFrame(tabId, frameId).catch(() => {});
}
