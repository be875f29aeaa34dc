import { expect, test } from 'vitest';
import { mainContext } from '../src/analysis/main-context.ts';
import { useRecorder } from './support/record.ts';

const { record } = useRecorder();

const addLayer = `window.layer = document.body.appendChild(document.createElement('canvas')).getContext('2d')`;

test('a 2D layer over WebGL is counted in the same frames, by kind of draw', async () => {
  const { capture, report } = await record('raw/blank.html', (page) =>
    page.evaluate(`${addLayer};
      const scene = makeScene();
      playFrames(20, () => {
        scene.draw(2);
        layer.clearRect(0, 0, 9, 9);
        layer.drawImage(scene.canvas, 0, 0);
        layer.fillRect(0, 0, 1, 1);
        layer.stroke();
        layer.fillText('score', 0, 9);
      })`),
  );
  expect(report.contexts.map(({ api, draws }) => [api, draws])).toEqual([
    ['webgl2', 40],
    ['2d', 80],
  ]);
  const [webGl, layer] = capture.contexts;
  expect(layer!.canvasDraws).toEqual({ images: 20, paths: 40, texts: 20, wasInDocument: true });
  const drawing = capture.documents[0]!.frames.filter(({ work }) => work.some(({ draws }) => draws > 0));
  expect(drawing.map(({ work }) => work.map(({ draws }) => draws))).toEqual(
    Array.from({ length: 20 }, () => [2, 4]),
  );
  expect(mainContext(capture)).toBe(webGl);
});

test('a page with only Canvas 2D has frames and hitches', async () => {
  const { report } = await record('raw/blank.html', (page) =>
    page.evaluate(
      `${addLayer}; playFrames(90, (frame) => (layer.fillRect(0, 0, 5, 5), frame === 80 && block(300)))`,
    ),
  );
  expect(report.contexts).toMatchObject([{ api: '2d', draws: 90, framesDrawn: 90 }]);
  expect(report.hitches).toContainEqual(expect.objectContaining({ cause: 'script', frameNumber: 81 }));
});

test('canvases outside the document share one entry, and begin no frames', async () => {
  const { capture, report } = await record('raw/blank.html', (page) =>
    page.evaluate(`for (let tile = 0; tile < 50; tile++) document.createElement('canvas').getContext('2d').fillText('a', 0, 0);
      new OffscreenCanvas(4, 4).getContext('2d').fillRect(0, 0, 1, 1);`),
  );
  expect(report.contexts).toMatchObject([{ api: '2d', draws: 51, framesDrawn: 0 }]);
  expect(capture.documents[0]!.frames).toEqual([]);
  expect(mainContext(capture)).toBeUndefined();
});
