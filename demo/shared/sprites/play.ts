import { type DrawGallery, isStill } from '../draw-gallery.ts';
import { createBatchDrawer, createSingleDrawer, type Quad } from './quads.ts';
import type { Sprite, SpriteScene } from './sprite.ts';
import { drawIntoTexture, uploadAsAtlas, uploadSeparately } from './textures.ts';

function createWebGlRenderer(
  { canvas, mode }: DrawGallery,
  scene: SpriteScene,
  isWebGl1: boolean,
): () => void {
  const attributes = { antialias: false, depth: false, preserveDrawingBuffer: isStill };
  const gl = canvas.getContext(isWebGl1 ? 'webgl' : 'webgl2', attributes) as WebGL2RenderingContext | null;
  if (!gl) throw new Error('This mode needs WebGL 2. The Canvas 2D mode does not.');
  const [red, green, blue] = scene.backgroundRgb;
  gl.clearColor(red / 255, green / 255, blue / 255, 1);
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);

  const sprites = [...scene.staticLayer, ...scene.movingLayer];
  const pieces = [...new Set(sprites.map(({ art }) => art))];
  const regions = mode === 'atlased' ? uploadAsAtlas(gl, pieces) : uploadSeparately(gl, pieces);
  const drawQuads =
    mode === 'batched' || mode === 'atlased' ? createBatchDrawer(gl, sprites.length) : createSingleDrawer(gl);
  const quadOf = (sprite: Sprite): Quad => ({ region: regions.get(sprite.art)!, placement: sprite });
  const cache = (layer: Quad[]): Quad => ({
    region: drawIntoTexture(gl, () => drawQuads(layer)),
    placement: { xPx: 0, yPx: 0, alpha: 1 },
  });

  const staticQuads = scene.staticLayer.map(quadOf);
  const quads = [
    ...(mode === 'cached' ? [cache(staticQuads)] : staticQuads),
    ...scene.movingLayer.map(quadOf),
  ];
  return function renderWithWebGl() {
    gl.clear(gl.COLOR_BUFFER_BIT);
    drawQuads(quads);
  };
}

function createCanvas2dRenderer({ canvas }: DrawGallery, scene: SpriteScene): () => void {
  const context = canvas.getContext('2d')!;
  const sprites = [...scene.staticLayer, ...scene.movingLayer];
  context.fillStyle = `rgb(${scene.backgroundRgb.join(' ')})`;
  return function renderWithCanvas2d() {
    context.globalAlpha = 1;
    context.fillRect(0, 0, canvas.width, canvas.height);
    for (const { art, xPx, yPx, alpha } of sprites) {
      context.globalAlpha = alpha;
      context.drawImage(art, xPx, yPx);
    }
  };
}

/** Animates the scene, drawn the way that the gallery's mode asks. WebGL 1 can draw only the unoptimised mode. */
export function playSprites(gallery: DrawGallery, scene: SpriteScene, isWebGl1 = false): void {
  const createRenderer = gallery.mode === 'canvas2d' ? createCanvas2dRenderer : createWebGlRenderer;
  const render = createRenderer(gallery, scene, isWebGl1);
  gallery.play((frame) => {
    for (const sprite of scene.movingLayer) sprite.moveTo(frame);
    render();
  });
}
