/** Takes a tab's tier override to its open documents. Later ones get it from a header: see arming.ts. */
import browser from 'webextension-polyfill';
import { isEmpty, type OverrideRequest } from '../content/override/request.ts';
import { dispatchRequest, OVERRIDE_EVENT } from '../content/page-events.ts';
import { OVERRIDE_SCRIPT } from './arming.ts';
import { inPageWorld } from './inspector.ts';

/** A page that is stuck in script, or held by the debugger, must still be reloaded. */
const MAX_WAIT_MS = 2000;

async function tellFrame(tabId: number, frameId: number, request: OverrideRequest): Promise<void> {
  const place = inPageWorld(tabId, frameId);
  const args = [OVERRIDE_EVENT, JSON.stringify(request)];
  const send = async (): Promise<unknown> =>
    (await browser.scripting.executeScript({ ...place, func: dispatchRequest, args }))[0]?.result;
  if ((await send()) || isEmpty(request.override)) return;
  await browser.scripting.executeScript({ ...place, files: [OVERRIDE_SCRIPT] });
  await send();
}

/** Loads the override's script into those frames that need it and lack it. Never rejects: a frame can go away. */
export function tellFrames(tabId: number, frameIds: number[], request: OverrideRequest): Promise<unknown> {
  return Promise.race([
    Promise.allSettled(frameIds.map((frameId) => tellFrame(tabId, frameId, request))),
    new Promise((resolve) => setTimeout(resolve, MAX_WAIT_MS)),
  ]);
}
