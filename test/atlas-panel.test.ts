import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Frame, Page } from 'puppeteer-core';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { decodePng } from '../src/analysis/atlas/png.ts';
import { type FolderServer, serveFolder } from '../src/cli/serve.ts';
import { countDifferentPixels, DEMO_FOLDER, readPicture, scenePath } from './support/demo-scenes.ts';
import { type ExtensionBrowser, launchWithExtension, textsOf } from './support/panel.ts';
import { pressIn } from './support/press.ts';

interface Box {
  x: number;
  y: number;
  w: number;
  h: number;
}

const downloads = mkdtempSync(join(tmpdir(), 'hitchscope-atlases-'));
let extension: ExtensionBrowser;
let project: FolderServer;
let exported: FolderServer;
let page: Page;
let panel: Frame;

beforeAll(async () => {
  [extension, project, exported] = await Promise.all([
    launchWithExtension(),
    serveFolder('.'),
    serveFolder(downloads, { 'Access-Control-Allow-Origin': '*' }),
  ]);
  ({ page, panel } = await extension.inspect());
  const session = await extension.browser.target().createCDPSession();
  await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: downloads });
});
afterAll(async () => {
  await extension.browser.close();
  for (const server of [project, exported]) server.close();
  rmSync(downloads, { recursive: true });
});

const press = (selector: string, text?: string) => pressIn(panel, selector, text);
const shown = (selector: string) => expect.poll(() => textsOf(panel, selector));
const readJson = (name: string) => JSON.parse(readFileSync(join(downloads, name), 'utf8'));
const framesOf = (sheet: string): Record<string, { frame: Box }> => readJson(`${sheet}.json`).frames;

async function openAtlasPane(path: string): Promise<void> {
  await page.goto('about:blank');
  await Promise.all([page.waitForNavigation(), press('button[title^="Clear"]')]);
  await shown('.recording-state').not.toEqual(['Recording']);
  await page.goto(`${project.origin}/${path}`);
  await press('[role="tab"]', 'Textures');
  await press('[role="tab"]', 'Atlas');
  await press('.empty-state button', 'Inspect a frame');
  await shown('.atlas-proposal h2').toHaveLength(1);
}

function setField(name: string, value: number): Promise<void> {
  const change = (input: Element, text: string) => {
    (input as HTMLInputElement).value = text;
    input.dispatchEvent(new Event('change'));
  };
  return panel.$eval(`.atlas input[name="${name}"]`, change, String(value));
}

async function exportFiles(button: string, names: string[]): Promise<void> {
  for (const name of readdirSync(downloads)) rmSync(join(downloads, name));
  await press('.atlas button', button);
  await expect.poll(() => readdirSync(downloads).sort()).toEqual(names.toSorted());
}

test('the atlas exported from a PixiJS scene draws the same picture in PixiJS and in Phaser', async () => {
  await page.evaluateOnNewDocument('window.__PIXI_RENDERER_INIT__ = (renderer) => (window.pixi = renderer)');
  await openAtlasPane(`${DEMO_FOLDER}/${scenePath({ id: 'loose-textures', count: 300 }, 'unoptimised')}`);
  // Of the scene's 64 kinds of jewel, its 300 sprites use 62.
  await shown('.atlas-proposal h2').toEqual(['62 textures that break batches would fit 1 page']);
  await shown('.atlas-proposal figcaption').toEqual(['256 × 256, 62 textures, 54% occupied']);
  expect((await textsOf(panel, '.atlas-savings dd'))[0]).toMatch(/^\d+ a frame: \d+ become 1$/);

  await setField('pagePx', 200);
  const sheets = ['atlas-1', 'atlas-2'];
  await shown('.atlas-proposal figcaption').toHaveLength(2);
  await exportFiles(
    'Export atlas',
    sheets.flatMap((sheet) => [`${sheet}.json`, `${sheet}.png`]),
  );

  const original = await readPicture(page);
  const scene = (await page.evaluate(`({
    width: pixi.width,
    height: pixi.height,
    background: pixi.background.color.toHex(),
    sprites: pixi.lastObjectRendered.children.map(({ x, y, alpha, texture }) => ({ x, y, alpha, name: texture.source.label })),
  })`)) as { sprites: { name: string }[] };
  // Textures with no name are numbered as they are made, which PixiJS does at their first use.
  const labels = [...new Set(scene.sprites.map(({ name }) => name))];
  const names = sheets.flatMap((sheet) => Object.keys(framesOf(sheet)));
  names.sort(new Intl.Collator('en', { numeric: true }).compare);
  const setup = JSON.stringify({
    ...scene,
    sheets: sheets.map((sheet) => `${exported.origin}/${sheet}`),
    sprites: scene.sprites.map((sprite) => ({ ...sprite, name: names[labels.indexOf(sprite.name)] })),
  });
  // Phaser rounds a sprite's alpha its own way.
  for (const [draw, levels] of [
    ['drawWithPixi', 0],
    ['drawWithPhaser', 3],
  ] as const) {
    await page.goto(`${project.origin}/test/pages/atlas/loader.html`);
    await page.evaluate(`${draw}(${setup})`);
    expect(countDifferentPixels(await readPicture(page), original, levels), draw).toBe(0);
  }
});

test('Phaser’s textures are packed, though it sets them to repeat', async () => {
  await openAtlasPane('dist/engines/phaser/index.html?objects=90');
  await shown('.atlas-proposal h2').toEqual([expect.stringMatching(/^\d+ textures .* 1 page$/)]);
  expect((await textsOf(panel, '.atlas-left-out')).join()).not.toContain('repeat');
});

/** As test/pages/atlas/mixed.html fills its textures. */
const texelAt = (x: number, y: number) => [x % 256, y % 256, 201, 1 + ((x + y) % 3)];

async function pixelReader(name: string): Promise<(x: number, y: number) => number[]> {
  const { data, width } = await decodePng(new Uint8Array(readFileSync(join(downloads, name))));
  return (x, y) => [...data.subarray((y * width + x) * 4, (y * width + x + 1) * 4)];
}

test('what can’t be packed is left out with its reason, and the rest is exported exactly', async () => {
  await openAtlasPane('test/pages/atlas/mixed.html');
  await setField('pagePx', 512);
  await setField('paddingPx', 3);
  await shown('.atlas-left-out summary').toHaveLength(6);
  await panel.$$eval('.atlas-left-out details', (lists) => lists.forEach((list) => (list.open = true)));
  await shown('.atlas-left-out details').toEqual([
    expect.stringMatching(/repeat.*tiled 8 × 8$/i),
    expect.stringMatching(/render target.*target 8 × 8$/),
    expect.stringMatching(/every frame.*ticker 8 × 8$/),
    expect.stringMatching(/exceeds a page.*sheet.png 1024 × 1024$/),
    expect.stringMatching(/filtering.*smooth 8 × 8$/),
    expect.stringMatching(/format.*srgb 8 × 8$/),
  ]);
  await shown('.atlas-savings b').toEqual(['3', '3']);
  for (const count of [5, 4]) {
    await press('.atlas [type="checkbox"]');
    await shown('.atlas-proposal h2').toEqual([expect.stringContaining(`${count} textures`)]);
  }

  await exportFiles('Export atlas', ['atlas.json', 'atlas.png']);
  const frames = framesOf('atlas');
  expect(Object.keys(frames).sort()).toEqual(['coin', 'coin (2)', 'constructor (2)', 'unused repeat']);
  const pixelAt = await pixelReader('atlas.png');
  for (const { frame } of Object.values(frames)) {
    // The padding, the edges and the middle.
    const offsets = [-3, -1, 0, 1, frame.w >> 1, frame.w - 1, frame.w + 2];
    const clamp = (offset: number) => Math.min(Math.max(offset, 0), frame.w - 1);
    expect(offsets.map((y) => offsets.map((x) => pixelAt(frame.x + x, frame.y + y)))).toEqual(
      offsets.map((y) => offsets.map((x) => texelAt(clamp(x), clamp(y)))),
    );
  }
});

test('a sparse sheet is found, and its repack keeps every pixel and says where it went', async () => {
  await shown('.atlas-repacks .atlas-offer p:first-child').toEqual([
    expect.stringMatching(
      /^sheet.png is 1024 × 1024 and 2% filled. A repack saves (3\.9|4\.1) MB of its 4.2 MB/,
    ),
  ]);
  await exportFiles('Export repack', [
    'sheet-repacked.json',
    'sheet-repacked.png',
    'sheet-repacked-moves.json',
  ]);
  const moves: { from: Box; to: Box }[] = readJson('sheet-repacked-moves.json').moves;
  const pixelAt = await pixelReader('sheet-repacked.png');
  for (const island of (await page.evaluate('ISLANDS')) as Box[]) {
    const { from, to } = moves.find(({ from: { x, w } }) => x <= island.x && island.x < x + w)!;
    for (const [x, y] of [
      [island.x, island.y],
      [island.x + island.w - 1, island.y + island.h - 1],
    ] as const)
      expect(pixelAt(x - from.x + to.x, y - from.y + to.y)).toEqual(texelAt(x, y));
  }

  await press('.atlas button', 'Keep what was drawn');
  await shown('.atlas-warning').toEqual([expect.stringContaining('only the inspected frame')]);
  await shown('.atlas-repacks figcaption').toEqual([expect.stringContaining('1 region,')]);
  await press('[role="tab"]', 'Overview');
  await shown('[data-finding="sparse-atlas"] h3').toEqual(['1 sheet is mostly empty']);
});
