/** Makes the list and the script in steps, so that thousands of large programs don't hold up the panel. */
import type { Steps } from '../../analysis/steps.ts';
import type { Capture } from '../../capture/capture.ts';
import type { RecordedDocument } from '../../capture/model.ts';
import { whyInexact } from '../../capture/shared-sources.ts';
import { warmupListSteps } from '../../warmup/build-list.ts';
import { listJsonPieces } from '../../warmup/list-text.ts';
import type { ListOptions } from '../../warmup/merge.ts';
import { WARMUP_RUNTIME_TEXT } from '../../warmup/runtime-text.ts';
import { scriptPieces } from '../../warmup/script.ts';
import { hadWarmup, loadBefore } from './page-load.ts';

/** Text is copied when it goes into a blob, and this much takes a millisecond or two. */
const PART_CHARS = 500_000;

/** After a trial, what it missed is added to what it was given. */
function loadsToList(capture: Capture, document: RecordedDocument): RecordedDocument[] {
  const before = hadWarmup(document) && loadBefore(capture, document);
  return before ? [before, document] : [document];
}

/** A script finds its programs by their exact text. `warmupFile` throws where this gives a reason. */
export function whyNoScript(capture: Capture, document: RecordedDocument): string | undefined {
  const reason = loadsToList(capture, document)
    .flatMap(({ links }) => links)
    .map(({ vertexSource, fragmentSource }) => whyInexact(vertexSource) ?? whyInexact(fragmentSource))
    .find(Boolean);
  return reason && `No warm-up script can be made: this capture was saved ${reason}.`;
}

export function* warmupFile(
  kind: 'script' | 'list',
  capture: Capture,
  document: RecordedDocument,
  options: ListOptions,
): Steps<Blob> {
  const contexts = loadsToList(capture, document).flatMap((load) => load.contexts);
  const list = yield* warmupListSteps([{ contexts }], options);
  const parts: Blob[] = [];
  let text = '';
  for (const piece of kind === 'script' ? scriptPieces(list, WARMUP_RUNTIME_TEXT) : listJsonPieces(list)) {
    text += piece;
    if (text.length > PART_CHARS) {
      parts.push(new Blob([text]));
      text = '';
    }
    yield;
  }
  return new Blob([...parts, text]);
}
