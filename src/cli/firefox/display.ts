import { spawn } from 'node:child_process';
import { UserError } from '../errors.ts';
import { findOnPath } from '../find-browser.ts';

export const XVFB_ADVICE =
  'Install Xvfb and Mesa (Debian: "sudo apt-get install xvfb libgl1 libegl1 libgl1-mesa-dri"), or set DISPLAY.';

export interface VirtualDisplay {
  /** For the DISPLAY variable. */
  name: string;
  close(): void;
}

export function hasDisplay(): boolean {
  return process.platform !== 'linux' || Boolean(process.env['DISPLAY'] || process.env['WAYLAND_DISPLAY']);
}

/** On Linux, Firefox has no WebGL without a display, even when it is headless. */
export async function startVirtualDisplay(): Promise<VirtualDisplay> {
  const executablePath = findOnPath('Xvfb');
  if (!executablePath)
    throw new UserError(`Firefox needs an X display for WebGL, even headless. ${XVFB_ADVICE}`);
  // It picks a free number, and prints it when it is ready. In a group of its own it outlives a Ctrl+C,
  // after which the recording must still be finished.
  const server = spawn(
    executablePath,
    ['-displayfd', '1', '-nolisten', 'tcp', '-screen', '0', '1920x1080x24'],
    {
      stdio: ['ignore', 'pipe', 'pipe'],
      detached: true,
    },
  );
  const close = (): void => {
    process.off('exit', close);
    server.kill();
  };
  process.once('exit', close);
  let complaint = '';
  server.stderr.on('data', (text) => (complaint = String(text)));
  return new Promise((resolve, reject) => {
    const fail = (): void =>
      reject(new UserError(`${executablePath} did not start. ${complaint.trim()}\n${XVFB_ADVICE}`));
    server.once('error', fail).once('close', fail);
    server.stdout.once('data', (number) => resolve({ name: `:${parseInt(String(number))}`, close }));
  });
}
