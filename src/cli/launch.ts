import { existsSync } from 'node:fs';
import { type Browser, launch } from 'puppeteer-core';
import { messageOf } from '../message-of.ts';
import { UserError } from './errors.ts';
import { findBrowser, INSTALL_ADVICE } from './find-browser.ts';

export interface LaunchOptions {
  headed?: boolean;
  args?: readonly string[];
  /** Lets extensions be installed, and DevTools windows be driven as pages. */
  withDevTools?: boolean;
}

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env['DISPLAY'] || process.env['WAYLAND_DISPLAY']);
}

function hasGpu(): boolean {
  return process.platform !== 'linux' || ['/dev/dri', '/dev/nvidiactl', '/dev/dxg'].some(existsSync);
}

function rendererArgs(userArgs: readonly string[]): string[] {
  if (userArgs.some((arg) => arg.startsWith('--use-angle'))) return [];
  // Headless Chromium renders in software unless it is told to use the GPU.
  return hasGpu() ? ['--enable-gpu'] : ['--use-angle=swiftshader'];
}

/** Starts Chromium on a fresh profile, so its program cache is cold. The caller handles signals. */
export async function launchBrowser(options: LaunchOptions = {}): Promise<Browser> {
  const { headed = false, args = [], withDevTools = false } = options;
  const executablePath = await findBrowser();
  if (!executablePath) throw new UserError(`No browser was found. ${INSTALL_ADVICE}`);
  if (headed && !hasDisplay()) {
    throw new UserError('There is no display to open a window on. "hitchscope record" works without one.');
  }
  try {
    return await launch({
      executablePath,
      headless: !headed,
      pipe: true,
      enableExtensions: withDevTools,
      handleDevToolsAsPage: withDevTools,
      defaultViewport: headed ? null : { width: 1280, height: 720 },
      handleSIGINT: false,
      handleSIGTERM: false,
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
    throw new UserError(`${executablePath} did not start: ${messageOf(error)}`);
  }
}
