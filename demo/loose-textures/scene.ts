import { Container, ImageSource, Sprite, Spritesheet, Texture, WebGLRenderer } from 'pixi.js';
import { type Art, packSheet } from '../shared/art.ts';
import { isStill, mountDrawGallery } from '../shared/draw-gallery.ts';
import { BACKGROUND_COLOR, CANVAS_HEIGHT_PX, CANVAS_WIDTH_PX } from '../shared/gallery.ts';
import { createRandom } from '../shared/random.ts';
import { crossingSprite } from '../shared/sprites/sprite.ts';
import { JEWEL_SIDE_PX, paintJewels } from './jewels.ts';

const gallery = mountDrawGallery('loose-textures');

function textureOf(art: Art, label: string): Texture {
  return new Texture({ source: new ImageSource({ resource: art, scaleMode: 'nearest', label }) });
}

function loadSeparately(pieces: Art[]): Texture[] {
  return pieces.map((art, index) => textureOf(art, `jewel-${index}`));
}

async function loadAsSpritesheet(pieces: Art[]): Promise<Texture[]> {
  const { image, places } = packSheet(pieces);
  const frames = Object.fromEntries(
    [...places].map(([art, { xPx, yPx }], index) => [
      `jewel-${index}`,
      { frame: { x: xPx, y: yPx, w: art.width, h: art.height } },
    ]),
  );
  return Object.values(
    await new Spritesheet(textureOf(image, 'jewels'), { frames, meta: { scale: 1 } }).parse(),
  );
}

async function start(): Promise<void> {
  const renderer = new WebGLRenderer();
  await renderer.init({
    canvas: gallery.canvas,
    width: CANVAS_WIDTH_PX,
    height: CANVAS_HEIGHT_PX,
    background: BACKGROUND_COLOR,
    preserveDrawingBuffer: isStill,
  });
  const pieces = paintJewels();
  const textures = gallery.mode === 'atlased' ? await loadAsSpritesheet(pieces) : loadSeparately(pieces);

  const { between } = createRandom(18_860_207);
  const stage = new Container();
  const jewels = Array.from({ length: gallery.count }, (_, index) => {
    const kind = Math.floor(between(0, pieces.length));
    const nearness = index / gallery.count;
    const path = crossingSprite(pieces[kind]!, 0.15 + 0.85 * nearness ** 2, {
      startXPx: between(0, CANVAS_WIDTH_PX + JEWEL_SIDE_PX),
      laneYPx: between(0, CANVAS_HEIGHT_PX - JEWEL_SIDE_PX),
      pxPerFrame: 1 + nearness,
      swayPx: 8,
    });
    return { path, sprite: stage.addChild(new Sprite({ texture: textures[kind], alpha: path.alpha })) };
  });

  gallery.play((frame) => {
    for (const { path, sprite } of jewels) {
      path.moveTo(frame);
      sprite.position.set(path.xPx, path.yPx);
    }
    renderer.render(stage);
  });
}

void start();
