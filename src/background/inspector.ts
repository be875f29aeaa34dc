import browser from 'webextension-polyfill';
import type { InspectorRequest } from '../content/inspector/requests.ts';
import { dispatchRequest, INSPECTOR_EVENT, readDocumentId, RECORDER_EVENT } from '../content/page-events.ts';

export const INSPECTOR_SCRIPT = 'src/content/inspector/main.js';

export function inPageWorld(tabId: number, frameId: number): browser.Scripting.ScriptInjection {
  return { target: { tabId, frameIds: [frameId] }, world: 'MAIN', injectImmediately: true };
}

/** A document's id lets whoever knows it send batches in its name, so no other frame may hear it. */
export async function showsDocument(
  place: browser.Scripting.ScriptInjection,
  documentId: string,
): Promise<boolean> {
  const [answer] = await browser.scripting.executeScript({
    ...place,
    func: readDocumentId,
    args: [RECORDER_EVENT],
  });
  return answer?.result === documentId;
}

/** Loads the inspector into these frames of a tab, where a second copy stays idle, and hands it the request. */
export async function askInspector(
  tabId: number,
  frameIds: number[],
  request: InspectorRequest,
): Promise<void> {
  const ask = async (frameId: number): Promise<void> => {
    const place = inPageWorld(tabId, frameId);
    if ('documentId' in request && !(await showsDocument(place, request.documentId))) return;
    await browser.scripting.executeScript({ ...place, files: [INSPECTOR_SCRIPT] });
    await browser.scripting.executeScript({
      ...place,
      func: dispatchRequest,
      args: [INSPECTOR_EVENT, JSON.stringify(request)],
    });
  };
  // A frame can go away meanwhile.
  await Promise.allSettled(frameIds.map(ask));
}
