// Redraws the extension's PNG icons from icon.svg, as Chromium takes no SVG there.
import { readFile } from 'node:fs/promises';
import { launchBrowser } from '../src/cli/launch.ts';

const browser = await launchBrowser();
const page = await browser.newPage();
await page.setContent(
  `<style>body { margin: 0 } svg { display: block }</style>${await readFile('src/icons/icon.svg', 'utf8')}`,
);
for (const sizePx of [16, 32, 48, 128]) {
  await page.setViewport({ width: sizePx, height: sizePx });
  await page.screenshot({ path: `src/icons/icon-${sizePx}.png`, omitBackground: true });
}
await browser.close();
