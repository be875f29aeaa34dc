import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gunzipSync } from 'node:zlib';
import type { ElementHandle, Frame, Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { distPath } from '../src/cli/dist.ts';
import { type FolderServer, serveFolder } from '../src/cli/serve.ts';
import {
  type ExtensionBrowser,
  type Inspected,
  launchWithExtension,
  textsOf,
  waitForPointer,
} from './support/panel.ts';
import { pressIn } from './support/press.ts';
import { visitViews } from './support/views.ts';

const AXE_SOURCE = readFileSync(createRequire(import.meta.url).resolve('axe-core/axe.min.js'), 'utf8');
const LIVE_ONLY =
  /^(Reload|Clear and|Inspect a|Open in Spector|Show me|Try with|Full size|Calibrate|Drive|Live$)/;

const folder = mkdtempSync(join(tmpdir(), 'hitchscope-report-'));
let extension: ExtensionBrowser;
let server: FolderServer;
let inspected: Inspected;
let reportPath: string;
let panelFindings: string[];

beforeAll(async () => {
  [extension, server] = await Promise.all([
    launchWithExtension(['--window-size=1280,900']),
    serveFolder('test/pages'),
  ]);
  const session = await extension.browser.target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: folder });
  inspected = await extension.inspect();
  await inspected.page.goto(`${server.origin}/hostile/index.html?token=SECRET-page-query`);
  await inspected.page.waitForFunction('window.isDone', { polling: 100 });
});
afterAll(async () => {
  await extension.browser.close();
  server.close();
  rmSync(folder, { recursive: true });
});

const shown = (frame: Frame, selector: string) => expect.poll(() => textsOf(frame, selector));
const showView = (frame: Frame, id: string) => pressIn(frame, `[aria-label="Views"] [data-tab="${id}"]`);
const findingsIn = (frame: Frame) =>
  frame.$$eval('[data-finding]', (cards) => cards.map((card) => card.getAttribute('data-finding')!).sort());

/** Returns the path of the file that `action` downloads. */
async function downloaded(action: () => Promise<unknown>): Promise<string> {
  const finished = () => readdirSync(folder).filter((name) => /^hitchscope-.*(?<!crdownload)$/.test(name));
  await action();
  await expect.poll(finished).toHaveLength(1);
  const [name] = finished();
  const path = join(folder, `${readdirSync(folder).length}-${name}`);
  writeFileSync(path, readFileSync(join(folder, name!)));
  rmSync(join(folder, name!));
  return path;
}

/** `attempts` has every request, error and breach of the page's policy. */
async function openOffline(path: string): Promise<{ page: Page; frame: Frame; attempts: string[] }> {
  const page = await extension.browser.newPage();
  const url = pathToFileURL(path).href;
  const attempts: string[] = [];
  page.on('request', (request) => {
    if (request.url() !== url && !request.url().startsWith('data:')) attempts.push(request.url());
  });
  page.on('console', (message) => message.type() === 'error' && attempts.push(message.text()));
  page.on('pageerror', (error) => attempts.push(String(error)));
  await page.setOfflineMode(true);
  await page.goto(url);
  return { page, frame: page.mainFrame(), attempts };
}

async function choose(frame: Frame, path: string): Promise<void> {
  await expect.poll(() => frame.$('.capture-picker input')).not.toBeNull();
  await ((await frame.$('.capture-picker input')) as ElementHandle<HTMLInputElement>).uploadFile(path);
}

function drop(frame: Frame, name: string, bytes: Buffer): Promise<void> {
  return frame.$eval(
    '.panel',
    (panel, fileName, base64) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(
        new File([Uint8Array.from(atob(base64), (char) => char.charCodeAt(0))], fileName),
      );
      panel.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    },
    name,
    bytes.toString('base64'),
  );
}

/** The hostile page's markup would run, or make an element that names "pwned". */
async function expectOnlyText(frame: Frame, view: string): Promise<void> {
  const state = await frame.evaluate(() => ({
    hasRun: 'pwned' in globalThis,
    injected: document.querySelector(
      '[src*=pwned]:not([src^="data:"]), [href*=pwned], [onerror], #root script',
    ),
    isReordered: document.getElementById('root')!.textContent.includes('\u202e'),
    hasFailed: document.getElementById('root')!.textContent.includes('could not be drawn'),
  }));
  expect(state, view).toEqual({ hasRun: false, injected: null, isReordered: false, hasFailed: false });
}

test('one click saves a report that opens offline, with the panel’s findings under the user’s settings', async () => {
  const { page, panel } = inspected;
  await expect.poll(() => findingsIn(panel)).toContain('compile-hitches');
  // No frame is this long, so a report that lost the setting would have the hitch that the panel now lacks.
  await pressIn(panel, 'button[title="Settings"]');
  await panel.$eval('input[aria-label^="Shortest hitch"]', (input) => {
    input.value = '600000';
    input.dispatchEvent(new Event('change', { bubbles: true }));
  });
  await expect.poll(() => findingsIn(panel)).not.toContain('compile-hitches');
  await waitForPointer(inspected);
  reportPath = await downloaded(() => panel.click('button[title^="Inspect a frame, and save"]'));
  await page.evaluate('window.requestAnimationFrame = () => 0');
  panelFindings = await findingsIn(panel);
  expect(panelFindings).toContain('late-programs');
  await pressIn(panel, '.settings button', 'Reset');
  await pressIn(panel, 'button[title="Settings"]');

  const report = await openOffline(reportPath);
  await expect.poll(() => findingsIn(report.frame)).toEqual(panelFindings);
  await shown(report.frame, '.cover h1').toEqual([expect.stringContaining('<img src=pwned>')]);
  await showView(report.frame, 'draws');
  await shown(report.frame, '.draws-headline').toEqual([expect.stringMatching(/^28 draws/)]);
  await showView(report.frame, 'overview');
  await expect.poll(() => findingsIn(report.frame)).toEqual(panelFindings);
  await pressIn(report.frame, 'button[title="Settings"]');
  await pressIn(report.frame, '.settings button', 'Reset');
  await expect.poll(() => findingsIn(report.frame)).toContain('compile-hitches');
  expect(report.attempts).toEqual([]);

  // The policy holds even for a script that tries.
  await report.page.setOfflineMode(false);
  const tryToFetch = (url: string) =>
    fetch(url, { mode: 'no-cors' }).then(
      () => 'sent',
      () => 'refused',
    );
  expect(await report.page.evaluate(tryToFetch, `${server.origin}/hostile/payloads.js`)).toBe('refused');
  await report.page.close();

  const html = readFileSync(reportPath, 'utf8');
  const base64 = /<script id="hitchscope-capture" type="application\/gzip">([\w+/=]+)<\/script>/.exec(
    html,
  )![1]!;
  const records = gunzipSync(Buffer.from(base64, 'base64')).toString();
  expect(records.includes('/hostile/index.html')).toBe(true);
  expect((records + html).match(/.{0,200}SECRET-.{0,60}/g)).toBeNull();
  expect(html.match(/ace_editor|SPECTOR\.Spector/)?.[0]).toBeUndefined();
});

test('markup from the page stays text in every view of the panel', async () => {
  await visitViews(inspected.panel, (view) => expectOnlyText(inspected.panel, view));
});

test('every view of the report is text, read-only and accessible', async () => {
  const { page, frame, attempts } = await openOffline(reportPath);
  await pressIn(frame, 'button[title="Settings"]');
  await pressIn(frame, '.settings button', 'Reset');
  await frame.evaluate(AXE_SOURCE);
  const faults: string[] = [];
  const hostileViews = new Set<string>();
  await visitViews(frame, async (view) => {
    await expectOnlyText(frame, view);
    if ((await textsOf(frame, 'main'))[0]?.includes('<img src=pwned')) hostileViews.add(view.split('/')[1]!);
    faults.push(
      ...(await textsOf(frame, 'button'))
        .filter((text) => LIVE_ONLY.test(text))
        .map((text) => `${view}: ${text}`),
    );
    const { violations } = (await frame.evaluate(`axe.run({ resultTypes: ['violations'] })`)) as {
      violations: { id: string; impact: string }[];
    };
    for (const { id, impact } of violations)
      if (['serious', 'critical'].includes(impact)) faults.push(`${view}: ${id}`);
  });
  expect(faults).toEqual([]);
  expect([...hostileViews]).toEqual(
    expect.arrayContaining(['summary', 'overview', 'shaders', 'draws', 'textures']),
  );
  expect(attempts).toEqual([]);
  await page.close();
});

test('printing lays out every section, with whole lists and a drawn chart', async () => {
  const { page, frame } = await openOffline(reportPath);
  await showView(frame, 'shaders');
  await shown(frame, '.program-row').not.toEqual([]);
  const programCount = Number((await textsOf(frame, '[data-tab="programs"] .count'))[0]);
  await frame.type('.filters [type="search"]', 'no such program');
  // All in one task, as Firefox runs no microtask between the event and the printing.
  const printed = await page.evaluate(() => {
    dispatchEvent(new Event('beforeprint'));
    const all = (selector: string) => [...document.querySelectorAll(`.paper ${selector}`)];
    const canvas = all('.chart canvas')[0] as HTMLCanvasElement;
    return {
      parts: all('.printed-part > h2').map(({ textContent }) => textContent),
      programs: all('.program-row').length,
      hasFamilies: all('.family-row').length > 0,
      clipped: all('.scroller').filter((list) => getComputedStyle(list).overflowY !== 'visible').length,
      hasChart: canvas.getContext('2d')!.getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean),
    };
  });
  expect(printed).toEqual({
    parts: [
      'Timeline',
      'Hitches',
      'Shaders',
      'Draws',
      'Textures',
      'Device',
      'Simulator',
      'Release checklist',
    ],
    programs: programCount,
    hasFamilies: true,
    clipped: 0,
    hasChart: true,
  });
  const pdf = Buffer.from(await page.pdf()).toString('latin1');
  expect(pdf.match(/\/Type \/Page\b/g)!.length).toBeGreaterThan(4);
  await expect.poll(() => page.$('.paper')).toBeNull();
  await page.close();
});

test('the viewer opens a report, keeps it when a file is bad, and saves it without sources and pictures', async () => {
  const { page, frame, attempts } = await openOffline(distPath('viewer/index.html'));
  await choose(frame, reportPath);
  await expect.poll(() => findingsIn(frame)).toEqual(panelFindings);
  await drop(frame, 'half.html', readFileSync(reportPath).subarray(0, -1000));
  await shown(frame, '[role="alert"]').toEqual([
    expect.stringMatching(/^half\.html can’t be read: .*cut short/),
  ]);
  expect(await findingsIn(frame)).toEqual(panelFindings);

  await pressIn(frame, 'button[title^="Choose what to save"]');
  await shown(frame, '.save-contents label').toContainEqual(
    expect.stringMatching(/^Shader sources.*\d+ shaders.*B$/),
  );
  await pressIn(frame, '[name="hasShaderSources"]');
  await pressIn(frame, '[name="hasPictures"]');
  const barePath = await downloaded(() => pressIn(frame, '.save-formats button', 'HTML report'));
  const capturePath = await downloaded(() => pressIn(frame, '.save-formats button', 'Capture'));
  expect(gunzipSync(readFileSync(capturePath)).toString()).not.toMatch(/color\.yzwx|data:image/);
  expect(attempts).toEqual([]);
  await page.close();

  const bare = await openOffline(barePath);
  await expect.poll(() => findingsIn(bare.frame)).toEqual(panelFindings);
  await shown(bare.frame, '.about dd').toContain('shader sources and pictures');
  await showView(bare.frame, 'shaders');
  await pressIn(bare.frame, '[data-tab="warmup"]');
  await shown(bare.frame, '.warmup .build-log').toEqual([expect.stringContaining('without shader sources')]);
  await visitViews(bare.frame, (view) => expectOnlyText(bare.frame, view));
  expect(bare.attempts).toEqual([]);
  await bare.page.close();
});

test('the dialog copies Markdown from inside DevTools, and saves the other formats, though the page is still', async () => {
  const { page, panel } = inspected;
  await page.bringToFront();
  await pressIn(panel, 'button[title^="Choose what to save"]');
  const json = await downloaded(() => pressIn(panel, '.save-formats button', 'JSON'));
  const trace = await downloaded(() => pressIn(panel, '.save-formats button', 'Trace'));
  expect(JSON.parse(readFileSync(json, 'utf8')).findings).toContainEqual(
    expect.objectContaining({ id: 'compile-hitches' }),
  );
  expect(JSON.parse(readFileSync(trace, 'utf8')).traceEvents).not.toHaveLength(0);

  await panel.click('.save-formats button::-p-text(Copy as Markdown)');
  await shown(panel, '.save-status').toEqual(['Copied.']);
  await extension.browser
    .defaultBrowserContext()
    .overridePermissions(server.origin, ['clipboard-read', 'clipboard-sanitized-write']);
  await page.bringToFront();
  const markdown = await page.evaluate(() => navigator.clipboard.readText());
  expect(markdown).toMatch(/^#.*After loading it stuttered/s);
  expect(markdown + readFileSync(json, 'utf8') + readFileSync(trace, 'utf8')).not.toContain('SECRET-');

  // As in a DevTools that withholds the newer interface from its panels.
  await page.evaluate(() => navigator.clipboard.writeText(''));
  await panel.evaluate(`navigator.clipboard.writeText = () => Promise.reject(new Error('Not allowed'))`);
  await panel.click('.save-formats button::-p-text(Copy as Markdown)');
  await page.bringToFront();
  await expect.poll(() => page.evaluate(() => navigator.clipboard.readText())).toBe(markdown);
  await pressIn(panel, '.dialog button[title="Close"]');
});

test('the panel opens a dropped report, and goes back to a recording that went on', async () => {
  const { page, panel } = inspected;
  await drop(panel, 'theirs.html', readFileSync(reportPath));
  await shown(panel, '.saved-name').toEqual(['theirs.html']);
  await expect.poll(() => findingsIn(panel)).toEqual(panelFindings);
  await page.reload();
  await page.waitForFunction('window.isDone', { polling: 100 });
  await pressIn(panel, 'button', 'Back to live');
  await shown(panel, '.recording-state').toEqual(['Recording']);
  await expect.poll(async () => (await panel.$$('.context-picker optgroup')).length).toBe(2);
});

test('a recording outlives DevTools among the recent captures, until it is deleted', async () => {
  await inspected.devtools.close();
  const { panel } = await extension.inspect();
  await shown(panel, '.waiting .recent > p').toEqual([
    expect.stringMatching(/^1 of 10 captures, in \d+ kB of 200/),
  ]);
  await pressIn(panel, '.recent li button');
  await expect.poll(() => findingsIn(panel)).toContain('compile-hitches');
  await pressIn(panel, 'button', 'Back to live');

  const options = await extension.browser.newPage();
  await options.goto(`chrome-extension://${extension.extensionId}/src/devtools/viewer.html`);
  await pressIn(options.mainFrame(), '.recent button[title^="Delete"]');
  await shown(options.mainFrame(), '.recent > p').toEqual([expect.stringMatching(/^None yet/)]);
  await shown(panel, '.recent li').toEqual([]);
});
