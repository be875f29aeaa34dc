import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { gunzipSync } from 'node:zlib';
import type { Browser, Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect, test, vi } from 'vitest';
import { whyCutOff } from '../src/capture/cut-off.ts';
import { readCapture } from '../src/cli/files.ts';
import { launchBrowser } from '../src/cli/launch.ts';
import { type FolderServer, serveFolder } from '../src/cli/serve.ts';
import { hitchscope, useScratch } from './support/cli.ts';

const scratch = useScratch();
let browser: Browser;
let server: FolderServer;
let endpoint: string;
let shown: Page;

beforeAll(async () => {
  const profile = scratch('profile');
  server = await serveFolder('test/pages/raw');
  browser = await launchBrowser({
    args: ['--remote-debugging-pipe', '--remote-debugging-port=0', `--user-data-dir=${profile}`],
  });
  const readPort = () => readFileSync(`${profile}/DevToolsActivePort`, 'utf8').split('\n')[0];
  await vi.waitFor(() => expect(readPort()).toMatch(/^\d+$/), 30_000);
  endpoint = `127.0.0.1:${readPort()}`;
  shown = await browser.newPage();
  await shown.goto(`${server.origin}/blank.html`);
  await shown.evaluate('window.work = "unsaved"');
  await browser.newPage();
  await browser.newPage();
  await shown.bringToFront();
});
afterAll(async () => {
  await browser.close();
  server.close();
});

async function browserState() {
  const session = await browser.target().createCDPSession();
  const { targetInfos } = await session.send('Target.getTargets', { filter: [{ type: 'page' }] });
  return {
    tabs: targetInfos.map(({ targetId, url }) => `${targetId} ${url}`).sort(),
    shown: await shown.evaluate('[window.work, document.hidden, navigator.userAgent, innerWidth]'),
  };
}

/** The scenario waits until the page's draws have been sent, and then does `ending`. */
function recordUntil(name: string, ending: string, ...args: string[]) {
  const scenario = `export default async (page) => {
    await page.evaluate('dispatchEvent(new Event("beforeunload")); sleep(100)');
    ${ending}
  };`;
  const out = scratch(`${name}.hitchscope`);
  const url = `${server.origin}/draws.html?count=3&token=SECRET#SECRET`;
  const options = ['--connect', endpoint, '--scenario', scratch(`${name}.mjs`, scenario), '--out', out];
  return { out, run: hitchscope(['record', url, ...options, ...args]) };
}

async function kept(out: string) {
  const { contexts, documents } = await readCapture(out);
  return {
    draws: contexts.map(({ totals }) => totals.draws),
    cutOff: [whyCutOff(documents[0]!) ?? []].flat(),
  };
}

const WAIT = 'await new Promise(() => {});';

test('--connect records a new tab, saves no URL details, and leaves the browser as it was', async () => {
  const before = await browserState();
  const popup = `await Promise.all([new Promise((resolve) => page.once('popup', resolve)), page.evaluate('void open("blank.html")')]);
    await page.bringToFront();`;
  const { out, run } = recordUntil('whole', popup, '--tier', 'low');
  expect(await run).toMatchObject({ code: 0 });
  expect(await kept(out)).toEqual({ draws: [3], cutOff: [] });
  expect(gunzipSync(readFileSync(out)).toString()).not.toContain('SECRET');
  await expect.poll(browserState, { timeout: 5000 }).toEqual(before);
  expect(before.shown).toEqual(['unsaved', false, expect.not.stringContaining('Android'), 1280]);
});

test('SIGTERM keeps what was recorded, and --keep-url-details keeps those', async () => {
  const before = await browserState();
  const { out, run } = recordUntil('term', `console.log('ready'); ${WAIT}`, '--keep-url-details');
  await once(run.child.stdout!, 'data');
  run.child.kill('SIGTERM');
  expect(await run).toMatchObject({ code: 0 });
  expect(await kept(out)).toEqual({ draws: [3], cutOff: ['Interrupted by SIGTERM.'] });
  expect((await readCapture(out)).documents[0]!.url).toContain('token=SECRET');
  await expect.poll(browserState, { timeout: 5000 }).toEqual(before);
});

test.each([
  ['a crash', `(await page.createCDPSession()).send('Page.crash').catch(() => {}); ${WAIT}`, 0, /crashed/],
  ['a closed tab', `await page.close(); ${WAIT}`, 0, /was closed/],
  ['a scenario that throws', `throw new Error('No such button');`, 2, /No such button/],
  ['a rejection that nobody awaits', `Promise.reject(new Error('Stray')); ${WAIT}`, 2, /Stray/],
  // This one comes last.
  ['a closed browser', `await page.browser().close(); ${WAIT}`, 0, /closed/],
])('%s keeps what was recorded, and marks the route as unfinished', async (name, ending, code, why) => {
  const before = await browserState();
  const { out, run } = recordUntil(name, ending);
  const outcome = await run;
  expect(outcome).toMatchObject({ code, stderr: expect.stringMatching(why) });
  expect(outcome.stderr).not.toMatch(/^\s+at /m);
  expect(await kept(out)).toEqual({ draws: [3], cutOff: [expect.stringMatching(why)] });
  if (name !== 'a closed browser') await expect.poll(browserState, { timeout: 5000 }).toEqual(before);
});

test('an endpoint that is no browser exits 2, and its key stays out of the log', async () => {
  const other = createServer((_request, response) => response.writeHead(403).end()).listen(0, '127.0.0.1');
  await once(other, 'listening');
  const address = `ws://127.0.0.1:${(other.address() as AddressInfo).port}/?key=SECRET`;
  const { code, stderr } = await hitchscope([
    'record',
    server.origin,
    '--connect',
    address,
    '--out',
    scratch('none'),
  ]);
  other.close();
  expect(code).toBe(2);
  expect(stderr).toMatch(/No browser answers at .*403/);
  expect(stderr).not.toContain('SECRET');
});
