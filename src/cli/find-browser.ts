import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';
import { Browser, getInstalledBrowsers } from '@puppeteer/browsers';
import { UserError } from './errors.ts';

export type BrowserName = 'chromium' | 'firefox';

export const DOWNLOAD_FOLDER = join(homedir(), '.cache', 'puppeteer');

interface BrowserKind {
  label: string;
  /** The environment variable that names its executable. */
  setting: string;
  namesOnPath: string[];
  usualPlaces: string[];
  debianPackage: string;
  download: Browser;
}

export const BROWSERS: Record<BrowserName, BrowserKind> = {
  chromium: {
    label: 'Chromium or Google Chrome',
    setting: 'HITCHSCOPE_BROWSER',
    namesOnPath: ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome.exe'],
    usualPlaces: [
      '/Applications/Chromium.app/Contents/MacOS/Chromium',
      '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
      'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
    ],
    debianPackage: 'chromium',
    download: Browser.CHROME,
  },
  firefox: {
    label: 'Firefox',
    setting: 'HITCHSCOPE_FIREFOX',
    namesOnPath: ['firefox', 'firefox-esr', 'firefox.exe'],
    usualPlaces: [
      '/Applications/Firefox.app/Contents/MacOS/firefox',
      'C:\\Program Files\\Mozilla Firefox\\firefox.exe',
    ],
    debianPackage: 'firefox-esr',
    download: Browser.FIREFOX,
  },
};

export function installAdvice(name: BrowserName): string {
  const { label, debianPackage, download, setting } = BROWSERS[name];
  return (
    `Install ${label} (Debian: "sudo apt-get install ${debianPackage}"; elsewhere: ` +
    `"npx @puppeteer/browsers install ${download}@stable --path ${DOWNLOAD_FOLDER}"), or set ${setting} to its executable.`
  );
}

function isProgram(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

export function findOnPath(...names: string[]): string | undefined {
  const folders = (process.env['PATH'] ?? '').split(delimiter);
  return names.flatMap((name) => folders.map((folder) => join(folder, name))).find(isProgram);
}

/** The setting wins, then PATH, the usual install folders, and Puppeteer's downloads. */
export async function findBrowser(name: BrowserName = 'chromium'): Promise<string | undefined> {
  const { setting, namesOnPath, usualPlaces, download } = BROWSERS[name];
  const chosen = process.env[setting];
  if (chosen) {
    if (isProgram(chosen)) return chosen;
    throw new UserError(`${setting} is set to ${chosen}, which is not a program.`);
  }
  const downloads = (await getInstalledBrowsers({ cacheDir: DOWNLOAD_FOLDER }))
    .filter(({ browser }) => browser === download)
    .map(({ executablePath }) => executablePath);
  return findOnPath(...namesOnPath) ?? [...usualPlaces, ...downloads].find(isProgram);
}
