import { Application, Rectangle, Sprite, Texture } from 'pixi.js';
import { canvas } from '../../harness.js';
import { paintSheet, SHEETS } from '../sheets.js';

const app = new Application();
void app.init({ canvas, width: canvas.width, height: canvas.height, preference: 'webgl' }).then(() => {
  for (const { size, frames } of SHEETS) {
    const { source } = Texture.from(paintSheet(...size));
    for (const [index, frame] of frames.entries()) {
      const texture = new Texture({ source, frame: new Rectangle(...frame) });
      app.stage.addChild(new Sprite({ texture, scale: 0.05, x: index % 200, y: size[0] / 10 }));
    }
  }
  app.ticker.add(() => window.sceneFrame++);
});
