/** A capture holds every load of the tab. The warm-up's list and its proof each want a single one. */
import { Capture } from '../../capture/capture.ts';
import type { RecordedDocument } from '../../capture/model.ts';

const NOTHING = { contexts: [], frames: [], links: [], pipelines: [], longScripts: [], warmupNotes: [] };

/** The other documents are emptied rather than removed, so that indexes still name the same things. */
export function captureOfLoad(capture: Capture, document: RecordedDocument): Capture {
  const documents = capture.documents.map((other) => (other === document ? other : { ...other, ...NOTHING }));
  return Object.assign(new Capture(), capture, { documents });
}

export function hadWarmup({ warmupNotes }: RecordedDocument): boolean {
  return warmupNotes.length > 0;
}

/** The latest earlier load of the same page that drew without a warm-up. */
export function loadBefore({ documents }: Capture, document: RecordedDocument): RecordedDocument | undefined {
  return documents
    .slice(0, document.index)
    .findLast((other) => other.url === document.url && other.pipelines.length > 0 && !hadWarmup(other));
}
