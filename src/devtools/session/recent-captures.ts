import type { ReadonlySignal } from '@preact/signals';
import type { RecentCapture } from '../../background/protocol.ts';

/** Recordings that ended when DevTools closed, or by the toolbar button. Only the extension's pages have them. */
export interface RecentCaptures {
  /** Newest first. */
  readonly list: ReadonlySignal<readonly RecentCapture[]>;
  /** As a `.hitchscope` file. Rejects if it has been deleted. */
  read(id: number): Promise<Blob>;
  delete(id: number): Promise<void>;
}
