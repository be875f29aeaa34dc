/** When a tab's lease ends, its records become one file among the recent captures. */
import { sum } from '../analysis/statistics.ts';
import { cutOffNote } from '../capture/cut-off.ts';
import { encodeCapture } from '../capture/file.ts';
import { LiveCapture } from './live-capture.ts';
import { keepRecent } from './recent-store.ts';
import { storedTabIds } from './record-store.ts';
import { hasFact, setFact } from './tab-facts.ts';

async function keep(live: LiveCapture, whyCutOff: string): Promise<void> {
  await live.caughtUp;
  const { capture } = live;
  const page = capture.documents.findLast(({ realm }) => realm === 'page') ?? capture.documents[0];
  const frameCount = sum(capture.documents, ({ frames }) => frames.length);
  if (!page || frameCount === 0) return;
  const notes = capture.documents.flatMap((document) => cutOffNote(document, whyCutOff) ?? []);
  async function* pages(): AsyncIterable<string[]> {
    yield* live.storedLines();
    yield notes.map((note) => JSON.stringify(note));
  }
  const endedAtMs = capture.documents.reduce(
    (latest, { frames }) => Math.max(latest, frames.at(-1)?.startMs ?? 0),
    0,
  );
  const facts = {
    url: page.url,
    title: capture.cover?.title ?? '',
    endedAtEpochMs: capture.documents[0]!.timeOriginMs + endedAtMs,
    frameCount,
    hitchCount: live.hitchCount,
  };
  await keepRecent(facts, await new Response(encodeCapture(pages())).blob(), () => live.clear());
}

/** Whatever happens, the tab's records are gone afterwards: the next lease starts from none. */
export async function retire(tabId: number, live: LiveCapture, whyCutOff: string): Promise<void> {
  try {
    if (!(await hasFact(tabId, 'private'))) await keep(live, whyCutOff);
  } finally {
    await live.clear();
    await setFact(tabId, 'private', false);
  }
}

/** Of a browser that closed or crashed, or of an extension that was reloaded. */
export async function retireLeftovers(armedTabIds: readonly number[]): Promise<void> {
  for (const tabId of await storedTabIds()) {
    if (armedTabIds.includes(tabId)) continue;
    const live = new LiveCapture(tabId);
    await live.restore().catch(() => {});
    await retire(tabId, live, 'The browser or the extension was shut down.').catch(() => {});
  }
}
