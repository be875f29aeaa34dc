/** Finished recordings, as files. The background and the extension's pages share this database. */
import { type DBSchema, openDB } from 'idb';
import type { RecentCapture } from './protocol.ts';

export const MAX_RECENT_CAPTURES = 10;
export const MAX_RECENT_BYTES = 200_000_000;
/** The `BroadcastChannel` that hears of every change. */
export const RECENT_CHANNEL = 'recent-captures';

interface Store extends DBSchema {
  captures: { key: number; value: Omit<RecentCapture, 'id' | 'bytes'> & { id?: number; file: Blob } };
}

const database = openDB<Store>('recent-captures', 1, {
  upgrade: (db) => void db.createObjectStore('captures', { keyPath: 'id', autoIncrement: true }),
});

/** Newest first. */
export async function listRecent(): Promise<RecentCapture[]> {
  const stored = await (await database).getAll('captures');
  return stored.map(({ id, file, ...facts }) => ({ ...facts, id: id!, bytes: file.size })).toReversed();
}

export async function readRecent(id: number): Promise<Blob> {
  const stored = await (await database).get('captures', id);
  if (!stored) throw new Error('That capture has been deleted.');
  return stored.file;
}

function announceChange(): void {
  const channel = new BroadcastChannel(RECENT_CHANNEL);
  channel.postMessage(null);
  channel.close();
}

export async function deleteRecent(id: number): Promise<void> {
  await (await database).delete('captures', id);
  announceChange();
}

/** The oldest make room. The newest is kept whatever its size: if storage is full, `makeRoom` is tried. */
export async function keepRecent(
  facts: Omit<RecentCapture, 'id' | 'bytes'>,
  file: Blob,
  makeRoom: () => Promise<void>,
): Promise<void> {
  const add = async (): Promise<unknown> => (await database).add('captures', { ...facts, file });
  await add().catch(() => makeRoom().then(add));
  let totalBytes = 0;
  for (const [index, { id, bytes }] of (await listRecent()).entries()) {
    totalBytes += bytes;
    if (index >= MAX_RECENT_CAPTURES || (index > 0 && totalBytes > MAX_RECENT_BYTES)) await deleteRecent(id);
  }
  announceChange();
}
