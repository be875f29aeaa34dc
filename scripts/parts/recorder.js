// The scripts that are evaluated in pages and workers through a debugging protocol.
import { pageScript } from '../bundlers.js';

export async function build() {
  await pageScript('src/content/injected.ts', 'dist/recorder', 'injected.js');
  await pageScript('src/content/first-use.ts', 'dist/recorder', 'first-use.js');
  await pageScript('src/content/inspector/main.ts', 'dist/recorder', 'inspector.js');
  await pageScript('src/content/override/main.ts', 'dist/recorder', 'override.js');
}
