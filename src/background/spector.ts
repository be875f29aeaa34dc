import browser from 'webextension-polyfill';
import { SPECTOR_EVENT, type SpectorExchange, type SpectorRequest } from '../spector/protocol.ts';
import { inPageWorld, showsDocument } from './inspector.ts';

const SPECTOR_SCRIPT = 'src/spector/page/main.js';

/** Runs in the page as source text, so it must name nothing outside itself. */
function exchange(eventName: string, request: SpectorRequest): unknown {
  const detail: SpectorExchange = { request };
  performance.dispatchEvent(new CustomEvent(eventName, { detail }));
  return detail.reply;
}

/** Takes the request to the one frame that shows its document. Resolves to null if none does any more. */
export async function askSpector(
  tabId: number,
  frameIds: number[],
  request: SpectorRequest,
): Promise<unknown> {
  const ask = async (frameId: number): Promise<unknown> => {
    const place = inPageWorld(tabId, frameId);
    const run = async (script: Partial<browser.Scripting.ScriptInjection>): Promise<unknown> =>
      (await browser.scripting.executeScript({ ...place, ...script }))[0]?.result;
    if (!(await showsDocument(place, request.documentId)))
      throw new Error('This frame shows another document.');
    if (request.type === 'start') await run({ files: [SPECTOR_SCRIPT] });
    return (await run({ func: exchange, args: [SPECTOR_EVENT, request] })) ?? null;
  };
  return Promise.any(frameIds.map(ask)).catch(() => null);
}
