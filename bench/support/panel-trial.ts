/** What a user does in the real panel: "Reload cold", follow the route, "Try with warm-up", follow it again. */
import { setTimeout as delay } from 'node:timers/promises';
import type { Frame } from 'puppeteer-core';
import type { Inspected } from '../../test/support/panel.ts';

const DONE_POLL_MS = 300;
/** The panel gets frames in batches, and makes its proof anew twice a second. */
const CATCH_UP_MS = 1500;

/** The proof's table, by the label of each row. */
export type PanelTrial = Map<string, { before: string; after: string }>;

async function press(panel: Frame, selector: string): Promise<void> {
  const element = await panel.waitForSelector(selector);
  await element!.evaluate((button) => (button as HTMLElement).click());
}

/** `isDone` is an expression that holds in the page at the end of its route. */
export async function tryInPanel(
  { page, panel }: Inspected,
  url: string,
  isDone: string,
): Promise<PanelTrial> {
  const followRoute = async (button: string): Promise<void> => {
    await Promise.all([page.waitForNavigation(), press(panel, button)]);
    await page.waitForFunction(isDone, { polling: DONE_POLL_MS });
    await delay(CATCH_UP_MS);
  };
  await page.goto(url);
  await press(panel, '[data-tab="shaders"]');
  await press(panel, '[data-tab="warmup"]');
  await followRoute('button[title^="Reload with the browser"]');
  await followRoute('button::-p-text(Try with warm-up)');
  const rows = await panel.$$eval('.proof tbody tr', (elements) =>
    elements.map(({ cells }) => Array.from(cells, ({ textContent }) => textContent)),
  );
  return new Map(rows.map(([label, before, after]) => [label!, { before: before!, after: after! }]));
}
