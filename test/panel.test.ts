import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import type { Frame, Page } from 'puppeteer-core';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { distPath } from '../src/cli/dist.ts';
import { type FolderServer, serveFolder } from '../src/cli/serve.ts';
import {
  type ExtensionBrowser,
  type Inspected,
  launchWithExtension,
  placeInSources,
  setDevToolsTheme,
  textsOf,
  waitForPointer,
} from './support/panel.ts';

const MARKUP = '<img src=x id=injected>';

/** A probe that never draws, and a loop of three draws a frame whose canvas and program are named in markup. */
const MARKUP_PAGE = `<!doctype html><body><script>
  document.createElement('canvas').getContext('webgl');
  const canvas = document.body.appendChild(document.createElement('canvas'));
  canvas.id = '${MARKUP}';
  const gl = canvas.getContext('webgl2');
  const program = gl.createProgram();
  program.__SPECTOR_Metadata = { name: '${MARKUP}' };
  for (const [type, body] of [[gl.VERTEX_SHADER, 'gl_Position = vec4(0)'], [gl.FRAGMENT_SHADER, 'gl_FragColor = vec4(1)']]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, 'void main() { ' + body + '; }');
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  const texture = gl.createTexture();
  (function frame() {
    gl.useProgram(program);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    for (const vertices of [3, 6, 9]) gl.drawArrays(gl.TRIANGLES, 0, vertices);
    requestAnimationFrame(frame);
  })();
</script>`;

const markupServer = createServer(({ url }, response) =>
  response.setHeader('Content-Type', 'text/html').end(url === '/' ? MARKUP_PAGE : '<p>No WebGL here'),
);
const markupUrl = () => `http://127.0.0.1:${(markupServer.address() as AddressInfo).port}/`;
let extension: ExtensionBrowser;
let demo: FolderServer;
let page: Page;
let devtools: Page;
let panel: Frame;

beforeAll(async () => {
  [extension, demo] = await Promise.all([
    launchWithExtension(['--window-size=1280,900']),
    serveFolder(distPath('demo')),
    once(markupServer.listen(0, '127.0.0.1'), 'listening'),
  ]);
});
afterAll(async () => {
  await extension.browser.close();
  demo.close();
  markupServer.close();
});

/** The tests of a group share one tab, since DevTools takes seconds to open. */
function useTab(open: () => Promise<Inspected>) {
  beforeAll(async () => {
    ({ page, devtools, panel } = await open());
    await waitForPointer({ page, devtools, panel });
  });
  afterAll(() => page.close());
}

const texts = (selector: string) => textsOf(panel, selector);
const expectText = (selector: string) => expect.poll(async () => (await texts(selector)).join('\n'));
const click = (selector: string) => panel.locator(selector).click();
const showPane = (id: string) => click(`[data-tab="${id}"]`);

describe('a material that appears mid-run', () => {
  const sourceLines = readFileSync('demo/late-material/scene.ts', 'utf8').split('\n');
  const renderSite = `scene.ts:${sourceLines.findLastIndex((line) => line.includes('renderer.render(')) + 1}`;
  const sentence = new RegExp(`Frame \\d+ took .+ ms: .*MeshStandardMaterial.* at ${renderSite}\\.`);
  const compileFinding = '[data-finding="compile-hitches"]';

  useTab(async () => {
    const inspected = await extension.inspect();
    await inspected.page.goto(`${demo.origin}/late-material/`);
    await inspected.page.waitForFunction('window.sceneFrame > 240', { timeout: 60_000 });
    // With the loop stopped, nothing moves under the pointer.
    await inspected.page.evaluate('window.requestAnimationFrame = () => 0');
    return inspected;
  });

  test('is explained, with its source line, without a click', async () => {
    await expectText(`${compileFinding} li`).toMatch(sentence);
    await expectText(`${compileFinding} code`).toContain('compileAsync');
  });

  test('opens in the hitch list from its finding, and leads on to its calls', async () => {
    await click('::-p-text(Fit all)');
    await click(`${compileFinding} li .link`);
    await expectText('.hitch[aria-current="true"] .hitch-row').toMatch(sentence);
    await expectText('.hitch-details').toContain('gem appears');
    await click('.hitch-details .calls');
    await expectText('.log-row').toContain('MeshStandardMaterial');
    await click('[title="Lift this filter"]');
  });

  test('is filtered out by a range that misses it', async () => {
    const pacedFrames = () =>
      panel.$eval('[data-frames]', (span) => Number(span.getAttribute('data-frames')));
    await showPane('statistics');
    await panel.waitForSelector('[data-frames]');
    const allFrames = await pacedFrames();
    const chart = (await (await panel.$('.chart-surface'))!.boundingBox())!;
    const mark = (await (await panel.$('.hitch-marks [aria-pressed="true"]'))!.boundingBox())!;
    const y = chart.y + chart.height - 5;
    await devtools.mouse.move((mark.x + mark.width + chart.x + chart.width) / 2, y);
    await devtools.mouse.down();
    await devtools.mouse.move(chart.x + chart.width, y, { steps: 3 });
    await devtools.mouse.up();

    await expect.poll(pacedFrames).toBeLessThan(allFrames / 2);
    await showPane('hitches');
    await expectText('.pane').not.toContain('MeshStandardMaterial');
    await showPane('log');
    await click('[title="Show compiles"]');
    await expectText('.pane').toContain('No kept call matches');
    await showPane('findings');
    await expect.poll(() => texts(compileFinding)).toEqual([]);
    await click('[title="Clear the range"]');
    await expectText(compileFinding).toMatch(sentence);
  });

  test('makes no finding once loading is set to end after it', async () => {
    await click('[title="Settings"]');
    await panel.waitForSelector('.settings');
    await panel.type('[aria-label="End of loading in seconds"]', '9999\n');
    await expectText('.pane').toMatch(/No findings yet.*while loading/);
    await click('::-p-text(Reset)');
    await expectText(compileFinding).toMatch(sentence);
  });

  test('has a call site that opens in Sources', async () => {
    await click(`${compileFinding} .site`);
    await expect.poll(() => placeInSources(devtools)).toBe(renderSite);
  });
});

describe('a page that was already running', () => {
  useTab(async () => {
    const running = await extension.browser.newPage();
    await running.goto(markupUrl());
    return extension.inspect(running);
  });

  test('shows live counts at once, and offers a reload that adds its compiles', async () => {
    await expectText('[data-count="draws"]').toBe('Draws 3');
    await expectText('[data-count="links"]').toBe('Compiles 0 in all');
    await click('[data-notice="attached-late"] .primary-button');
    await expectText('[data-count="links"]').toBe('Compiles 1 in all');
    expect(await texts('.notice')).toEqual([]);
  });

  test('has a log that can be searched', async () => {
    await showPane('log');
    await expectText('.log-row').toContain('Bind texture');
    await panel.locator('[type="search"]').fill('bind');
    await expectText('.log-row[data-kind]').toMatch(/^(.*Bind texture.*\n?)+$/);
    await panel.locator('[type="search"]').fill('img -draw -use -wait');
    await expectText('.log-row[data-kind]').toMatch(/^.*Link.*$/);
  });

  test('has its markup shown as text', async () => {
    await expectText('.log-row').toContain(MARKUP);
    await expectText('.context-picker').toContain(`#${MARKUP}`);
    expect(await panel.$('#injected')).toBeNull();
  });

  test('has a picker that tells its contexts apart', async () => {
    const options = await texts('.context-picker optgroup option');
    const pick = (note: string) =>
      panel.select('.context-picker', String(parseInt(options.find((text) => text.endsWith(note))!) - 1));
    await pick('never drew');
    await expectText('[data-count="draws"]').toBe('Draws 0');
    await pick('earlier page');
    await expectText('.notice').toContain('earlier page');
    await panel.select('.context-picker', 'automatic');
    await expectText('[data-count="links"]').toBe('Compiles 1 in all');
  });

  test('has a chart that works from the keyboard', async () => {
    await panel.focus('.chart-surface');
    await devtools.keyboard.down('Shift');
    for (let step = 0; step < 3; step++) await devtools.keyboard.press('ArrowLeft');
    await devtools.keyboard.up('Shift');
    await expectText('.read-out').toMatch(/frame/i);
    await expectText('.bar .chip').toMatch(/s to .* s/);
    await devtools.keyboard.press('Escape');
    await expectText('.bar .chip').toBe('');
  });

  test('starts afresh on "Clear and reload"', async () => {
    await click('[title^="Clear the recording"]');
    await expectText('.context-picker').not.toContain('earlier page');
    await expectText('[data-count="draws"]').toBe('Draws 3');
  });
});

describe('a tab with nothing to record', () => {
  useTab(() => extension.inspect());

  test('asks for a page, and then waits for WebGL', async () => {
    await expectText('.empty-state h2').toBe('Open a WebGL page in this tab');
    await page.goto(`${markupUrl()}plain`);
    await expectText('.empty-state h2').toBe('No WebGL on this page yet');
  });

  test('follows the theme of DevTools', async () => {
    await setDevToolsTheme(devtools, 'dark');
    await panel.waitForSelector('[data-theme="dark"]');
  });
});
