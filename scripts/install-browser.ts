// Makes sure that there is each browser that is named, or Chromium: the one that is found, else the system's
// package, else Puppeteer's download.
import { spawnSync } from 'node:child_process';
import { detectBrowserPlatform, install, resolveBuildId } from '@puppeteer/browsers';
import {
  type BrowserName,
  BROWSERS,
  DOWNLOAD_FOLDER,
  findBrowser,
  findOnPath,
  installAdvice,
} from '../src/cli/find-browser.ts';
import { hasDisplay, XVFB_ADVICE } from '../src/cli/firefox/display.ts';
import { messageOf } from '../src/message-of.ts';

/** Mesa is all the WebGL that Firefox has without a GPU, and the benchmark's second back end in Chromium. */
const MESA_AND_FONTS = ['libgl1-mesa-dri', 'libgl1', 'libegl1', 'libgles2', 'fonts-liberation'];

function aptGet(...args: string[]): boolean {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  return spawnSync('apt-get', ['-qq', ...args], { stdio: ['ignore', 'ignore', 'inherit'], env }).status === 0;
}

function installSystemPackage(name: string): boolean {
  // Only root may, and nobody should be asked for a password by `npm test`.
  if (process.getuid?.() !== 0) return false;
  const packages = [name, ...MESA_AND_FONTS];
  console.error(`Installing ${packages.join(', ')} with apt-get…`);
  return aptGet('update') && aptGet('install', '-y', '--no-install-recommends', ...packages);
}

async function download(name: BrowserName): Promise<void> {
  const browser = BROWSERS[name].download;
  console.error(`Downloading ${browser} to ${DOWNLOAD_FOLDER}…`);
  const platform = detectBrowserPlatform();
  if (!platform) throw new Error('There is no download for this system.');
  const buildId = await resolveBuildId(browser, platform, 'stable');
  await install({ browser, buildId, cacheDir: DOWNLOAD_FOLDER });
}

function stop(message: string): never {
  console.error(message);
  process.exit(2);
}

const names = process.argv.length > 2 ? process.argv.slice(2) : ['chromium'];
for (const name of names as BrowserName[]) {
  if (!Object.hasOwn(BROWSERS, name)) stop(`${name} is not one of ${Object.keys(BROWSERS).join(', ')}.`);
  const { debianPackage, label } = BROWSERS[name];
  try {
    if (!(await findBrowser(name)) && !(installSystemPackage(debianPackage) && (await findBrowser(name))))
      await download(name);
  } catch (error) {
    stop(`${label} is not ready: ${messageOf(error)}\n${installAdvice(name)}`);
  }
  if (name === 'firefox' && !hasDisplay() && !findOnPath('Xvfb') && !installSystemPackage('xvfb'))
    stop(`Firefox needs an X display for WebGL, even headless. ${XVFB_ADVICE}`);
}
