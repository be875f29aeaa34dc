import browser from 'webextension-polyfill';
import { type Cover, COVER_JPEG_QUALITY } from '../capture/schema.ts';

/** The browser can picture only a window's front tab, and any other would be somebody else's page. */
export async function takeCover(tabId: number): Promise<Cover> {
  const { title = '', active, windowId } = await browser.tabs.get(tabId);
  if (!active) return { type: 'cover', title };
  const screenshotUrl = await browser.tabs
    .captureVisibleTab(windowId, { format: 'jpeg', quality: COVER_JPEG_QUALITY })
    .catch(() => undefined);
  const isStillInFront = (await browser.tabs.get(tabId)).active;
  return { type: 'cover', title, screenshotUrl: isStillInFront ? screenshotUrl : undefined };
}
