import { describe, expect, test } from 'vitest';
import type { Draw } from '../src/capture/inspection.ts';
import type { Context } from '../src/capture/model.ts';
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

  const onDemand = 'raw/inspected.html?api=webgl2&onDemand';

  test('an occlusion query is a boundary, and a constant coordinate still counts as a read', async () => {
    const { result } = await record(onDemand, async (page, { inspect }) => {
      const queried = await inspect(() =>
        page.evaluate(`drawFrame();
          gl.beginQuery(gl.ANY_SAMPLES_PASSED, gl.createQuery());
          gl.drawArrays(gl.TRIANGLES, 0, 3);
          gl.endQuery(gl.ANY_SAMPLES_PASSED);`),
      );
      const dot = await inspect(() =>
        page.evaluate(
          `gl.bufferSubData(gl.ARRAY_BUFFER, 0, new Float32Array(6).fill(0.3)); gl.drawArrays(gl.TRIANGLES, 0, 3)`,
        ),
      );
      return { queried, dot };
    });
    expect(result.queried.frame.steps.slice(-3).map(({ kind }) => kind)).toEqual(['read', 'draw', 'read']);
    const [area] = result.dot.sampled.values();
    expect(area!.share).toBeGreaterThan(0);
    expect(area!.share).toBeLessThan(0.001);
  });

  test('a uniform method that the page has wrapped is heard once', async () => {
    const { result } = await record(onDemand, async (page, { inspect }) => {
      await page.evaluate(`const { prototype } = WebGL2RenderingContext, inner = prototype.uniform4f;
        prototype.uniform4f = function (...args) { return inner.apply(this, args); };
        drawFrame(); sleep(300)`);
      return inspect(() => page.evaluate('drawFrame()'));
    });
    expect(result.frame.calls).toContainEqual({ method: 'uniform4f', count: 3, redundant: 1 });
  });

  test('frames count again after a highlight and a cancelled inspection', async () => {
    const { capture } = await record(onDemand, async (page, { recording }) => {
      await page.evaluate('drawFrame(), sleep(700)');
      const [{ id: contextId, document }] = recording.capture.contexts as [Context];
      await recording.askInspector({
        type: 'highlight',
        documentId: document.id,
        contextId,
        drawIndexes: [1],
        drawCount: 4,
      });
      await page.evaluate('drawFrame()');
      await recording.askInspector({ type: 'inspect' });
      await page.evaluate('sleep(400)');
      await recording.askInspector({ type: 'cancel' });
      await page.evaluate('sleep(500).then(drawFrame)');
    });
    expect(capture.documents[0]!.frames.slice(-2).map(({ isSuspended }) => isSuspended)).toEqual([
      true,
      false,
    ]);
  });

  test('an inspection waits out a lost context', async () => {
    const { result } = await record('raw/blank.html', async (page, { inspect }) => {
      await page.evaluate(`window.scene = makeScene(); window.loser = scene.gl.getExtension('WEBGL_lose_context');
        scene.canvas.addEventListener('webglcontextlost', (event) => event.preventDefault()); sleep(300)`);
      const inspection = await inspect(() =>
        page.evaluate(`(async () => {
          scene.gl.clearColor(0, 0, 0, 1);
          loser.loseContext();
          await sleep(100);
          scene.gl.clear(scene.gl.COLOR_BUFFER_BIT);
          loser.restoreContext();
          await new Promise((done) => scene.canvas.addEventListener('webglcontextrestored', done));
          makeScene('webgl2', scene.canvas).draw(2);
        })()`),
      );
      return {
        inspection,
        error: await page.evaluate(
          '[scene.gl.getError(), scene.gl.getError()].filter((code) => code && code !== 0x9242)',
        ),
      };
    });
    expect(result.inspection.frame.draws).toHaveLength(2);
    expect(result.error).toEqual([]);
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
