import { describe, expect, test } from 'vitest';
import type { Draw } from '../src/capture/inspection.ts';
import { useRecorder } from './support/record.ts';

const valueOf = (draw: Draw, name: string) => draw.values[draw.uniformNames.indexOf(name)];

describe('raw pages', () => {
  const { record } = useRecorder();

  test.each(['webgl', 'webgl2'])('%s: each draw has the state that it was made in', async (api) => {
    const { result: inspection, capture } = await record(
      `raw/inspected.html?api=${api}`,
      async (page, { inspect }) => {
        await page.waitForFunction('frameCount > 5');
        return inspect();
      },
    );
    expect(inspection.frames).toHaveLength(3);
    const [earlier, { steps, draws, calls }] = inspection.frames.slice(1) as [any, typeof inspection.frame];
    expect(steps.map(({ kind }) => kind)).toEqual([
      'clear',
      'draw',
      'read',
      'textureWrite',
      'clear',
      'draw',
      'draw',
      'draw',
    ]);
    const [offscreen, first, second, instanced] = draws as [Draw, Draw, Draw, Draw];
    expect(offscreen.target).toMatchObject({ isCanvas: false, hasDepth: false });
    expect(offscreen.viewport).toEqual([0, 0, 8, 8]);
    expect(first.target).toMatchObject({ isCanvas: true, hasDepth: true });
    expect(first.textures).toHaveLength(1);
    expect(first.textures[0]!.texture).toBe(offscreen.target.attachments[0]!.texture);
    expect(first.textures[0]!.sampling).toEqual([0x2601, 0x2600, 0x2901, 0x2901]);
    expect(second.textures[0]!.texture).toMatchObject({ width: 2, height: 2 });
    expect([valueOf(first, 'tint'), valueOf(second, 'tint')]).toEqual([
      [1, 0, 0, 1],
      [0, 0.5, 0, 1],
    ]);
    expect([first.state.blend.slice(0, 2), second.state.blend]).toEqual([[0x302, 0x303], []]);
    expect(second.geometry.layout).toBe(first.geometry.layout);
    expect(second.geometry.buffers[0]!.version).not.toBe(first.geometry.buffers[0]!.version);
    expect(instanced).toMatchObject({ instances: 5, count: 3 });
    expect(first.stack?.raw).toMatchObject({ text: expect.stringContaining('inspected.html') });
    // The page writes the same vertices in every frame.
    expect(earlier.draws.map(({ geometry }: Draw) => geometry)).toEqual(
      draws.map(({ geometry }) => geometry),
    );
    expect(earlier.draws[2].values).toEqual(second.values);
    expect(calls).toContainEqual({ method: 'useProgram', count: 1, redundant: 1 });
    expect(calls).toContainEqual({ method: 'uniform4f', count: 3, redundant: 1 });

    const { frames } = capture.documents[0]!;
    for (const { number } of inspection.frames)
      expect(frames.find((frame) => frame.number === number)?.isSuspended).toBe(true);
    expect(frames[2]!.isSuspended).toBe(false);
  });

  test.each(['webgl', 'webgl2'])('%s: a page that draws on demand is left as it was', async (api) => {
    const { result } = await record(`raw/inspected.html?api=${api}&onDemand`, async (page, { inspect }) => {
      const before = await page.evaluate('drawFrame(), gl.enable(0), describePage()');
      await page.evaluate('sleep(200)');
      const inspection = await inspect(() => page.evaluate('gl.enable(0), drawFrame()'));
      return { before, after: await page.evaluate('describePage()'), inspection };
    });
    expect(result.inspection.frames.map(({ draws }) => draws.length)).toEqual([4]);
    expect(result.before).toMatchObject({ error: 0x500 });
    expect(result.after).toEqual(result.before);
  });

  test('a page that draws only when it is resized is nudged', async () => {
    const { result } = await record('raw/inspected.html?api=webgl2&onDemand', async (page, { inspect }) => {
      await page.evaluate('onresize = drawFrame; 0');
      return inspect();
    });
    expect(result.frame.draws).toHaveLength(4);
  });
});

describe('engines', () => {
  const { record } = useRecorder('dist/engines');

  test.each(['three', 'babylon', 'playcanvas', 'pixi', 'phaser'])(
    '%s: every draw is there, and none of ours is counted',
    async (scene) => {
      const { result, capture } = await record(
        `${scene}/index.html?objects=40`,
        async (page, { inspect }) => {
          await page.waitForFunction('window.sceneFrame > 10');
          return inspect();
        },
      );
      const { frame, context } = result;
      expect(frame.draws.every(({ program }) => program)).toBe(true);
      // The scenes draw alike in every frame, so any draw of a probe or a picture would show.
      const drawCounts = capture.documents[0]!.frames.filter(
        ({ number }) => number >= result.frames[0]!.number - 2,
      )
        .flatMap(({ work }) => work.filter((each) => each.context === context && each.draws > 0))
        .map(({ draws }) => draws);
      expect(new Set(drawCounts)).toEqual(new Set([frame.draws.length]));
    },
  );
});
