import type { Page } from 'puppeteer-core';

/** Whatever a WebGL tool might hook. */
const OWNERS = [
  'WebGLRenderingContext.prototype',
  'WebGL2RenderingContext.prototype',
  'HTMLCanvasElement.prototype',
  'OffscreenCanvas.prototype',
  'PerformanceResourceTiming.prototype',
  'PerformanceNavigationTiming.prototype',
  'Function.prototype',
  'window',
];

/**
 * Names the functions there that are not the browser's own. It asks the inspector, because a wrapper can
 * fool the page's `toString`.
 */
export async function replacedFunctions(page: Page): Promise<string[]> {
  const session = await page.createCDPSession();
  const replaced: string[] = [];
  for (const owner of OWNERS) {
    const { objectId } = (await session.send('Runtime.evaluate', { expression: owner })).result;
    const { result } = await session.send('Runtime.getProperties', {
      objectId: objectId!,
      ownProperties: true,
    });
    for (const { name, value, get, set } of result) {
      const isReplaced = [value, get, set].some(
        (member) =>
          member?.type === 'function' &&
          (member.subtype === 'proxy' || !member.description?.endsWith('{ [native code] }')),
      );
      if (isReplaced) replaced.push(`${owner}.${name}`);
    }
  }
  await session.detach();
  return replaced;
}
