// Records the planted page into test/fixtures, which the matcher's tests replay. Run it on an idle machine.
import { writeFile } from 'node:fs/promises';
import { encodeCapture } from '../src/capture/file.ts';
import { launchBrowser } from '../src/cli/launch.ts';
import { startRecording } from '../src/cli/recording.ts';
import { serveFolder } from '../src/cli/serve.ts';

const BACK_ENDS = {
  swiftshader: { seed: 1, args: ['--use-angle=swiftshader'] },
  llvmpipe: { seed: 2, args: ['--use-angle=gl-egl', '--ignore-gpu-blocklist'] },
};

const server = await serveFolder('test/pages/planted');
for (const [name, { seed, args }] of Object.entries(BACK_ENDS)) {
  const browser = await launchBrowser({ args });
  const page = await browser.newPage();
  const recording = await startRecording(page);
  await page.goto(`${server.origin}/?seed=${seed}`, { timeout: 0 });
  await page.waitForFunction('window.plantedDone', { polling: 500, timeout: 120_000 });
  await writeFile(`test/fixtures/planted-${name}.json`, JSON.stringify(await page.evaluate('planted')));
  await writeFile(`test/fixtures/planted-${name}.hitchscope`, encodeCapture(await recording.finish()));
  await browser.close();
}
server.close();
