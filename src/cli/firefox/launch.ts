import { rmSync } from 'node:fs';
import { mkdir, mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Browser, launch, type LaunchOptions } from 'puppeteer-core';
import { hasDisplay, startVirtualDisplay } from './display.ts';
import { ENVIRONMENT, PREFERENCES } from './preferences.ts';

export async function launchFirefox(options: LaunchOptions, args: readonly string[]): Promise<Browser> {
  const display = hasDisplay() ? undefined : await startVirtualDisplay();
  const userDataDir = await mkdtemp(join(tmpdir(), 'hitchscope-firefox-'));
  const cleanUp = (): void => {
    process.off('exit', cleanUp);
    display?.close();
    rmSync(userDataDir, { recursive: true, force: true, maxRetries: 3 });
  };
  try {
    // The sandbox lets content processes read this folder only if it is there at the start: see worker-scripts.ts.
    await mkdir(join(userDataDir, 'chrome'));
    const browser = await launch({
      ...options,
      browser: 'firefox',
      userDataDir,
      extraPrefsFirefox: PREFERENCES,
      env: { ...process.env, ...ENVIRONMENT, ...(display && { DISPLAY: display.name }) },
      // Workers, source maps and DevTools can be reached only from the browser's own window: see bidi.ts.
      args: ['--remote-allow-system-access', ...args],
    });
    process.once('exit', cleanUp);
    browser.process()?.once('exit', cleanUp);
    return browser;
  } catch (error) {
    cleanUp();
    throw error;
  }
}
