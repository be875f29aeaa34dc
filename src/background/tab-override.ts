/** Takes a tab's tier override to its open documents. Later ones get it from a header: see arming.ts. */
import browser from 'webextension-polyfill';
import { isEmpty, type OverrideRequest } from '../content/override/request.ts';
import { dispatchRequest, OVERRIDE_EVENT } from '../content/page-events.ts';
import { OVERRIDE_SCRIPT } from './arming.ts';
import { inPageWorld } from './inspector.ts';

/** The request is read anew for each send: a page that is stuck in script may answer after it has been lifted. */
async function tellFrame(tabId: number, frameId: number, latest: () => OverrideRequest): Promise<void> {
  const place = inPageWorld(tabId, frameId);
  const send = async (): Promise<unknown> => {
    const args = [OVERRIDE_EVENT, JSON.stringify(latest())];
    return (await browser.scripting.executeScript({ ...place, func: dispatchRequest, args }))[0]?.result;
  };
  if ((await send()) || isEmpty(latest().override)) return;
  await browser.scripting.executeScript({ ...place, files: [OVERRIDE_SCRIPT] });
  await send();
}

/** Loads the override's script into those frames that need it and lack it. Never rejects: a frame can go away. */
export function tellFrames(
  tabId: number,
  frameIds: number[],
  latest: () => OverrideRequest,
): Promise<unknown> {
  return Promise.allSettled(frameIds.map((frameId) => tellFrame(tabId, frameId, latest)));
}
