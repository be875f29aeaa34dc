import { signal } from '@preact/signals';
import type { RecentCapture } from '../../background/protocol.ts';
import { deleteRecent, listRecent, readRecent, RECENT_CHANNEL } from '../../background/recent-store.ts';
import type { RecentCaptures } from './recent-captures.ts';

export function storedCaptures(): RecentCaptures {
  const list = signal<readonly RecentCapture[]>([]);
  const refresh = (): void => void listRecent().then((captures) => (list.value = captures));
  new BroadcastChannel(RECENT_CHANNEL).addEventListener('message', refresh);
  refresh();
  return { list, read: readRecent, delete: deleteRecent };
}
