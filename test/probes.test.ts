import { describe, expect, test } from 'vitest';
import type { Draw } from '../src/capture/inspection.ts';
import { useRecorder } from './support/record.ts';

const args = process.env['BROWSER_ARGS']?.split(' ');

function boundsInPixels({ bounds, viewport }: Draw) {
  return bounds?.map((edge, side) => Math.round(((edge + 1) / 2) * viewport[2 + (side % 2)]!));
}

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
});
