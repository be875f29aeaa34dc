import { copyFile, writeFile } from 'node:fs/promises';
import { vite } from './bundlers.js';
import { isOutsideBrowser, noticesFor } from './notices.js';

export async function buildExtension(browser) {
  await vite({ configFile: 'vite.config.ts', mode: browser });
  await copyFile('LICENSE', `dist/${browser}/LICENSE.txt`);
  await writeFile(`dist/${browser}/THIRD-PARTY-NOTICES.txt`, noticesFor(['src'], isOutsideBrowser));
}
