// Makes sure that there is a browser: the one that is found, else the system's package, else Puppeteer's download.
import { spawnSync } from 'node:child_process';
import { Browser, detectBrowserPlatform, install, resolveBuildId } from '@puppeteer/browsers';
import { messageOf } from '../src/message-of.ts';
import { DOWNLOAD_FOLDER, findBrowser, INSTALL_ADVICE } from '../src/cli/find-browser.ts';

/** Chromium, and Mesa for the benchmark's second back end. */
const DEBIAN_PACKAGES = ['chromium', 'libgl1-mesa-dri', 'libegl1', 'libgles2', 'fonts-liberation'];

function aptGet(...args: string[]): boolean {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  return spawnSync('apt-get', ['-qq', ...args], { stdio: ['ignore', 'ignore', 'inherit'], env }).status === 0;
}

function installSystemPackage(): boolean {
  // Only root may, and nobody should be asked for a password by `npm test`.
  if (process.getuid?.() !== 0) return false;
  console.error(`Installing ${DEBIAN_PACKAGES.join(', ')} with apt-get…`);
  return aptGet('update') && aptGet('install', '-y', '--no-install-recommends', ...DEBIAN_PACKAGES);
}

async function download(): Promise<void> {
  console.error(`Downloading Chrome for Testing to ${DOWNLOAD_FOLDER}…`);
  const platform = detectBrowserPlatform();
  if (!platform) throw new Error('There is no download for this system.');
  const buildId = await resolveBuildId(Browser.CHROME, platform, 'stable');
  await install({ browser: Browser.CHROME, buildId, cacheDir: DOWNLOAD_FOLDER });
}

try {
  if (!(await findBrowser()) && !(installSystemPackage() && (await findBrowser()))) await download();
} catch (error) {
  console.error(`No browser is ready: ${messageOf(error)}\n${INSTALL_ADVICE}`);
  process.exit(2);
}
