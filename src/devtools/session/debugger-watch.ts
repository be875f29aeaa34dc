import browser from 'webextension-polyfill';
import { IS_FIREFOX } from '../../background/which-browser.ts';
import type { Capture } from '../../capture/capture.ts';
import type { RecordedDocument } from '../../capture/model.ts';
import { DEBUGGER_PROBE_ID, PAUSE_PROBE } from '../../content/page-events.ts';
import { FIREFOX_PROBE } from './firefox-probe.ts';

const PROBE = `cancelAnimationFrame(${DEBUGGER_PROBE_ID})`;

async function sendProbe({ realm, url }: RecordedDocument): Promise<unknown> {
  const { inspectedWindow } = browser.devtools;
  if (IS_FIREFOX) return inspectedWindow.eval(FIREFOX_PROBE);
  return inspectedWindow.eval(PROBE, realm === 'frame' ? { frameURL: url } : {});
}

/**
 * From inside a page, a pause in the debugger looks just like slow script. But DevTools can still evaluate
 * code in a paused page, so documents that have fallen silent are probed from here.
 */
export class DebuggerWatch {
  readonly #currentCapture: () => Capture | null;
  readonly #lastNews = new WeakMap<RecordedDocument, { frameCount: number; atMs: number }>();
  readonly #probing = new Set<string>();

  /** `currentCapture` gives null while the page is out of reach, where every probe would log an error. */
  constructor(currentCapture: () => Capture | null) {
    this.#currentCapture = currentCapture;
    setInterval(() => this.#probeSilentDocuments(), PAUSE_PROBE.intervalMs);
  }

  #probeSilentDocuments(): void {
    const documents = this.#currentCapture()?.documents ?? [];
    const pageIndex = documents.findLastIndex(({ realm }) => realm === 'page');
    for (const document of documents.slice(Math.max(0, pageIndex))) {
      // The background probes those, through the debugger that records them.
      if (document.realm === 'worker') continue;
      const news = this.#lastNews.get(document);
      const [frameCount, atMs] = [document.frames.length, performance.now()];
      if (news?.frameCount !== frameCount) this.#lastNews.set(document, { frameCount, atMs });
      else if (atMs - news.atMs >= PAUSE_PROBE.afterSilentMs && document.contexts.length > 0)
        void this.#probe(document);
    }
  }

  /** One at a time for each document, so that probes don't pile up behind slow script. */
  async #probe(document: RecordedDocument): Promise<void> {
    const { id } = document;
    if (this.#probing.has(id)) return;
    this.#probing.add(id);
    await sendProbe(document).catch(() => {});
    this.#probing.delete(id);
  }
}
