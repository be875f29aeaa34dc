import type { Frame, Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { DEFAULT_THRESHOLDS } from '../src/analysis/thresholds.ts';
import { PANEL_PORT } from '../src/background/protocol.ts';
import { Capture } from '../src/capture/capture.ts';
import { type FolderServer, serveFolder } from '../src/cli/serve.ts';
import { type ExtensionBrowser, launchWithExtension, textsOf } from './support/panel.ts';
import { pressIn } from './support/press.ts';

/** No eval, no styles, no images and no HTML from strings. */
const STRICT_POLICY =
  "default-src 'none'; script-src 'self' 'unsafe-inline'; frame-src *; img-src data:; require-trusted-types-for 'script'";
const MARKUP = '"><img src=x id=injected>';
const COMMANDS = '.commandListComponent li';

let extension: ExtensionBrowser;
let strict: FolderServer;
let engines: FolderServer;
let page: Page;
let devtools: Page;
let panel: Frame;
const requests: string[] = [];

beforeAll(async () => {
  [extension, strict, engines] = await Promise.all([
    launchWithExtension(),
    serveFolder('test/pages/raw', { 'Content-Security-Policy': STRICT_POLICY }),
    serveFolder('dist/engines'),
  ]);
  ({ page, devtools, panel } = await extension.inspect());
  for (const each of [page, devtools]) each.on('request', (request) => void requests.push(request.url()));
});
afterAll(async () => {
  await extension.browser.close();
  for (const server of [strict, engines]) server.close();
});

const press = (selector: string, text?: string) => pressIn(panel, selector, text);
const shown = (selector: string) => expect.poll(() => textsOf(panel, selector));

/** Opens a page, and waits until the panel shows its context. */
async function open(url: string, start?: () => Promise<unknown>): Promise<void> {
  await page.goto('about:blank');
  await Promise.all([page.waitForNavigation(), press('button[title^="Clear"]')]);
  await shown('.recording-state').not.toEqual(['Recording']);
  await page.goto(url);
  await start?.();
  await press('[role="tab"]', 'Draws');
}

async function awaitViewer(): Promise<Frame> {
  const viewer = await devtools.waitForFrame((frame) => frame.url().endsWith('/viewer.html'));
  await viewer.waitForSelector(COMMANDS).catch(() => {});
  expect(await textsOf(panel, '.spector [role="alert"]')).toEqual([]);
  return viewer;
}

async function closeDialog(): Promise<void> {
  await press('.spector button[title="Back to Draws"]');
  await shown('.spector').toEqual([]);
}

/** Everything that Spector.js alters when it is used as its README says. Functions are compared by identity. */
const TRACES = `(() => {
  const ids = (Performance.functionIds ??= new Map());
  const idOf = (value) => ids.get(value) ?? ids.set(value, ids.size).get(value);
  const describe = (owner) => Object.entries(Object.getOwnPropertyDescriptors(owner ?? {}))
    .map(([name, { value }]) => (typeof value === 'function' ? name + idOf(value) : name));
  const objects = [gl, gl.canvas, instancing, program, sprite, layer, framebuffer, tint];
  const prototypes = objects.map((object) => object && Object.getPrototypeOf(object));
  return {
    members: [window, Function.prototype, String.prototype, ...objects, ...prototypes].map(describe),
    html: document.documentElement.outerHTML,
    ...describePage(),
  };
})()`;

test.each(['webgl', 'webgl2'])(
  'a %s frame that draws on demand under a strict policy is shown, and is left as it was',
  async (api) => {
    const url = `${strict.origin.replace('127.0.0.1', 'localhost')}/inspected.html?api=${api}&onDemand`;
    let frame!: Frame;
    await open(`${strict.origin}/blank.html`, async () => {
      await page.evaluate(
        (src) => void document.body.append(Object.assign(document.createElement('iframe'), { src })),
        url,
      );
      frame = await page.waitForFrame(url);
      await frame.waitForFunction('window.frameCount === 0');
      await frame.evaluate(`program.__SPECTOR_Metadata = {
        name: ${JSON.stringify(MARKUP)},
        link: { help: ${JSON.stringify(MARKUP)} },
        visual: { picture: ${JSON.stringify(MARKUP)} },
      }; drawFrame(); drawFrame()`);
    });
    // With an error that the page has not asked for, and on WebGL 2 a read target that is not the draw target.
    const draw = `gl.getUniformLocation(program, '<i id=injected>'); gl.viewport(0, 0, -1, -1); drawFrame();
      if (gl.READ_FRAMEBUFFER) gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
      gl.bindTexture(gl.TEXTURE_2D, sprite); gl.drawArrays(gl.TRIANGLES, 0, 3)`;
    await frame.evaluate(draw);
    const before = await frame.evaluate(TRACES);
    expect(before).toMatchObject({ error: 0x501 });
    requests.length = 0;

    await press('button', 'Open in Spector.js');
    await shown('.spector h2').toEqual(['Waiting for the page to draw']);
    await frame.evaluate(draw);
    const viewer = await awaitViewer();

    const commands = await textsOf(viewer, COMMANDS);
    const names = commands.map((text) => /^\w+/.exec(text)![0]);
    expect(commands[0]).toContain('<i id=injected>');
    expect(names.filter((name) => name.startsWith('draw'))).toEqual([
      ...Array<string>(3).fill('drawArrays'),
      api === 'webgl' ? 'drawArraysInstancedANGLE' : 'drawArraysInstanced',
      'drawArrays',
    ]);
    // Two of these go through a method that the page has kept.
    expect(names.filter((name) => name === 'uniform4f')).toHaveLength(3);
    await shown('.spector [role="status"]').toEqual([`${commands.length} calls`]);

    await viewer.$$eval(`${COMMANDS}.drawCall`, (items) => (items.at(-1) as HTMLElement).click());
    const details = expect.poll(async () => (await textsOf(viewer, '.commandDetailComponent')).join());
    await details.toContain('value: 0, 0.5000, 0, 1');
    await details.toContain(MARKUP);
    expect(await viewer.$$('.visualStateListComponent img[src^="data:image/png"]')).not.toEqual([]);
    expect(await viewer.$('#injected')).toBeNull();
    await pressIn(viewer, `${COMMANDS} a`, 'Fragment');
    await expect.poll(async () => (await textsOf(viewer, '.ace_content')).join()).toContain('gl_FragColor');

    // The parameters that GL will tell also show which extensions are enabled.
    expect(await frame.evaluate(TRACES)).toEqual(before);
    expect(requests.filter((each) => each.endsWith('/viewer.js'))).toHaveLength(1);
    expect(requests.filter((each) => !/^(?:chrome-extension|data|devtools):/.test(each))).toEqual([]);
    await closeDialog();
  },
);

test('waiting can be cancelled, and a page that goes away says so', async () => {
  await open(`${strict.origin}/inspected.html?api=webgl2&onDemand`, () => page.evaluate('drawFrame()'));
  const before = await page.evaluate(TRACES);
  await press('button', 'Open in Spector.js');
  await shown('.spector h2').toEqual(['Waiting for the page to draw']);
  expect(await page.evaluate(TRACES)).not.toEqual(before);
  await press('.spector button', 'Cancel');
  await expect.poll(() => page.evaluate(TRACES)).toEqual(before);

  await press('button', 'Open in Spector.js');
  await shown('.spector h2').toEqual(['Waiting for the page to draw']);
  await page.goto(`${strict.origin}/blank.html`);
  await shown('.spector [role="alert"]').toEqual([expect.stringContaining('has gone')]);
  await closeDialog();
});

/** What has been recorded, as a second panel would get it. */
async function readCapture(): Promise<Capture> {
  const lines = await panel.evaluate(`new Promise((resolve) => {
    const port = chrome.runtime.connect({ name: '${PANEL_PORT}' });
    const lines = [];
    port.onMessage.addListener((message) => {
      lines.push(...(message.lines ?? []));
      if (message.type === 'allHitches') resolve(lines), port.disconnect();
    });
    const { tabId } = chrome.devtools.inspectedWindow;
    port.postMessage({ type: 'arm', tabId, recordCount: 0, thresholds: ${JSON.stringify(DEFAULT_THRESHOLDS)} });
  })`);
  const capture = new Capture();
  for (const line of lines as string[]) capture.add(JSON.parse(line));
  return capture;
}

test('an engine that keeps its methods is captured whole, outside the statistics and the counts', async () => {
  await open(`${engines.origin}/phaser/index.html?objects=30`, () =>
    page.waitForFunction('window.sceneFrame > 5'),
  );
  await press('button', 'Open in Spector.js');
  const commands = await textsOf(await awaitViewer(), COMMANDS);
  expect(commands.filter((text) => text.startsWith('draw')).length).toBeGreaterThanOrEqual(30);

  const readFrames = async () => (await readCapture()).documents.at(-1)!.frames;
  const isPastCapture = (frames: { isSuspended: boolean }[]) =>
    frames.some(({ isSuspended }) => isSuspended) && !frames.at(-1)!.isSuspended;
  await expect.poll(readFrames).toSatisfy(isPastCapture);
  const frames = await readFrames();
  const countsOf = ({ work }: (typeof frames)[number]) =>
    work.map(({ draws, textureBinds, syncCalls }) => ({ draws, textureBinds, syncCalls }));
  const steadyCounts = countsOf(frames.at(-1)!);
  expect(steadyCounts[0]!.draws).toBe(commands.filter((text) => text.startsWith('draw')).length);
  for (const frame of frames.filter(({ isSuspended }) => isSuspended))
    expect(countsOf(frame)).toEqual(steadyCounts);
  await closeDialog();
});
