/** What must be remembered of an armed tab while the browser has stopped the background. */
import browser from 'webextension-polyfill';

export type TabFact =
  /** The toolbar button holds its lease. */
  | 'held'
  | 'recordsWorkers'
  /** It is incognito, so its capture is never kept. */
  | 'private';

/** Only that one must outlast the browser, as the records of a browser that crashed do. */
function areaOf(fact: TabFact): browser.Storage.StorageArea {
  return fact === 'private' ? browser.storage.local : browser.storage.session;
}

export async function hasFact(tabId: number, fact: TabFact): Promise<boolean> {
  return Object.keys(await areaOf(fact).get(`${fact} ${tabId}`)).length > 0;
}

export function setFact(tabId: number, fact: TabFact, isSet: boolean): Promise<void> {
  const key = `${fact} ${tabId}`;
  return isSet ? areaOf(fact).set({ [key]: true }) : areaOf(fact).remove(key);
}
