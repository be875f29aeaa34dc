import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { Browser, getInstalledBrowsers } from '@puppeteer/browsers';
import { UserError } from './errors.ts';

export const BROWSER_SETTING = 'HITCHSCOPE_BROWSER';
export const DOWNLOAD_FOLDER = join(homedir(), '.cache', 'puppeteer');

const NAMES_ON_PATH = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'];
const USUAL_PLACES = [
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

export const INSTALL_ADVICE =
  'Install Chromium or Google Chrome (Debian: "sudo apt-get install chromium"; elsewhere: ' +
  `"npx @puppeteer/browsers install chrome@stable --path ${DOWNLOAD_FOLDER}"), or set ${BROWSER_SETTING} to its executable.`;

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The setting wins, then PATH, the usual install folders, and Puppeteer's downloads. */
export async function findBrowser(): Promise<string | undefined> {
  const chosen = process.env[BROWSER_SETTING];
  if (chosen) {
    if (isProgram(chosen)) return chosen;
    throw new UserError(`${BROWSER_SETTING} is set to ${chosen}, which is not a program.`);
  }
  const folders = (process.env['PATH'] ?? '').split(delimiter);
  const downloads = await getInstalledBrowsers({ cacheDir: DOWNLOAD_FOLDER });
  return [
    ...NAMES_ON_PATH.flatMap((name) => folders.map((folder) => join(folder, name))),
    ...USUAL_PLACES,
    ...downloads
      .filter(({ browser }) => browser === Browser.CHROME)
      .map(({ executablePath }) => executablePath),
  ].find(isProgram);
}
