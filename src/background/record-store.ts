/** Armed tabs' records in IndexedDB: the latest one by one, and the earlier in compressed chunks. */
import { type DBSchema, openDB } from 'idb';
import type { NextSequences } from '../capture/admissions.ts';

/** The serial counts a tab's records from 0. A chunk has that of its first. */
type Key = [tabId: number, serial: number];

export interface Chunk {
  serial: number;
  count: number;
  /** After its last record. */
  nextSequences: NextSequences;
  /** Gzipped lines. The browser reads a blob only when it is asked to, so all chunks can be listed cheaply. */
  file: Blob;
}

interface Store extends DBSchema {
  records: { key: Key; value: string };
  chunks: { key: Key; value: Chunk };
}

const STORE_NAMES = ['records', 'chunks'] as const;

const database = openDB<Store>('hitchscope', 2, {
  upgrade(db) {
    for (const name of STORE_NAMES) if (!db.objectStoreNames.contains(name)) db.createObjectStore(name);
  },
});

function keysOf(tabId: number): IDBKeyRange {
  return IDBKeyRange.bound([tabId, 0], [tabId, Infinity]);
}

export async function storeRecord(tabId: number, serial: number, line: string): Promise<void> {
  await (await database).put('records', line, [tabId, serial]);
}

/** It replaces its single records in one step. Returns it as stored, so that its bytes can leave memory. */
export async function storeChunk(tabId: number, chunk: Chunk): Promise<Chunk> {
  const db = await database;
  const key: Key = [tabId, chunk.serial];
  const transaction = db.transaction(STORE_NAMES, 'readwrite');
  await Promise.all([
    transaction
      .objectStore('records')
      .delete(IDBKeyRange.bound([tabId, 0], [tabId, chunk.serial + chunk.count - 1])),
    transaction.objectStore('chunks').put(chunk, key),
    transaction.done,
  ]);
  return (await db.get('chunks', key))!;
}

export async function loadRecords(tabId: number): Promise<{ chunks: Chunk[]; lines: string[] }> {
  const db = await database;
  return {
    chunks: await db.getAll('chunks', keysOf(tabId)),
    lines: await db.getAll('records', keysOf(tabId)),
  };
}

export async function storedTabIds(): Promise<number[]> {
  const db = await database;
  const keys = await Promise.all(STORE_NAMES.map((name) => db.getAllKeys(name)));
  return [...new Set(keys.flat().map(([tabId]) => tabId))];
}

export async function deleteRecords(tabId: number): Promise<void> {
  const db = await database;
  await Promise.all(STORE_NAMES.map((name) => db.delete(name, keysOf(tabId))));
}
