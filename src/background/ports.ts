import type browser from 'webextension-polyfill';
import type { ToBridge, ToPanel } from './protocol.ts';

export type Port = browser.Runtime.Port;

export function post(port: Port, message: ToPanel | ToBridge): void {
  try {
    port.postMessage(message);
  } catch {
    // It has just closed, and its disconnect event is on the way.
  }
}

/** For what waits on a page, which may be stuck in script or held by the debugger. */
export function atMost(limitMs: number, work: Promise<unknown>): Promise<unknown> {
  return Promise.race([work, new Promise((resolve) => setTimeout(resolve, limitMs))]);
}
