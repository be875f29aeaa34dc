import type { Page } from 'puppeteer-core';
import { describe, expect, test } from 'vitest';
import { batchingOf } from '../src/analysis/batching/batching.ts';
import { reasonsIn } from '../src/analysis/batching/reasons.ts';
import { sum } from '../src/analysis/statistics.ts';
import type { Report } from '../src/report/report-types.ts';
import { reportAsText } from '../src/report/text.ts';
import { DEMO_SCENES, drawsPerFrame, type Mode, scenePath, waitForFrames } from './support/demo-scenes.ts';
import { useRecorder } from './support/record.ts';

const { record } = useRecorder('.');

const drawFindings = ({ findings }: Report) =>
  findings
    .map(({ id }) => id)
    .filter((id) => /^(unbatched-draws|static-layers|un(changed|read)-targets|redundant-calls)$/.test(id));

async function inspected(path: string, script = '', prepare?: (page: Page) => Promise<unknown>) {
  const { report, result } = await record(
    path,
    async (page, { inspect }) => {
      await page.evaluate(script);
      await waitForFrames(page, 4);
      return inspect();
    },
    prepare,
  );
  const batching = report.batching!;
  expect(sum(batching.opportunities, ({ saved }) => saved)).toBe(batching.draws - batching.achievable);
  return { report, batching, findings: drawFindings(report), analysis: batchingOf(result) };
}

const staged = (script: string) => inspected('test/pages/batching/index.html', script);

describe('the count that is predicted is the count with the fix on', () => {
  test.each(DEMO_SCENES)('$name', async (scene) => {
    const path = (mode: Mode) => `dist/demo/${scenePath(scene, mode, { still: false })}`;
    const { batching, findings } = await inspected(path('unoptimised'));
    const predicted: Partial<Record<Mode, number | null>> = {
      batched: batching.afterJoining,
      atlased: batching.afterAtlas,
      cached: batching.afterCaching,
    };
    const measured: number[] = [];
    for (const mode of scene.modes.filter((each) => each in predicted)) {
      const { capture } = await record(path(mode), (page) => waitForFrames(page, 3));
      measured.push(drawsPerFrame(capture));
      expect(predicted[mode], mode).toBe(measured.at(-1));
    }
    expect(batching.achievable).toBe(Math.min(...measured));
    expect(findings.includes('unbatched-draws')).toBe(scene.id !== 'loose-textures');
    expect(findings.includes('static-layers')).toBe(scene.id === 'tile-map');
  });

  test('a page with the fix on has nothing left to find', async () => {
    const { batching, findings } = await inspected('dist/demo/crates/index.html?mode=batched');
    expect(batching).toMatchObject({ draws: 4, achievable: 4, headline: '4 draws: nothing to batch' });
    expect(findings).toEqual([]);
  });

  test('draws that are instanced already can still share an atlas', async () => {
    const { batching } = await inspected('dist/demo/sprites/index.html?mode=batched');
    expect(batching.opportunities).toMatchObject([{ kind: 'atlas', saved: batching.draws - 1 }]);
  });
});

test('of equal savings, the scene’s comes before that of a pass which prepares it', async () => {
  const { analysis } = await staged(`const shadow = makeTarget(); play(() => {
    beginPass(shadow), repeat(9, (at) => quad({ program: programs[1], x: at / 9 }));
    beginPass(null), repeat(9, (at) => quad({ texture: shadow.color, x: at / 9 }));
  })`);
  expect(analysis.opportunities.map(({ saved, draws }) => [saved, draws[0]!.drawIndex])).toEqual([
    [8, 9],
    [8, 0],
  ]);
});

describe('reordering', () => {
  const alternating = (setup: string, place: string) => `${setup}; play((frame) => {
    beginPass(null);
    repeat(80, (at) => quad({ program: programs[at % 2], ${place}, size: 0.1 + (frame % 9) / 1000 }));
  })`;
  const STACKED = 'x: at / 2000, z: -at / 100';
  const SIDE_BY_SIDE = 'x: (at % 10) / 5 - 0.95, y: Math.floor(at / 10) / 5 - 0.95';

  test('a stack of blended draws with alternating programs gets no saving', async () => {
    const { batching, findings, report } = await staged(alternating('gl.enable(gl.BLEND)', STACKED));
    expect(batching).toMatchObject({ draws: 80, achievable: 80, opportunities: [], variants: [] });
    expect(batching.unsafeReorders).toMatchObject([{ saved: 78 }]);
    expect(findings).toEqual([]);
    expect(reportAsText(report)).toContain('May change the picture, and not counted: Sort these 80 draws');
  });

  test('the same draws side by side can be sorted', async () => {
    const { batching } = await staged(alternating('gl.enable(gl.BLEND)', SIDE_BY_SIDE));
    expect(batching).toMatchObject({ achievable: 2, opportunities: [{ kind: 'sort' }], unsafeReorders: [] });
  });

  test('the depth buffer frees the order of opaque draws, but only where it is written', async () => {
    const written = await staged(alternating('gl.enable(gl.DEPTH_TEST)', STACKED));
    expect(written.batching.opportunities).toMatchObject(
      Array(2).fill({ kind: 'instance', saved: 39, needsReorder: true }),
    );
    const unwritten = await staged(alternating('gl.enable(gl.DEPTH_TEST), gl.depthMask(false)', STACKED));
    expect(unwritten.batching.achievable).toBe(80);
  });
});

test('each draw has every reason why it didn’t join the one before', async () => {
  const { analysis, batching } = await staged(`
    const [other, target, glowing] = [paint(), makeTarget(), link('glass', '#define USE_GLOW')];
    const corners = (size) => gl.bufferSubData(gl.ARRAY_BUFFER, 0, new Float32Array([0, 0, size, 0]));
    play(() => {
      gl.disable(gl.BLEND), gl.disable(gl.CULL_FACE), corners(1), beginPass(null), quad();
      quad();
      quad({ x: 0 });
      gl.drawArrays(gl.TRIANGLE_STRIP, 1, 3);
      gl.drawArrays(gl.TRIANGLES, 1, 3);
      quad({ x: 0 });
      corners(0.5), quad({ x: 0 });
      gl.enable(gl.BLEND), gl.enable(gl.CULL_FACE), quad({ texture: other });
      paint(other), quad({ texture: other });
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4)), quad({ texture: other });
      quad({ program: glowing, texture: other });
      beginPass(target), quad({ program: glowing, texture: other });
    })`);
  expect([...analysis.reasonBits].map(reasonsIn)).toEqual([
    [],
    ['nothing'],
    ['uniforms'],
    ['range'],
    ['mode'],
    ['mode', 'range'],
    ['rewrite'],
    ['texture', 'blend', 'cull', 'uniforms'],
    ['upload'],
    ['readback'],
    ['program'],
    ['target', 'clear', 'viewport'],
  ]);
  expect(batching.reasons).toContainEqual(expect.objectContaining({ reason: 'range', draws: 2, alone: 1 }));
  expect(batching.variants).toEqual([]);
  expect(batching.passes).toMatchObject([
    { isCanvas: true, draws: 11, gpuMs: expect.any(Number) },
    { isCanvas: false, draws: 1, gpuMs: expect.any(Number) },
  ]);
});

test('programs that differ by a define are pointed out where the frame keeps switching', async () => {
  const { batching } = await staged(`const variants = [programs[0], link('glass', '#define USE_GLOW')];
    play(() => (beginPass(null), repeat(4, (at) => quad({ program: variants[at % 2] }))))`);
  expect(batching.variants).toMatchObject([
    { switches: 3, text: expect.stringContaining('differ only by USE_GLOW added') },
  ]);
});

test('the faces of many boxes, each face with its own material, are one fix', async () => {
  const { batching } =
    await staged(`gl.enable(gl.DEPTH_TEST); gl.bufferData(gl.ARRAY_BUFFER, 8 * 24, gl.STATIC_DRAW);
    const faces = Array.from({ length: 6 }, () => paint());
    play(() => (beginPass(null), gl.useProgram(programs[0].object), repeat(20, (box) => repeat(6, (face) => {
      gl.uniform4f(programs[0].box, box / 20, 0, 0, 0.1);
      gl.bindTexture(gl.TEXTURE_2D, faces[face]);
      gl.drawArrays(gl.TRIANGLE_STRIP, face * 4, 4);
    }))))`);
  expect(batching.opportunities.filter(({ kind }) => kind === 'instance')).toMatchObject([
    { title: 'Instance these 120 draws of glass', saved: 114, detail: expect.stringContaining('6 sets') },
  ]);
});

describe('what is repeated', () => {
  test('one frame drawn on demand is batched, and says why it can’t be compared or timed', async () => {
    const { report } = await record('test/pages/batching/index.html', (page, { inspect }) =>
      inspect(() => page.evaluate('beginPass(null), repeat(5, (at) => quad({ x: at / 5 }))')),
    );
    const oneFrame = expect.stringContaining('only one frame');
    expect(report.batching).toMatchObject({
      draws: 5,
      achievable: 1,
      afterCaching: null,
      whyNoComparison: oneFrame,
      passes: [{ gpuMs: null, whyNoGpuMs: oneFrame }],
    });
  });

  test('only the targets that are wasted are named', async () => {
    const { batching, findings, analysis } = await staged(`
      const [shadow, unread, blitted, copy, late, moving] = [1, 0, 0, 0, 0, 0].map((hasDepth) => makeTarget({ hasDepth }));
      play((frame) => {
        const x = (frame % 50) / 50;
        beginPass(shadow), repeat(25, (at) => quad({ x: at / 30 }));
        beginPass(unread), repeat(2, () => quad({ x }));
        beginPass(blitted), quad({ x });
        gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, copy.framebuffer);
        gl.blitFramebuffer(0, 0, 8, 8, 0, 0, 8, 8, gl.COLOR_BUFFER_BIT, gl.NEAREST);
        // The same draw in every frame, of a texture that changes.
        beginPass(moving), quad({ texture: copy.color });
        beginPass(null);
        for (const texture of [shadow.depth, moving.color, late.color]) quad({ texture, x });
        beginPass(late), quad({ x });
      })`);
    expect(batching.unchangedTargets).toMatchObject([{ drawRanges: [[0, 24]] }]);
    expect(batching.unreadTargets).toMatchObject([{ drawRanges: [[25, 26]] }]);
    expect(findings.toSorted()).toEqual(['unchanged-targets', 'unread-targets']);
    expect(analysis.repeats.staticLayers).toEqual([]);
  });

  test('a scene at rest has no static layer, and its redundant calls are counted', async () => {
    const { batching, findings } = await staged(
      'play(() => (beginPass(null), repeat(600, (at) => quad({ x: at / 600 }))))',
    );
    expect(batching).toMatchObject({ isStill: true, staticLayers: [], afterCaching: 600 });
    // The framebuffer, then the program and the texture of each draw.
    expect(batching.redundantCalls.byGroup).toEqual({ bind: 1201, state: 1, uniform: 0 });
    expect(findings).toEqual(['unbatched-draws', 'redundant-calls']);
  });

  test('a scene at rest has no static layer where a filter reuses its target either', async () => {
    const { batching } = await staged(`const pooled = makeTarget(); play(() => repeat(2, () => {
      beginPass(pooled), quad();
      beginPass(null), quad({ texture: pooled.color }), repeat(60, (at) => quad({ x: at / 60 }));
    }))`);
    expect(batching).toMatchObject({ isStill: true, staticLayers: [], unchangedTargets: [] });
  });

  test('a simulation that sends the same draws in every frame is not at rest', async () => {
    const { batching } = await staged(`const [now, next] = [makeTarget(), makeTarget()]; play(() => {
      beginPass(next), quad({ texture: now.color });
      beginPass(now), quad({ texture: next.color });
      beginPass(null), quad({ texture: now.color });
    })`);
    expect(batching).toMatchObject({ isStill: false, staticLayers: [], unchangedTargets: [] });
  });

  test('short batches that rest are static after a longer one that moves in the same buffer', async () => {
    const { batching } = await staged(`gl.bufferData(gl.ARRAY_BUFFER, 400, gl.DYNAMIC_DRAW);
      const batch = (floats, value) => (gl.bufferSubData(gl.ARRAY_BUFFER, 0, new Float32Array(floats).fill(value)), quad());
      play((frame) => (beginPass(null), batch(100, frame), repeat(3, (at) => batch(8, at))))`);
    expect(batching.staticLayers).toMatchObject([{ drawRanges: [[1, 3]], saved: 2 }]);
  });

  test('a layer is found behind draws that come and go, unless its texture changes', async () => {
    const { batching } = await staged(`const video = paint(); play((frame) => {
      beginPass(null), paint(video);
      repeat(1 + (frame % 3), () => quad({ x: (frame % 50) / 50 }));
      repeat(5, (at) => quad({ x: at / 5, y: 0, texture: video }));
      repeat(10, (at) => quad({ x: at / 10, y: 0.5 }));
    })`);
    expect(batching.staticLayers).toMatchObject([{ draws: 10, saved: 9 }]);
  });
});

describe('engines', () => {
  test.each([
    ['three', 'InstancedMesh'],
    ['babylon', 'thinInstanceSetBuffer'],
    ['playcanvas', 'setInstancing'],
  ])('%s: boxes of six materials join into six draws, with the engine’s own fix', async (engine, fix) => {
    const { batching } = await inspected(`dist/engines/${engine}/index.html?objects=60`);
    expect(batching).toMatchObject({ draws: 60, afterJoining: 6 });
    expect(batching.opportunities[0]!.fix).toContain(fix);
  });

  test.each(['pixi', 'phaser'])(
    '%s: blending breaks the batches, and the order of slots does not',
    async (engine) => {
      const { batching, findings } = await inspected(`dist/engines/${engine}/index.html?objects=200`);
      const reasons = Object.fromEntries(batching.reasons.map(({ reason, draws }) => [reason, draws]));
      expect(reasons.blend).toBe(29);
      expect([reasons.texture, reasons.program]).toEqual([undefined, undefined]);
      expect(batching.achievable - sum(batching.unsafeReorders, ({ saved }) => saved)).toBe(2);
      expect(findings).toEqual([]);
    },
  );
});
