/** The tab that `record` uses: in a browser of its own, or in one that is running and must be left as it was. */
import {
  type Browser,
  connect,
  type ConnectOptions,
  type Page,
  type Target,
  TargetType,
} from 'puppeteer-core';
import { atMost } from '../at-most.ts';
import { bareText, bareUrl } from '../capture/url-details.ts';
import { messageOf } from '../message-of.ts';
import { UserError } from './errors.ts';
import type { BrowserName } from './find-browser.ts';
import { launchBrowser } from './launch.ts';

/** A device farm may first have to start the browser. */
const CONNECT_TIMEOUT_MS = 60_000;
/** A tab that is frozen or stuck never answers. */
const TAB_ANSWER_MS = 1000;
const CLOSE_TIMEOUT_MS = 10_000;

export interface BrowserOptions {
  browser?: BrowserName;
  browserArg?: string[];
  headed?: boolean;
  connect?: string;
}

export interface Tab {
  page: Page;
  /** Never rejects: the page or the browser may have gone. */
  close(): Promise<void>;
}

function tryFor<Result>(limitMs: number, work: Promise<Result>): Promise<Result | undefined> {
  return atMost(limitMs, work).catch(() => undefined);
}

function addressOf(url: string, name?: BrowserName): ConnectOptions {
  if (name !== 'firefox') return /^ws/i.test(url) ? { browserWSEndpoint: url } : { browserURL: url };
  // Firefox prints its address without the path.
  const socket = new URL(url.replace(/^http/i, 'ws'));
  if (socket.pathname === '/') socket.pathname = '/session';
  return { browserWSEndpoint: socket.href, protocol: 'webDriverBiDi' };
}

async function connectTo(endpoint: string, name?: BrowserName): Promise<Browser> {
  const url = endpoint.includes('://') ? endpoint : `http://${endpoint}`;
  if (!/^(http|ws)s?:/i.test(url) || !URL.canParse(url) || /^\d+$/.test(endpoint))
    throw new UserError(
      '--connect takes an address such as http://127.0.0.1:9222, or one that starts with ws://.',
    );
  const address = addressOf(url, name);
  // A device farm's address holds its key, and this may end up in a job's log.
  const failure = (why: string): UserError =>
    new UserError(`No browser answers at ${bareUrl(url)}: ${bareText(why)}`);
  const browser = await atMost(
    CONNECT_TIMEOUT_MS,
    connect({ ...address, defaultViewport: null }).catch((error: unknown) => {
      // A WebSocket fails with an event, which is no `Error`.
      throw failure(messageOf((error as { error?: unknown }).error ?? error));
    }),
  );
  if (!browser) throw failure(`it was silent for ${CONNECT_TIMEOUT_MS / 1000} s`);
  return browser;
}

/** Through a bare session, as making a `Page` of another's tab would set things up in it. */
async function sendTo(target: Target, method: 'Runtime.evaluate' | 'Page.bringToFront'): Promise<unknown> {
  const session = await target.createCDPSession();
  try {
    if (method === 'Page.bringToFront') return await session.send(method);
    return (await session.send(method, { expression: '!document.hidden' })).result.value;
  } finally {
    await session.detach();
  }
}

async function borrowTab(browser: Browser): Promise<Tab> {
  const others = browser.targets().filter((target) => target.type() === TargetType.PAGE);
  const sights = await Promise.all(
    others.map((target) => tryFor(TAB_ANSWER_MS, sendTo(target, 'Runtime.evaluate'))),
  );
  const page = await browser.newPage();
  const pages = [page];
  const followPopups = (opener: Page): void =>
    void opener.on('popup', (popup) => {
      if (!popup) return;
      pages.push(popup);
      followPopups(popup);
    });
  followPopups(page);
  return {
    page,
    async close() {
      await tryFor(CLOSE_TIMEOUT_MS, Promise.allSettled(pages.map((each) => each.close())));
      // The browser would show the neighbour of the closed tab, and not the one that it showed before.
      const shown = others.filter((_, index) => sights[index] === true);
      await tryFor(
        TAB_ANSWER_MS,
        Promise.allSettled(shown.map((target) => sendTo(target, 'Page.bringToFront'))),
      );
      await tryFor(CLOSE_TIMEOUT_MS, browser.disconnect());
    },
  };
}

async function ownTab(browser: Browser): Promise<Tab> {
  return { page: await browser.newPage(), close: () => tryFor(CLOSE_TIMEOUT_MS, browser.close()) };
}

export async function openTab({
  connect: endpoint,
  browser: name,
  headed,
  browserArg,
}: BrowserOptions): Promise<Tab> {
  const browser = await (endpoint === undefined
    ? launchBrowser({ browser: name, headed, args: browserArg })
    : connectTo(endpoint, name));
  return (endpoint === undefined ? ownTab : borrowTab)(browser).catch((error: unknown) => {
    throw new UserError(`The browser opened no tab: ${messageOf(error)}`);
  });
}
