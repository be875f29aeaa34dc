// Writes docs/images/overview.png from the built extension and demo. Run it on a quiet machine:
// other work shows up in the picture as hitches of unknown cause.
import { mkdir } from 'node:fs/promises';
import { setTimeout } from 'node:timers/promises';
import { distPath } from '../src/cli/dist.ts';
import { serveFolder } from '../src/cli/serve.ts';
import { dockDevTools, launchWithExtension } from '../test/support/panel.ts';

/** Near the width of a README, so that the text is shown at its own size. */
const WIDTH_PX = 960;
const PAGE_HEIGHT_PX = 340;
const DEVTOOLS_HEIGHT_PX = 524;
const SETTLING_MS = 3000;
/** Enough to fill the chart's ten seconds. */
const FRAMES_SHOWN = 560;

const [extension, demo] = await Promise.all([launchWithExtension(), serveFolder(distPath('demo'))]);
try {
  const { page, devtools, panel } = await extension.inspect();
  await devtools.setViewport({ width: WIDTH_PX, height: PAGE_HEIGHT_PX + DEVTOOLS_HEIGHT_PX });
  await dockDevTools(devtools, 'bottom', DEVTOOLS_HEIGHT_PX);
  await page.setViewport({ width: WIDTH_PX, height: PAGE_HEIGHT_PX });
  // DevTools is still busy starting up, which would stall the page.
  await setTimeout(SETTLING_MS);
  await page.goto(`${demo.origin}/late-material/`);
  await page.$eval('canvas', (canvas) => canvas.scrollIntoView({ block: 'center' }));
  await page.waitForFunction(`window.sceneFrame > ${FRAMES_SHOWN}`, { polling: 500 });
  // Taking a picture stalls the page, so its loop is stopped first.
  await page.evaluate('window.requestAnimationFrame = () => 0');
  await panel.$eval('[data-finding="compile-hitches"] li .link', (link) => (link as HTMLElement).click());

  // A screenshot of DevTools has a hole where the page is, so the page's own is laid into it.
  const pagePicture = await page.screenshot({ encoding: 'base64', captureBeyondViewport: false });
  await devtools.evaluate(async (base64) => {
    const image = Object.assign(new Image(), { src: `data:image/png;base64,${base64}` });
    image.style.cssText = 'position: fixed; top: 0; left: 0; z-index: 1000';
    await document.body.appendChild(image).decode();
  }, pagePicture);
  await mkdir('docs/images', { recursive: true });
  await devtools.screenshot({ path: 'docs/images/overview.png' });
} finally {
  await extension.browser.close();
  demo.close();
}
