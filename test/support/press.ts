import type { Frame } from 'puppeteer-core';
import { expect } from 'vitest';

/** Clicks the first match that holds `text`, once there is one, whether or not it is scrolled into view. */
export async function pressIn(frame: Frame, selector: string, text = ''): Promise<void> {
  const click = (elements: Element[], wanted: string) => {
    const element = elements.find(({ textContent }) => textContent?.includes(wanted));
    (element as HTMLElement | undefined)?.click();
    return Boolean(element);
  };
  await expect.poll(() => frame.$$eval(selector, click, text), { message: `${selector} ${text}` }).toBe(true);
}
