import { describe, expect, test } from 'vitest';
import type { Draw, Inspection } from '../src/capture/inspection.ts';
import { useRecorder } from './support/record.ts';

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
    const { result } = await record(`atlas-use/sampled.html?api=${api}`, async (page, { inspect }) => {
      await page.waitForFunction(`frameCount > ${api.endsWith('onDemand') ? 0 : 3}`);
      const inspection = await inspect(() => page.evaluate('drawFrame()'));
      return { inspection, ...((await page.evaluate('({ names, error: gl.getError() })')) as any) };
    });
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

    // From 0.1 across and 0.2 up, 0.6 wide.
    const [, area] = [...result.inspection.sampled].find(
      ([{ width }]) => result.names[width] === 'fragment arithmetic',
    )!;
    expect(area.mask.runs.slice(0, 3)).toEqual([50 * 251 + 25, 151, 100]);
  });
});
