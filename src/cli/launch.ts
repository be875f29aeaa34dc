import { existsSync } from 'node:fs';
import { type Browser, launch } from 'puppeteer-core';
import { messageOf } from '../message-of.ts';
import { UserError } from './errors.ts';
import { type BrowserName, findBrowser, installAdvice } from './find-browser.ts';
import { hasDisplay } from './firefox/display.ts';
import { launchFirefox } from './firefox/launch.ts';

export { hasDisplay };

export interface LaunchOptions {
  browser?: BrowserName;
  headed?: boolean;
  args?: readonly string[];
  /** Lets extensions be installed, and DevTools windows be driven as pages. */
  withDevTools?: boolean;
}

function hasGpu(): boolean {
  return process.platform !== 'linux' || ['/dev/dri', '/dev/nvidiactl', '/dev/dxg'].some(existsSync);
}

function rendererArgs(userArgs: readonly string[]): string[] {
  if (userArgs.some((arg) => arg.startsWith('--use-angle'))) return [];
  // Headless Chromium renders in software unless it is told to use the GPU.
  return hasGpu() ? ['--enable-gpu'] : ['--use-angle=swiftshader'];
}

/** Starts a browser on a fresh profile, so its program cache is cold. The caller handles signals. */
export async function launchBrowser(options: LaunchOptions = {}): Promise<Browser> {
  const { browser = 'chromium', headed = false, args = [], withDevTools = false } = options;
  const executablePath = await findBrowser(browser);
  if (!executablePath) throw new UserError(`No browser was found. ${installAdvice(browser)}`);
  if (headed && !hasDisplay()) {
    throw new UserError('There is no display to open a window on. "hitchscope record" works without one.');
  }
  const common = {
    executablePath,
    headless: !headed,
    defaultViewport: headed ? null : { width: 1280, height: 720 },
    handleSIGINT: false,
    handleSIGTERM: false,
  };
  try {
    if (browser === 'firefox') return await launchFirefox(common, args);
    return await launch({
      ...common,
      pipe: true,
      enableExtensions: withDevTools,
      handleDevToolsAsPage: withDevTools,
      args: [
        // Chromium refuses to start its sandbox as root.
        ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
        '--disable-component-update',
        '--disable-quic',
        // Without it, Chromium no longer falls back to software WebGL.
        '--enable-unsafe-swiftshader',
        ...rendererArgs(args),
        ...args,
      ],
    });
  } catch (error) {
    if (error instanceof UserError) throw error;
    throw new UserError(`${executablePath} did not start: ${messageOf(error)}`);
  }
}
