// For the package as a whole: the demo carries engines too.
import { mkdir, writeFile } from 'node:fs/promises';
import { isOutsideBrowser, noticesFor } from '../notices.js';

export async function build() {
  await mkdir('dist', { recursive: true });
  await writeFile('dist/THIRD-PARTY-NOTICES.txt', noticesFor(['src', 'demo'], isOutsideBrowser));
}
