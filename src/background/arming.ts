/** What arming a tab does to the browser. A tab is armed exactly while it has a rule, whose id is the tab's. */
import browser from 'webextension-polyfill';
import { isEmpty } from '../content/override/request.ts';
import { ARMING_METRIC, COLD_DESCRIPTION, OVERRIDE_METRIC } from '../content/page-events.ts';
import { deviceHeaders, identityHeaders, identityOf } from '../tiers/identity.ts';
import type { Override } from '../tiers/override.ts';
import type { DeviceProfile } from '../tiers/profiles.ts';
import { NO_SITE_ACCESS } from './site-access.ts';
import { IS_FIREFOX } from './which-browser.ts';

const RECORDER_SCRIPT = 'src/content/main.js';
export const OVERRIDE_SCRIPT = 'src/content/override/main.js';
const BRIDGE_SCRIPT = 'src/content/bridge.js';

type Rule = browser.DeclarativeNetRequest.Rule;

const REGISTRATION: browser.Scripting.RegisteredContentScript = {
  id: 'recorder',
  matches: ['<all_urls>'],
  world: 'MAIN',
  runAt: 'document_start',
  allFrames: true,
  matchOriginAsFallback: true,
  persistAcrossSessions: false,
};

/** A tab's other rule takes a free id from here down, far from any tab's. */
const LAST_RULE_ID = 2 ** 31 - 1;

function tabOf({ condition }: Rule): number | undefined {
  return condition.tabIds?.[0];
}

/** Session rules outlive the background, and end with the browser. */
export async function armedTabIds(): Promise<number[]> {
  const rules = await browser.declarativeNetRequest.getSessionRules();
  return rules.filter((rule) => rule.id === tabOf(rule)).map(({ id }) => id);
}

/**
 * Merely compiling the recorder costs a new renderer process a few milliseconds. So the manifest leaves it
 * out, and it is registered only while some tab is armed. Likewise the override's script.
 */
async function syncScripts(): Promise<void> {
  const rules = await browser.declarativeNetRequest.getSessionRules();
  const hasOverride = rules.some(({ action }) =>
    action.responseHeaders?.[0]?.value?.includes(OVERRIDE_METRIC),
  );
  // One registration keeps them in this order.
  const js = hasOverride ? [OVERRIDE_SCRIPT, RECORDER_SCRIPT] : [RECORDER_SCRIPT];
  const [registered] = await browser.scripting.getRegisteredContentScripts();
  if (rules.length === 0) return registered && browser.scripting.unregisterContentScripts();
  if (!registered) await browser.scripting.registerContentScripts([{ ...REGISTRATION, js }]);
  else if (registered.js?.length !== js.length)
    await browser.scripting.updateContentScripts([{ id: REGISTRATION.id, js }]);
}

let lastChange = Promise.resolve();

/** Replaces all of a tab's rules. Changes run one at a time, since tabs share the rule ids and the scripts. */
function setRules(tabId: number, rulesWith: (freeId: number) => Rule[]): Promise<void> {
  const change = async (): Promise<void> => {
    const rules = await browser.declarativeNetRequest.getSessionRules();
    let freeId = LAST_RULE_ID;
    while (rules.some(({ id }) => id === freeId)) freeId--;
    await browser.declarativeNetRequest.updateSessionRules({
      removeRuleIds: rules.filter((rule) => tabOf(rule) === tabId).map(({ id }) => id),
      addRules: rulesWith(freeId),
    });
    await syncScripts();
  };
  return (lastChange = lastChange.then(change, change));
}

/** Firefox shows a frame its own `Server-Timing` only if the embedding origin may see its timing too. */
function timingAccess(): browser.DeclarativeNetRequest.RuleActionResponseHeadersItemType[] {
  return IS_FIREFOX ? [{ header: 'Timing-Allow-Origin', operation: 'append', value: '*' }] : [];
}

function hintRule(tabId: number, isCold: boolean, override: Override): Rule {
  const metrics = [isCold ? `${ARMING_METRIC};desc=${COLD_DESCRIPTION}` : ARMING_METRIC];
  if (!isEmpty(override))
    metrics.push(`${OVERRIDE_METRIC};desc="${encodeURIComponent(JSON.stringify(override))}"`);
  return {
    id: tabId,
    condition: { tabIds: [tabId], resourceTypes: ['main_frame', 'sub_frame'] },
    action: {
      type: 'modifyHeaders',
      responseHeaders: [
        { header: 'Server-Timing', operation: 'append', value: metrics.join(', ') },
        ...timingAccess(),
      ],
    },
  };
}

function profileRules(tabId: number, id: number, profile: DeviceProfile): Rule[] {
  const identity = profile.system && identityHeaders(identityOf(profile.system, navigator.userAgent));
  const requestHeaders = Object.entries({ ...identity, ...deviceHeaders(profile) }).map(([header, value]) =>
    value === null ? { header, operation: 'remove' as const } : { header, operation: 'set' as const, value },
  );
  // With no list of types at all, a rule leaves out the top document.
  const condition: Rule['condition'] = { tabIds: [tabId], excludedResourceTypes: ['csp_report'] };
  return requestHeaders.length > 0
    ? [{ id, condition, action: { type: 'modifyHeaders', requestHeaders } }]
    : [];
}

export function addArmingRules(tabId: number, isCold: boolean, override: Override): Promise<void> {
  return setRules(tabId, (freeId) => [
    hintRule(tabId, isCold, override),
    ...(override.profile ? profileRules(tabId, freeId, override.profile) : []),
  ]);
}

export function removeArmingRules(tabId: number): Promise<void> {
  return setRules(tabId, () => []);
}

/** The browser's own words are the same for a page that no extension may reach, and for access that the user withdrew. */
async function inject(injection: browser.Scripting.ScriptInjection): Promise<void> {
  try {
    await browser.scripting.executeScript({ ...injection, injectImmediately: true });
  } catch (error) {
    throw (await browser.permissions.contains({ origins: REGISTRATION.matches }))
      ? error
      : new Error(NO_SITE_ACCESS);
  }
}

/** The bridge is not registered: its isolated world would slow the load of pages in other tabs. */
export async function injectBridge(tabId: number, frameId: number): Promise<void> {
  await inject({ target: { tabId, frameIds: [frameId] }, files: [BRIDGE_SCRIPT] });
}

export async function attachToFrame(tabId: number, frameId: number): Promise<void> {
  // A document from before any tab was armed has no recorder. In any other, this second copy stays idle.
  await inject({ target: { tabId, frameIds: [frameId] }, files: [RECORDER_SCRIPT], world: 'MAIN' });
  await injectBridge(tabId, frameId);
}

/** Starts recording in the documents that the tab already has. Rejects if the top one is out of reach. */
export async function attachToDocuments(tabId: number): Promise<void> {
  // The top document comes first, as its clock becomes the capture's.
  await attachToFrame(tabId, 0);
  const frames = (await browser.webNavigation.getAllFrames({ tabId })) ?? [];
  for (const { frameId } of frames) if (frameId !== 0) attachToFrame(tabId, frameId).catch(() => {});
}
