// Findings recommend each engine's own remedy for late compiles. This shows that those remedies work.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { Browser } from 'puppeteer-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { launchBrowser } from '../src/cli/launch.ts';
import { type FolderServer, serveFolder } from '../src/cli/serve.ts';

const LAST_LOADING_FRAME = 5;
const LATE_FRAME = 8;
/** Leaves time for Babylon.js, which fetches shader code on demand and links a few frames late. */
const LAST_FRAME = 35;
const TIMEOUT_MS = 30_000;

/** The `fix` values of each scene in test/pages/engines that findings rely on. */
const REMEDIES = {
  three: ['compile', 'draw'],
  babylon: ['compile', 'draw'],
  playcanvas: ['draw'],
  pixi: ['draw'],
  phaser: ['draw'],
};

interface Tally {
  draws: number;
  links: number;
}

let browser: Browser;
let server: FolderServer;

beforeAll(async () => {
  server = await serveFolder(join(import.meta.dirname, '../dist/engines'));
  browser = await launchBrowser();
}, TIMEOUT_MS);

afterAll(async () => {
  server?.close();
  await browser?.close();
});

/** Runs in the page: notes the tally each time the scene counts a frame. */
function keepTallyByFrame(): void {
  const page = window as unknown as { tally: Tally; tallyByFrame: Tally[] };
  page.tallyByFrame = [];
  Object.defineProperty(window, 'sceneFrame', {
    get: () => page.tallyByFrame.length - 1,
    set(frame: number) {
      page.tallyByFrame[frame] = { ...page.tally };
    },
  });
}

async function countLateLinks(engine: string, fix = ''): Promise<number> {
  const page = await browser.newPage();
  try {
    await page.evaluateOnNewDocument(
      readFileSync(join(import.meta.dirname, 'pages/engines/tally.js'), 'utf8'),
    );
    await page.evaluateOnNewDocument(keepTallyByFrame);
    await page.goto(
      `${server.origin}/${engine}/?objects=12&late=${LATE_FRAME}&frames=${LAST_FRAME}&fix=${fix}`,
    );
    await page.waitForFunction('window.sceneDone');
    const tallies = (await page.evaluate('tallyByFrame')) as Tally[];
    const drawsIn = (frame: number) => tallies[frame]!.draws - tallies[frame - 1]!.draws;
    // A remedy that only kept the late object off the screen would link nothing either.
    if (fix) expect(drawsIn(LAST_FRAME)).toBeGreaterThan(drawsIn(LAST_LOADING_FRAME));
    return tallies[LAST_FRAME]!.links - tallies[LAST_LOADING_FRAME]!.links;
  } finally {
    await page.close();
  }
}

describe.each(Object.entries(REMEDIES))('%s', { timeout: TIMEOUT_MS }, (engine, fixes) => {
  test('links after loading when nothing is prepared', async () => {
    expect(await countLateLinks(engine)).toBeGreaterThan(0);
  });

  test.each(fixes)('links nothing after loading with fix=%s', async (fix) => {
    expect(await countLateLinks(engine, fix)).toBe(0);
  });
});

test("Phaser's skipUnreadyShaders still links after loading", { timeout: TIMEOUT_MS }, async () => {
  expect(await countLateLinks('phaser', 'skip')).toBeGreaterThan(0);
});
