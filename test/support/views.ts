import type { Frame } from 'puppeteer-core';
import { expect } from 'vitest';
import { pressIn } from './press.ts';

/** Opens every tab of the first list, and under each the tabs that it brings, and calls `visit` on each. */
export async function visitViews(
  frame: Frame,
  visit: (path: string) => Promise<unknown>,
  [list, ...innerLists] = ['Views', 'Panes', 'About the program'],
  path = '',
): Promise<void> {
  const tabs = `[role="tablist"][aria-label="${list}"] [role="tab"]`;
  const ids = await frame.$$eval(tabs, (found) => found.map((tab) => (tab as HTMLElement).dataset['tab']!));
  if (ids.length === 0) return void (await visit(path));
  for (const id of ids) {
    await pressIn(frame, `${tabs}[data-tab="${id}"]`);
    await expect.poll(() => frame.$(`${tabs}[data-tab="${id}"][aria-selected="true"]`)).not.toBeNull();
    // Panes that measure themselves draw a frame later.
    await frame.evaluate(async () => {
      for (let frames = 0; frames < 2; frames++) await new Promise(requestAnimationFrame);
    });
    await visitViews(frame, visit, innerLists, `${path}/${id}`);
  }
}
