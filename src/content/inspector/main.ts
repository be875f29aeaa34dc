/** The inspector is a script of its own, loaded beside a running recorder at the first request. */
import { INSPECTOR_EVENT, RECORDER_EVENT } from '../page-events.ts';
import { realm } from '../realm.ts';
import type { Recorder } from '../recorder/recorder.ts';
import { DocumentInspection } from './document-inspection.ts';
import { nudge } from './nudge.ts';
import { Highlight } from './probes/highlight.ts';
import { sendFullPictures } from './pictures/pictures.ts';
import type { InspectorRequest } from './requests.ts';

function serve(recorder: Recorder): void {
  let inspection: DocumentInspection | undefined;
  let highlight: Highlight | undefined;
  function take(request: InspectorRequest): void {
    if ('documentId' in request && request.documentId !== recorder.documentId) return;
    switch (request.type) {
      case 'inspect':
        highlight?.stop();
        if (!inspection?.isRunning) inspection = new DocumentInspection(recorder);
        return;
      case 'cancel':
        return inspection?.cancelIfWaiting();
      case 'nudge':
        // A page may pass these on to the worker that draws its canvas.
        return recorder.contexts.hasAny || realm() === 'page' ? nudge() : undefined;
      case 'highlight':
        inspection?.cancelIfWaiting();
        highlight?.stop();
        if (!inspection?.isRunning) highlight = new Highlight(recorder, request);
        return;
      case 'readPictures':
        return void sendFullPictures(recorder, request);
    }
  }
  const listener = (event: Event): void => {
    event.preventDefault();
    const json: unknown = (event as CustomEvent).detail;
    if (typeof json === 'string') take(JSON.parse(json) as InspectorRequest);
  };
  performance.addEventListener(INSPECTOR_EVENT, listener, { signal: recorder.signal });
}

const isLoaded = !performance.dispatchEvent(new CustomEvent(INSPECTOR_EVENT, { cancelable: true }));
const detail: { recorder?: Recorder } = {};
if (!isLoaded) performance.dispatchEvent(new CustomEvent(RECORDER_EVENT, { detail }));
if (detail.recorder) serve(detail.recorder);
