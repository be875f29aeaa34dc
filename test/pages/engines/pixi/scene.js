// fix=draw: the filter is rendered once while loading. PixiJS counts neither draws nor programs.
import {
  AlphaFilter,
  Application,
  BlurFilter,
  ColorMatrixFilter,
  NoiseFilter,
  Sprite,
  Texture,
  Ticker,
  UPDATE_PRIORITY,
} from 'pixi.js';
import {
  beginFrame,
  canvas,
  endFrame,
  fix,
  isAdditive,
  loadingScreen,
  objectCount,
  paintTiles,
  placeOnDisc,
  shownLooks,
} from '../harness.js';

async function start() {
  const { width, height } = canvas;
  const app = new Application();
  await app.init({ canvas, width, height, preference: 'webgl', autoStart: false });
  await loadingScreen();
  app.stage.position.set(width / 2, height / 2);

  const textures = paintTiles(6).map((tile) => Texture.from(tile));
  const count = objectCount(2000);
  const sprites = Array.from({ length: count }, (_, index) => {
    const blendMode = isAdditive(index, count) ? 'add' : 'normal';
    const texture = textures[index % textures.length];
    return app.stage.addChild(new Sprite({ texture, anchor: 0.5, scale: 0.15, blendMode }));
  });

  const lateSprite = app.stage.addChild(new Sprite({ texture: textures[0], anchor: 0.5, scale: 2 }));
  const filters = shownLooks([
    () => new BlurFilter({ quality: 1 }),
    () => new NoiseFilter({ seed: 0.5 }),
    () => new ColorMatrixFilter(),
    () => new AlphaFilter({ alpha: 0.5 }),
  ]).map((create) => create());
  const showFilter = (look) => Object.assign(lateSprite, { filters: filters[look], visible: true });
  for (const look of fix === 'draw' ? filters.keys() : []) {
    showFilter(look);
    app.render();
  }
  lateSprite.visible = false;

  function stopLoop() {
    app.stop();
    // The system ticker runs the collector that unloads idle textures.
    Ticker.system.stop();
  }

  app.ticker.add(() => {
    const timeSeconds = beginFrame(showFilter);
    sprites.forEach((sprite, index) => {
      const { x, y } = placeOnDisc(index, count, timeSeconds);
      sprite.position.set((x * width) / 2, (y * height) / 2);
    });
  });
  // The application renders at LOW priority, so this runs after it.
  app.ticker.add(() => endFrame(stopLoop), undefined, UPDATE_PRIORITY.UTILITY);
  app.start();
}

void start();
