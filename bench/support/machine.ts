import { availableParallelism, cpus } from 'node:os';
import type { Browser } from 'puppeteer-core';
import { withBrowser } from './browser.ts';

const RENDERER_EXPRESSION = `(() => {
  const gl = document.createElement('canvas').getContext('webgl2');
  return gl && gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL);
})()`;

/** Null where the browser has no WebGL 2. */
export async function rendererOf(browser: Browser): Promise<string | null> {
  const page = await browser.newPage();
  const renderer = (await page.evaluate(RENDERER_EXPRESSION)) as string | null;
  await page.close();
  return renderer;
}

export function describeMachine(): Promise<string> {
  return withBrowser({}, async (browser) =>
    [
      await browser.version(),
      (await rendererOf(browser)) ?? 'no WebGL 2',
      `${availableParallelism()} cores (${cpus()[0]?.model})`,
      `Node.js ${process.version}`,
    ].join('; '),
  );
}
