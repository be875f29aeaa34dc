import browser from 'webextension-polyfill';
import type { Capture } from '../../capture/capture.ts';
import type { RecordedDocument } from '../../capture/model.ts';
import { BATCH_INTERVAL_MS, DEBUGGER_PROBE_ID } from '../../content/page-events.ts';

/** Two probes must fall within a pause, and nobody resumes from a breakpoint much faster than this. */
const PROBE_INTERVAL_MS = 150;
/** A page that is drawing is never probed. */
const SILENT_MS = BATCH_INTERVAL_MS + PROBE_INTERVAL_MS;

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
    setInterval(() => this.#probeSilentDocuments(), PROBE_INTERVAL_MS);
  }

  #probeSilentDocuments(): void {
    const documents = this.#currentCapture()?.documents ?? [];
    const pageIndex = documents.findLastIndex(({ realm }) => realm === 'page');
    for (const document of documents.slice(Math.max(0, pageIndex))) {
      const news = this.#lastNews.get(document);
      const [frameCount, atMs] = [document.frames.length, performance.now()];
      if (news?.frameCount !== frameCount) this.#lastNews.set(document, { frameCount, atMs });
      else if (atMs - news.atMs >= SILENT_MS && document.contexts.length > 0) void this.#probe(document);
    }
  }

  /** One at a time for each document, so that probes don't pile up behind slow script. */
  async #probe({ id, realm, url }: RecordedDocument): Promise<void> {
    if (this.#probing.has(id)) return;
    this.#probing.add(id);
    const options = realm === 'frame' ? { frameURL: url } : {};
    await browser.devtools.inspectedWindow
      .eval(`cancelAnimationFrame(${DEBUGGER_PROBE_ID})`, options)
      .catch(() => {});
    this.#probing.delete(id);
  }
}
