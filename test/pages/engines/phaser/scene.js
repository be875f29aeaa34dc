// fix=draw: the filtered image is visible for the first frame.
// fix=skip: skipUnreadyShaders, which stops the waiting but still links late.
import * as Phaser from 'phaser';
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

const { width, height } = canvas;

function create() {
  const textureKeys = paintTiles(6).map((tile, index) => this.textures.addImage(`tile ${index}`, tile).key);
  const count = objectCount(2000);
  const sprites = Array.from({ length: count }, (_, index) =>
    this.add
      .image(0, 0, textureKeys[index % textureKeys.length])
      .setScale(0.15)
      .setBlendMode(isAdditive(index, count) ? Phaser.BlendModes.ADD : Phaser.BlendModes.NORMAL),
  );

  const lateImages = shownLooks(['addBlur', 'addColorMatrix', 'addPixelate', 'addBarrel']).map(
    (addFilter) => {
      const image = this.add.image(width / 2, height / 2, textureKeys[0]).setScale(2);
      image.enableFilters().filters.internal[addFilter]();
      return image;
    },
  );
  const showLateImages = (isShown) => lateImages.forEach((image, look) => image.setVisible(isShown(look)));
  showLateImages(() => fix === 'draw');
  game.events.once(Phaser.Core.Events.POST_RENDER, () => showLateImages(() => false));

  this.events.on(Phaser.Scenes.Events.UPDATE, () => {
    const timeSeconds = beginFrame((look) => showLateImages((each) => each === look));
    sprites.forEach((sprite, index) => {
      const { x, y } = placeOnDisc(index, count, timeSeconds);
      sprite.setPosition(((x + 1) * width) / 2, ((y + 1) * height) / 2);
    });
  });
  game.events.on(Phaser.Core.Events.POST_RENDER, () => endFrame(() => game.loop.stop()));
}

const game = new Phaser.Game({
  type: Phaser.WEBGL,
  canvas,
  width,
  height,
  banner: false,
  audio: { noAudio: true },
  render: { antialiasGL: false, skipUnreadyShaders: fix === 'skip' },
});
void loadingScreen().then(() => game.scene.add('main', { create }, true));

// Draws are left out: the WebGL renderer does not count them.
window.engineCounts = () => ({ programs: game.renderer.glProgramWrappers.length });
