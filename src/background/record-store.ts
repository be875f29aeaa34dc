import { type DBSchema, openDB } from 'idb';

interface Store extends DBSchema {
  /** Keyed by tab and place in its capture. */
  records: { key: [tabId: number, index: number]; value: string };
}

const database = openDB<Store>('hitchscope', 1, { upgrade: (db) => void db.createObjectStore('records') });

function keysOf(firstTabId: number, lastTabId = firstTabId): IDBKeyRange {
  return IDBKeyRange.bound([firstTabId, 0], [lastTabId, Infinity]);
}

export async function storeRecord(tabId: number, index: number, line: string): Promise<void> {
  await (await database).put('records', line, [tabId, index]);
}

/** One page. It is empty past the last record. */
export async function loadRecords(tabId: number, fromIndex: number, count: number): Promise<string[]> {
  return (await database).getAll('records', IDBKeyRange.bound([tabId, fromIndex], [tabId, Infinity]), count);
}

export async function deleteRecords(tabId: number): Promise<void> {
  await (await database).delete('records', keysOf(tabId));
}

/** Removes what a browser that closed or crashed left behind. */
export async function deleteRecordsExcept(tabIds: readonly number[]): Promise<void> {
  const kept = [-1, ...tabIds.toSorted((a, b) => a - b), Infinity];
  for (let index = 1; index < kept.length; index++) {
    const [first, last] = [kept[index - 1]! + 1, kept[index]! - 1];
    if (first <= last) await (await database).delete('records', keysOf(first, last));
  }
}
