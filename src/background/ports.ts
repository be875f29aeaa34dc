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
