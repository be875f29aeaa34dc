import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Frame, Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { type FolderServer, serveFolder } from '../src/cli/serve.ts';
import { parseWarmupList } from '../src/warmup/list.ts';
import { type ExtensionBrowser, launchWithExtension, textsOf } from './support/panel.ts';

const MARKUP = '<img src=x id=injected>';
const downloads = mkdtempSync(join(tmpdir(), 'hitchscope-downloads-'));
let extension: ExtensionBrowser;
let server: FolderServer;
let page: Page;
let panel: Frame;

beforeAll(async () => {
  [extension, server] = await Promise.all([launchWithExtension(), serveFolder('.')]);
  ({ page, panel } = await extension.inspect());
});
afterAll(async () => {
  await extension.browser.close();
  server.close();
  rmSync(downloads, { recursive: true });
});

const shown = (selector: string) => expect.poll(() => textsOf(panel, selector));

/** Whatever size DevTools has, and so whether or not the element is scrolled into view. */
async function press(selector: string, text = ''): Promise<void> {
  const click = (elements: Element[], wanted: string) => {
    const element = elements.find(({ textContent }) => textContent?.includes(wanted));
    (element as HTMLElement | undefined)?.click();
    return Boolean(element);
  };
  await expect.poll(() => panel.$$eval(selector, click, text)).toBe(true);
}

const stopLoop = () => page.evaluate('void (window.requestAnimationFrame = () => 0)');

test('an added light leads from its finding to the variant, its diff and its family', async () => {
  await page.goto(`${server.origin}/dist/demo/added-light/index.html`);
  await shown('[data-finding="mass-rebuild"] h3').toEqual([
    'One change rebuilt 4 programs: point lights 1 → 2',
  ]);
  await page.waitForFunction('window.sceneFrame > 160', { polling: 100 });
  await stopLoop();
  await shown('[data-finding="compile-hitches"], [data-finding$="-programs"]').toEqual([]);

  await press('[data-finding="mass-rebuild"] .link', 'MeshStandardMaterial');
  await shown('.shader-details h2').toEqual(['MeshStandardMaterial #7late']);
  await shown('.differences li').toEqual(['point lights 1 → 2']);
  await shown('.pipelines li').toEqual([
    expect.stringMatching(/^triangles to the canvas, opaque.*scene\.ts:\d+/),
  ]);

  await press('[data-tab="diff"]');
  await shown('.group-title').toContainEqual(expect.stringMatching(/^Vertex shader: /));
  await shown('[data-mark="added"]').toContainEqual(expect.stringMatching(/\b2\b/));

  await press('[data-tab="fragment"]');
  await panel.type('.split-details input', 'uniform PointLight pointLights');
  await shown('[data-mark="match"]').toEqual([expect.stringContaining('pointLights[ 2 ]')]);
  await shown('[data-mark="match"] [data-token="keyword"]').toEqual(['uniform']);

  await panel.type('.split-list input', 'point lights');
  await expect.poll(() => panel.$eval('.program-row', (row) => row.parentElement!.ariaSetSize)).toBe('4');

  await press('[data-tab="families"]');
  await shown('.options tbody th').toEqual([
    expect.stringMatching(/^point lights 1, 2Fix the number of lights/),
  ]);
});

test('errors are shown on their line, and text from the page stays text', async () => {
  await page.goto(`${server.origin}/test/pages/shaders/index.html`);
  await page.evaluate(async (markup) => {
    const { gl, link, named, play } = makeStage();
    const program = link(named(markup), `gl_FragColor = missing; // ${markup}`);
    for (const shader of gl.getAttachedShaders(program)) gl.getShaderInfoLog(shader);
    await play(5);
  }, MARKUP);
  await press('[data-tab="shaders"]');
  await press('[data-tab="programs"]');
  await press('.program-row', MARKUP);
  await shown('.build-log').toEqual([
    expect.stringMatching(/^The fragment shader failedERROR: 0:5: 'missing'/),
  ]);
  await press('.build-log .link');
  await shown('[data-mark="error"]').toEqual([`gl_FragColor = missing; // ${MARKUP}`]);
  expect(await panel.$('#injected')).toBeNull();
});

test('Reload cold gives the browser new sources, which the page never sees, and Reload does not', async () => {
  // Only the browser's own function, which this other world has, tells what the browser was given.
  const sources = async () => {
    const session = await page.createCDPSession();
    const { frameTree } = await session.send('Page.getFrameTree');
    const { executionContextId } = await session.send('Page.createIsolatedWorld', {
      frameId: frameTree.frame.id,
    });
    const read = `(() => {
      const gl = document.querySelector('canvas').getContext('webgl2');
      return gl.getShaderSource(gl.getAttachedShaders(gl.getParameter(gl.CURRENT_PROGRAM))[0]);
    })()`;
    const { result } = await session.send('Runtime.evaluate', {
      expression: read,
      contextId: executionContextId,
    });
    return { browser: result.value as string, page: (await page.evaluate(read)) as string };
  };
  const after = async (title: string) => {
    await Promise.all([page.waitForNavigation(), press(`button[title^="${title}"]`)]);
    return sources();
  };
  await page.goto(`${server.origin}/test/pages/raw/draws.html?count=2`);
  await press('[data-tab="shaders"]');
  const plain = await sources();
  const colds = [await after('Reload with the browser'), await after('Reload with the browser')];
  await shown('.cold-note').toEqual([expect.stringContaining('driver')]);
  expect(colds.map((cold) => cold.page)).toEqual([plain.page, plain.page]);
  expect(new Set([plain, ...colds].map(({ browser }) => browser)).size).toBe(3);
  expect(await after('Reload the page')).toEqual(plain);
  await shown('.cold-note').toEqual([]);
});

test('the warm-up is exported and tried, and each pipeline is marked', async () => {
  await page.goto(`${server.origin}/test/pages/shaders/route.html`);
  await page.evaluate('playRoute("water", "smoke")');
  await press('[data-tab="shaders"]');
  await press('[data-tab="warmup"]');
  await shown('.pipeline-row .link').toEqual(['plain #1', 'water #2', 'smoke #3']);

  const session = await extension.browser.target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: downloads });
  await press('button', 'Export list');
  await expect.poll(() => readdirSync(downloads)).toEqual(['pipelines.json']);
  const list = parseWarmupList(readFileSync(join(downloads, 'pipelines.json'), 'utf8'));
  expect(list.programs.map(({ name }) => name)).toEqual(['plain', 'water', 'smoke']);
  await press('button', 'Export script');
  await expect.poll(() => readdirSync(downloads)).toContain('warmup.js');
  expect(readFileSync(join(downloads, 'warmup.js'), 'utf8')).toContain('globalThis.hitchscopeWarmup');

  await Promise.all([page.waitForNavigation(), press('button', 'Try with warm-up')]);
  await page.evaluate('playRoute("water", "fire")');
  await shown('.pipeline-row > :first-child').toEqual([
    'plain #1too late',
    'water #2ready',
    'fire #3missed',
    'smokenever drawn',
  ]);
  await shown('.proof thead th').toEqual(['Before', 'With warm-up']);
  await shown('.cold-note').toHaveLength(1);
  await press('[data-tab="programs"]');
  await shown('.program-row [data-column="name"]').toEqual(['plain', 'waterwarmed', 'firelate']);
  await press('[data-tab="overview"]');
  await shown('[data-finding="late-programs"] li, [data-finding="compile-hitches"] li').toContainEqual(
    expect.stringContaining('fire'),
  );
  expect((await textsOf(panel, '[data-finding="late-programs"] li')).join()).not.toContain('water');
  await shown('[data-finding="undrawn-programs"] li').toEqual([
    'smoke: the warm-up script built 1 pipeline that the page never drew.',
  ]);
});

test('a context in a frame can be exported, and the pane says why it can’t be tried', async () => {
  await page.goto(`${server.origin}/test/pages/shaders/framed.html`);
  await press('[data-tab="shaders"]');
  await press('[data-tab="warmup"]');
  await shown('.warmup .build-log').toEqual([expect.stringContaining('only into the top page')]);
  await shown('.warmup-actions button').toEqual(['Export script', 'Export list']);
});
