import { readFileSync } from 'node:fs';
import type { Page } from 'puppeteer-core';
import { describe, expect, test } from 'vitest';
import type { Draw, Inspection } from '../src/capture/inspection.ts';
import { type Tools, useRecorder } from './support/record.ts';

const args = process.env['BROWSER_ARGS']?.split(' ');

function boundsInPixels({ bounds, viewport }: Draw) {
  return bounds?.map((edge, side) => Math.round(((edge + 1) / 2) * viewport[2 + (side % 2)]!));
}

/** A share, or the reason why there is none. */
function sharesOf({ sampled }: Inspection, nameOf: (width: number) => string | number) {
  return Object.fromEntries(
    [...sampled].map(([{ width }, area]) => [nameOf(width), area.share ?? area.reason]),
  );
}

/** What the screen shows at these places. */
async function colorsAt(page: Page, ...places: [number, number][]) {
  const png = await page.screenshot({
    encoding: 'base64',
    clip: { x: 0, y: 0, width: 200, height: 100 },
    captureBeyondViewport: false,
  });
  return page.evaluate(
    async (base64, points) => {
      const bitmap = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
      const context = new OffscreenCanvas(200, 100).getContext('2d')!;
      context.drawImage(bitmap, 0, 0);
      return points.map(([x, y]) => {
        const [red = 0, green = 0] = context.getImageData(x, y, 1, 1).data;
        return red > 60 ? 'tinted' : green > 60 ? 'green' : 'black';
      });
    },
    png,
    places,
  );
}

function highlight({ recording }: Tools, drawIndexes: number[], drawCount: number) {
  const context = recording.capture.contexts[0]!;
  return recording.askInspector({
    type: 'highlight',
    documentId: context.document.id,
    contextId: context.id,
    drawIndexes,
    drawCount,
  });
}

/** Within half a point. */
const about = (share: number) => expect.closeTo(share, 2);
const because = (words: string) => expect.stringContaining(words);

describe('raw pages', () => {
  const { record } = useRecorder('test/pages', args);

  test.each(['webgl', 'webgl2', 'webgl2&antialias'])(
    '%s: bounds are the pixels that a draw can touch',
    async (api) => {
      const { result } = await record(`atlas-use/bounds.html?api=${api}`, async (page, { inspect }) => {
        await page.waitForFunction('frameCount > 3');
        return { inspection: await inspect(), error: await page.evaluate('gl.getError()') };
      });
      const { draws } = result.inspection.frame;
      expect(draws.map(boundsInPixels)).toEqual([
        [10, 10, 30, 40],
        [30, 10, 50, 40],
        // It ends at 90.3, short of the pixel's centre but not of its other samples.
        [70, 60, api.endsWith('antialias') ? 91 : 90, 90],
        [106, 16, 134, 34],
        [148, 48, 182, 52],
        // Behind the eye, and opaque.
        undefined,
        undefined,
      ]);
      expect(draws[0]!.bounds![2]).toBe(draws[1]!.bounds![0]);
      expect(result.error).toBe(0);
    },
  );

  test.each(['webgl', 'webgl2', 'webgl2&onDemand'])('%s: sampled is right, or says why not', async (api) => {
    const { result } = await record(
      `atlas-use/sampled.html?api=${api}`,
      async (page, { inspect, recording }) => {
        // A frame is reported once the recorder has seen the page come to rest.
        if (api.endsWith('onDemand'))
          await expect.poll(() => recording.capture.documents[0]?.frames.length).toBeGreaterThan(0);
        else await page.waitForFunction('frameCount > 3');
        const inspection = await inspect(() => page.evaluate('drawFrame()'));
        return { inspection, ...((await page.evaluate('({ names, error: gl.getError() })')) as any) };
      },
    );
    expect(sharesOf(result.inspection, (width) => result.names[width])).toEqual({
      streamed: about(0.1875),
      'degenerate strip': about(0.125),
      clamped: about(0.25),
      repeated: about(0.5),
      mirrored: about(0.25),
      tiled: 1,
      scrolled: about(0.3),
      'vertex arithmetic': about(0.25),
      'fragment arithmetic': about(0.3),
      instanced: about(0.375),
      'first in batch': about(0.5),
      'second in batch': about(0.25),
      unread: 0,
      points: about(0.25),
      indexes: about(0.5),
      'beside a cube': about(0.25),
      'far away': because('repeats'),
      palette: because('pixel by pixel'),
      'not affine': because('pixel by pixel'),
      'by pixel': because('pixel by pixel'),
      blurred: because('more than 16 times'),
      cube: because('cube map'),
      heights: because('vertex shader'),
    });
    expect(result.error).toBe(0);

    const tiled = [...result.inspection.sampled].filter(([, area]) => area.isTiled);
    expect(tiled.map(([{ width }]) => result.names[width])).toEqual([
      'repeated',
      'mirrored',
      'tiled',
      'scrolled',
    ]);

    // From 0.1 across and 0.2 up, 0.6 wide.
    const [, area] = [...result.inspection.sampled].find(
      ([{ width }]) => result.names[width] === 'fragment arithmetic',
    )!;
    expect(area.mask.runs.slice(0, 3)).toEqual([50 * 251 + 25, 151, 100]);
  });

  test.each([
    ['bounds.html?api=webgl', 7, [20, 75], [40, 75]],
    ['bounds.html?api=webgl2&onDemand', 7, [20, 75], [40, 75]],
    ['offscreen.html?api=webgl2', 2, [50, 75], undefined],
  ] as const)('%s: a highlight is seen, and then gone', async (path, drawCount, inside, beside) => {
    const { capture } = await record(`atlas-use/${path}`, async (page, tools) => {
      const look = () => colorsAt(page, [...inside], [...(beside ?? [150, 25])]);
      const untouched = ['green', beside ? 'green' : 'black'];
      const describePage = () =>
        page.evaluate('[gl.getError(), gl.canvas.toDataURL(), document.documentElement.outerHTML]');
      await page.evaluate('onresize = drawFrame; drawFrame()');
      await expect.poll(() => tools.recording.capture.contexts.length).toBe(1);
      const before = await describePage();
      // Asked for again at each look, so that a slow screenshot can't miss it.
      await expect
        .poll(async () => {
          await highlight(tools, [0], drawCount);
          await page.waitForSelector('hitchscope-highlight');
          await page.screenshot({ captureBeyondViewport: false, optimizeForSpeed: true });
          return look();
        })
        .toEqual(['tinted', untouched[1]]);
      await expect.poll(look).toEqual(untouched);
      expect(await describePage()).toEqual(before);
    });
    expect(capture.documents[0]!.frames.some(({ isSuspended }) => isSuspended)).toBe(true);
  });
});

/** Takes the picture of every frame from now on, after the engine has drawn it. */
const COLLECT_PICTURES = `{
  const canvas = document.querySelector('canvas');
  window.blank = canvas.cloneNode().toDataURL();
  window.pictures = [];
  let lastFrame = sceneFrame;
  const collect = () => {
    if (sceneFrame > lastFrame) pictures.push(canvas.toDataURL());
    lastFrame = sceneFrame;
    requestAnimationFrame(collect);
  };
  requestAnimationFrame(collect);
}`;

describe('engines', () => {
  const { record } = useRecorder('dist/engines', args);
  // Put over the recorder, where it sees the page's calls alone.
  const tallyScript = `document.addEventListener('readystatechange', () => { ${readFileSync('test/pages/engines/tally.js', 'utf8')} }, { once: true })`;

  test.each(['three', 'pixi', 'phaser'])(
    '%s: sampled is right, and the picture is untouched',
    async (engine) => {
      const { result, report } = await record(
        `atlas-use/${engine}/index.html`,
        async (page, { inspect, recording }) => {
          await page.waitForFunction('window.sceneFrame > 5');
          await page.evaluate(COLLECT_PICTURES);
          const inspection = await inspect();
          await page.evaluate(
            'requestAnimationFrame = () => 0, new Promise((done) => setTimeout(done, 300))',
          );
          await recording.finish();
          return { inspection, ...((await page.evaluate('({ tally, pictures, blank })')) as any) };
        },
        (page) => page.evaluateOnNewDocument(tallyScript),
      );
      const shares = sharesOf(result.inspection, (width) => width);
      expect(Math.abs(shares[1024] - (300 * 30 * 30) / 1024 ** 2)).toBeLessThan(0.01);
      expect(shares).toMatchObject({ 512: about(0.375), 40: about(0.25) });
      if (engine === 'three') expect(shares[128]).toEqual(because('shadow map'));
      expect(result.pictures.length).toBeGreaterThan(3);
      expect(new Set(result.pictures).size).toBe(1);
      expect(result.pictures[0]).not.toBe(result.blank);
      expect(report.contexts[result.inspection.context.index]!.draws).toBe(result.tally.draws);
    },
  );

  test.each(['babylon', 'playcanvas'])('%s: boxes sample all of their textures', async (engine) => {
    const { result } = await record(`${engine}/index.html?objects=12`, async (page, { inspect }) => {
      await page.waitForFunction('window.sceneFrame > 10');
      return inspect();
    });
    const tiles = [...result.sampled].filter(([{ width }]) => width === 16);
    expect(tiles.map(([, { share }]) => share)).toEqual([1, 1, 1, 1, 1, 1]);
  });
});
