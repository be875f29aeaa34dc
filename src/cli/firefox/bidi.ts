/** The parts of WebDriver BiDi that Puppeteer doesn't offer. This is the one place that reaches into it. */
import { randomUUID } from 'node:crypto';
import type { Browser, Page } from 'puppeteer-core';

interface ScriptMessage {
  channel: string;
  data: { value?: unknown };
}

interface Connection {
  send(method: string, parameters: object): Promise<{ result: unknown }>;
  on(event: 'script.message', listener: (message: ScriptMessage) => void): void;
  off(event: 'script.message', listener: (message: ScriptMessage) => void): void;
}

/** As an argument of a script, it becomes a function that sends a string to Node.js. */
export interface Channel {
  type: 'channel';
  value: { channel: string };
}

type CallResult =
  | { type: 'success'; result: { value?: unknown } }
  | { type: 'exception'; exceptionDetails: { text: string } };

function connectionOf(browser: Browser): Connection {
  return (browser as unknown as { connection: Connection }).connection;
}

/** Playwright's pages have no `browser`, and its Firefox speaks another protocol. */
export function isFirefoxPage(page: object): page is Page {
  return (page as { browser?(): { protocol?: string } }).browser?.().protocol === 'webDriverBiDi';
}

/** Firefox ends the message of a failed command with a stack of its own code. */
export function withoutBrowserStack(message: string): string {
  return message.replace(/\s+\S*@(chrome|resource):\/\/.*/s, '');
}

export function contextIdOf(page: Page): string {
  return (page.mainFrame() as unknown as { _id: string })._id;
}

export async function send<Result>(browser: Browser, method: string, parameters: object): Promise<Result> {
  return (await connectionOf(browser).send(method, parameters)).result as Result;
}

/** It listens until `signal` aborts. */
export function openChannel(browser: Browser, onText: (text: string) => void, signal: AbortSignal): Channel {
  const id = randomUUID();
  const listener = ({ channel, data }: ScriptMessage): void => {
    if (channel === id && typeof data.value === 'string') onText(data.value);
  };
  connectionOf(browser).on('script.message', listener);
  signal.addEventListener('abort', () => connectionOf(browser).off('script.message', listener));
  return { type: 'channel', value: { channel: id } };
}

/**
 * Calls a function, given as source text, in the window that holds Firefox's tabs, with the browser's own
 * rights. Text from a page must go in as an argument, never into the source. Only primitives come back.
 */
export async function inBrowserWindow(
  browser: Browser,
  functionDeclaration: string,
  ...args: (string | Channel)[]
): Promise<unknown> {
  const { contexts } = await send<{ contexts: { context: string; url: string }[] }>(
    browser,
    'browsingContext.getTree',
    { 'moz:scope': 'chrome', maxDepth: 0 },
  );
  const outcome = await send<CallResult>(browser, 'script.callFunction', {
    functionDeclaration,
    arguments: args.map((value) => (typeof value === 'string' ? { type: 'string', value } : value)),
    target: { context: contexts.find(({ url }) => url.endsWith('/browser.xhtml'))?.context },
    awaitPromise: true,
  });
  if (outcome.type === 'exception') throw new Error(outcome.exceptionDetails.text);
  return outcome.result.value;
}

/** Source text for the tab that shows the context with this id, in whichever window. */
export const TAB_OF_CONTEXT = `((contextId) => {
  const { NavigableManager } = ChromeUtils.importESModule('chrome://remote/content/shared/NavigableManager.sys.mjs');
  const element = NavigableManager.getBrowsingContextById(contextId).embedderElement;
  return element.getTabBrowser().getTabForBrowser(element);
})`;
