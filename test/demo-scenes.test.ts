import type { Page } from 'puppeteer-core';
import { expect, test } from 'vitest';
import {
  countDifferentPixels,
  DEMO_FOLDER,
  DEMO_SCENES,
  type DemoScene,
  drawsPerFrame,
  type Mode,
  readPicture,
  scenePath,
  toleranceFor,
  waitForFrames,
} from './support/demo-scenes.ts';
import { useRecorder } from './support/record.ts';

const { record, withoutRecorder } = useRecorder(DEMO_FOLDER);

const FLYERS_OVER_MAP = 5;
const MESHES_BESIDE_CRATES = 3;

function drawsExpected({ id, count }: DemoScene): Partial<Record<Mode, number>> {
  if (id === 'tile-map')
    return { unoptimised: count + FLYERS_OVER_MAP, atlased: 1, cached: 1 + FLYERS_OVER_MAP };
  if (id === 'crates')
    return { unoptimised: count + MESHES_BESIDE_CRATES, batched: 1 + MESHES_BESIDE_CRATES };
  // How often PixiJS ends a batch depends on the GPU's texture slots.
  if (id === 'loose-textures') return { atlased: 1 };
  return { unoptimised: count, atlased: 1 };
}

async function measure(scene: DemoScene, mode: Mode) {
  const { capture, result } = await record(scenePath(scene, mode), async (page) => {
    await waitForFrames(page, 3);
    return readPicture(page);
  });
  return { picture: result, draws: drawsPerFrame(capture) };
}

function countColors(picture: Uint8Array): number {
  return new Set(new Uint32Array(Uint8Array.from(picture).buffer)).size;
}

test.each(DEMO_SCENES)(
  '$name: every mode gives the same picture, and each fix lowers the draws',
  async (scene) => {
    const unoptimised = await measure(scene, 'unoptimised');
    // Blank pictures would match too.
    expect(countColors(unoptimised.picture)).toBeGreaterThan(200);

    const draws: Partial<Record<Mode, number>> = { unoptimised: unoptimised.draws };
    for (const mode of scene.modes.slice(1)) {
      const fixed = await measure(scene, mode);
      const { levels, pixels } = toleranceFor(scene, mode);
      expect(countDifferentPixels(unoptimised.picture, fixed.picture, levels), mode).toBeLessThanOrEqual(
        pixels,
      );
      if (mode === 'canvas2d') continue;
      expect(fixed.draws, mode).toBeLessThan(unoptimised.draws);
      draws[mode] = fixed.draws;
    }
    expect(draws).toMatchObject(drawsExpected(scene));
    // Textures are interleaved, so batching alone leaves work for the atlas.
    if (draws.batched && draws.atlased) expect(draws.batched).toBeGreaterThan(10 * draws.atlased);
  },
);

test('the cached map stays put while what flies over it moves', async () => {
  // Without `still`, a WebGL canvas can be read only in the frame that drew it.
  const picturesInFrames = (page: Page) =>
    page.$eval('canvas', async (canvas) => {
      const pictures: number[][] = [];
      for (let index = 0; index < 2; index++) {
        await new Promise(requestAnimationFrame);
        const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d')!;
        copy.drawImage(canvas, 0, 0);
        pictures.push([...copy.getImageData(0, 0, canvas.width, canvas.height / 2).data]);
      }
      return pictures;
    });
  const path = scenePath({ id: 'tile-map', count: 200 }, 'cached', { still: false });
  const [first, second] = (await withoutRecorder(path, picturesInFrames)).map((bytes) =>
    Uint8Array.from(bytes),
  );
  const movedShare = countDifferentPixels(first!, second!) / (first!.length / 4);
  expect(movedShare).toBeGreaterThan(0);
  expect(movedShare).toBeLessThan(0.1);
});

test('the switches keep each other’s choice, and unknown values fall back to the defaults', async () => {
  await withoutRecorder('sprites/index.html?mode=cached&count=7', async (page) => {
    const choices = () =>
      page.$$eval('.choices [aria-current]', (links) => links.map((link) => link.textContent));
    expect(await choices()).toEqual(['100 sprites', 'Unoptimised']);
    for (const label of ['Atlased', '500 sprites']) {
      await page.focus(`.choices a::-p-text(${label})`);
      await Promise.all([page.waitForNavigation(), page.keyboard.press('Enter')]);
    }
    expect(await choices()).toEqual(['500 sprites', 'Atlased']);
  });
});
