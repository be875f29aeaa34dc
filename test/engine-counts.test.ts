import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sum } from '../src/analysis/statistics.ts';
import { useRecorder } from './support/record.ts';

const { record } = useRecorder('dist/engines');
const tallyScript = readFileSync('test/pages/engines/tally.js', 'utf8');

test.each([
  ['three', 'three.js', /^Mesh\w+Material$/],
  ['babylon', 'Babylon.js', /^(PBRMaterial \(pbr\)|rgbdDecode)$/],
  ['playcanvas', 'PlayCanvas', /^StandardShader$/],
  ['pixi', 'PixiJS', /filter$/],
  ['phaser', 'Phaser', /^Filter/],
])('%s: counts equal an independent tally and the engine’s own', async (scene, engine, lateName) => {
  const { report, result } = await record(
    `${scene}/index.html?frames=70&late=50&objects=40`,
    async (page) => {
      await page.waitForFunction('window.sceneDone', { polling: 200, timeout: 80_000 });
      return page.evaluate('({ tally, own: window.engineCounts?.() ?? {} })') as Promise<any>;
    },
    (page) => page.evaluateOnNewDocument(tallyScript),
  );
  // The scenes paint their textures with Canvas 2D, which the tally doesn't count.
  const webGl = report.contexts.filter(({ api }) => api !== '2d');
  const total = (counter: 'draws' | 'links' | 'textureBinds') => sum(webGl, (context) => context[counter]);
  expect(result.tally.draws).toBeGreaterThan(70);
  expect({ draws: total('draws'), links: total('links'), textureBinds: total('textureBinds') }).toEqual(
    result.tally,
  );
  expect({ draws: total('draws'), programs: report.programs.length }).toMatchObject(result.own);
  expect(webGl.find(({ draws }) => draws > 0)?.engine).toBe(engine);
  expect(report.programs[0]!.late).toBe(false);
  expect(report.programs.filter(({ late }) => late).map(({ name }) => name)).toContainEqual(
    expect.stringMatching(lateName),
  );
});
