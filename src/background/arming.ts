/** What arming a tab does to the browser. A tab is armed exactly while it has a rule, whose id is the tab's. */
import browser from 'webextension-polyfill';
import { ARMING_METRIC, COLD_DESCRIPTION } from '../content/page-events.ts';

const RECORDER_SCRIPT = 'src/content/main.js';
const BRIDGE_SCRIPT = 'src/content/bridge.js';

/** Session rules outlive the background, and end with the browser. */
export async function armedTabIds(): Promise<number[]> {
  return (await browser.declarativeNetRequest.getSessionRules()).map(({ id }) => id);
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
}

export async function removeArmingRule(tabId: number): Promise<void> {
  await browser.declarativeNetRequest.updateSessionRules({ removeRuleIds: [tabId] });
}

/** The manifest doesn't inject the bridge: its isolated world would slow the load of every unarmed page. */
export async function injectBridge(tabId: number, frameId: number): Promise<void> {
  await browser.scripting.executeScript({
    target: { tabId, frameIds: [frameId] },
    files: [BRIDGE_SCRIPT],
    injectImmediately: true,
  });
}

async function attachToFrame(tabId: number, frameId: number): Promise<void> {
  // A document that is older than the extension has no recorder. In any other, this second copy stays idle.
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
