import { afterAll, beforeAll, expect, test } from 'vitest';
import { type FolderServer, serveFolder } from '../src/cli/serve.ts';
import { type ExtensionBrowser, type Inspected, launchWithExtension, textsOf } from './support/panel.ts';

const MARKUP = '<img src=x id=injected>';
let extension: ExtensionBrowser;
let server: FolderServer;
let inspected: Inspected;

beforeAll(async () => {
  [extension, server] = await Promise.all([launchWithExtension(), serveFolder('test/pages')]);
  inspected = await extension.inspect();
  await inspected.page.goto(`${server.origin}/textures/index.html`);
  await inspected.page.evaluate((markup) => {
    const { gl, upload, shown, play } = makeStage();
    shown.push(upload('hero', paintSheet(1024)), upload(markup, paintSheet(64, 40)));
    upload('spare', paintSheet(600, 80));
    for (let index = 0; index < 5000; index++) upload(`tile ${index}`, new ImageData(1, 1));
    gl.bindRenderbuffer(gl.RENDERBUFFER, ((window as any).target = gl.createRenderbuffer()));
    gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, 500, 500);
    void play();
  }, MARKUP);
}, 60_000);
afterAll(async () => {
  await extension.browser.close();
  server.close();
});

const shown = (selector: string) => expect.poll(() => textsOf(inspected.panel, selector));
const firstNames = (count: number) =>
  expect.poll(async () =>
    (await textsOf(inspected.panel, '.texture-row [data-column="name"]')).slice(0, count),
  );

async function activate(selector: string, text = ''): Promise<void> {
  const button = await inspected.panel.waitForSelector(text ? `${selector}::-p-text(${text})` : selector);
  await button!.evaluate((element) => element.dispatchEvent(new MouseEvent('click', { bubbles: true })));
}

test('a finding leads to its texture, in a list that sorts and filters before any inspection', async () => {
  const { panel } = inspected;
  await shown('[data-finding="undrawn-textures"] h3').toEqual(['1 texture uploaded but never drawn']);
  await activate('[data-finding="undrawn-textures"] .link.subject');
  await shown('.texture-details h3').toEqual(['spare']);
  await shown('[data-fact="Use"]').toEqual([expect.stringContaining('Never bound during a draw')]);
  await shown('.texture-details .stack-line').toContainEqual(expect.stringContaining('stage.js'));
  await firstNames(4).toEqual(['hero', 'spare', 'Renderbuffer 1', MARKUP]);
  await shown('.texture-total').toEqual(['5,004 listed, 6.7 MB']);
  expect((await panel.$$('.texture-row')).length).toBeLessThan(100);
  expect(await panel.$('#injected')).toBeNull();

  await activate('.grid-head [data-column="binds"]');
  await firstNames(2).toEqual(['hero', MARKUP]);
  await panel.locator('.textures [type="search"]').fill('tile 4999');
  await firstNames(2).toEqual(['tile 4999']);
  await panel.locator('.textures [type="search"]').fill('hero');
  await activate('.texture-row', 'hero');
});

test('an inspection adds the picture, its overlay and its draws', async () => {
  const { panel } = inspected;
  const pictureWidth = () =>
    expect.poll(() => panel.$$eval('.sheet img', (images) => images[0]?.naturalWidth));
  await activate('.textures > .bar .tool-button');
  await shown('[data-fact="Read by"]').toEqual(['1 draw: #1']);
  await shown('[data-fact="Filled"]').toEqual(['42% is not fully transparent']);
  await activate('.sheet-tools button', 'Filled');
  const isCovered = await panel.$eval('canvas.mask-overlay', (canvas) =>
    [0.25, 0.5].map(
      (at) => canvas.getContext('2d')!.getImageData(at * canvas.width, at * canvas.height, 1, 1).data[3]! > 0,
    ),
  );
  expect(isCovered).toEqual([false, true]);
  await pictureWidth().toBe(64);
  await activate('.sheet-tools button', 'Full size');
  await pictureWidth().toBe(1024);
});

test('memory is split by kind, in the chart and in its table', async () => {
  await activate('.textures [data-tab="memory"]');
  await shown('.memory-legend > *').toEqual([
    'Now: 6.7 MB',
    'Textures 5.7 MB',
    'Render targets 1.0 MB',
    'Buffers 24 B',
  ]);
  await inspected.page.evaluate('stage.gl.deleteRenderbuffer(target)');
  await activate('.memory .tool-button', 'Table');
  await shown('[role="listitem"]:last-child .memory-row > :not(:first-child)').toEqual([
    '5.7 MB',
    '0 B',
    '24 B',
    '5.7 MB',
  ]);
});
