/** The toolbar button records a tab without DevTools. While it does, a click opens the page that stops and saves. */
import browser from 'webextension-polyfill';
import { hasFact } from './tab-facts.ts';

const SAVING_PAGE = 'src/devtools/toolbar-button/popup.html';

/** The browser forgets a tab's own button at each navigation. */
export async function syncButton(tabId: number): Promise<void> {
  const isHeld = await hasFact(tabId, 'held');
  const { action } = browser;
  await Promise.all([
    action.setPopup({ tabId, popup: isHeld ? `${SAVING_PAGE}?tab=${tabId}` : '' }),
    action.setBadgeBackgroundColor({ tabId, color: '#c5221f' }),
    action.setBadgeText({ tabId, text: isHeld ? 'REC' : '' }),
    action.setTitle({
      tabId,
      title: isHeld ? 'Hitchscope: stop, and save the report. A reload first adds the page’s start-up.' : '',
    }),
    // The tab may have closed.
  ]).catch(() => {});
}
