/** How a capture's documents follow one another in the tab. */
import type { Capture } from '../../capture/capture.ts';
import type { RecordedDocument } from '../../capture/model.ts';

function pagesOf({ documents }: Capture): RecordedDocument[] {
  return documents.filter(({ realm }) => realm === 'page');
}

/** The tab has reloaded or navigated since. */
export function isReplaced(capture: Capture, document: RecordedDocument): boolean {
  return pagesOf(capture).some(({ timeOriginMs }) => timeOriginMs > document.timeOriginMs);
}

/**
 * False for a document that was joined late although the tab was already armed, such as a sandboxed
 * `srcdoc` frame: the same would happen again.
 */
export function canReloadMend(capture: Capture, document: RecordedDocument): boolean {
  if (document.realm === 'worker') return true;
  const earlier = pagesOf(capture).filter(({ timeOriginMs }) => timeOriginMs < document.timeOriginMs);
  return document.realm === 'page' ? earlier.length === 0 : (earlier.at(-1)?.isAttachedLate ?? true);
}
