import { Application, BlurFilter, Container, Graphics, Sprite } from 'pixi.js';
import { createFrameCounter, FAULT_FRAME } from '../shared/frames.ts';
import {
  BACKGROUND_COLOR,
  CANVAS_HEIGHT_PX,
  CANVAS_WIDTH_PX,
  isFixed,
  mountGallery,
} from '../shared/gallery.ts';
import { GOLDEN_ANGLE_RAD } from '../shared/spiral.ts';
import { drawUnseen } from '../shared/warm-up.ts';

const SPARK_COUNT = 180;

const gallery = mountGallery('late-filter');
const countFrame = createFrameCounter(gallery);

async function start(): Promise<void> {
  const app = new Application();
  await app.init({
    canvas: gallery.canvas,
    width: CANVAS_WIDTH_PX,
    height: CANVAS_HEIGHT_PX,
    background: BACKGROUND_COLOR,
    preference: 'webgl',
    autoStart: false,
  });
  const { renderer, stage } = app;
  const bake = (shape: Graphics) =>
    renderer.generateTexture({ target: shape.fill(0xffffff), antialias: true });

  const sparkTexture = bake(new Graphics().circle(0, 0, 4));
  const sparks = new Container();
  for (let index = 0; index < SPARK_COUNT; index++) {
    const share = index / SPARK_COUNT;
    const radiusPx = 54 + 88 * share;
    const angleRad = index * GOLDEN_ANGLE_RAD;
    const tint = { h: 190 + 110 * share, s: 85, l: 72 - 28 * share };
    const position = { x: Math.cos(angleRad) * radiusPx, y: Math.sin(angleRad) * radiusPx };
    sparks.addChild(
      new Sprite({ texture: sparkTexture, anchor: 0.5, scale: 1 - 0.6 * share, tint, position }),
    );
  }

  const starTexture = bake(new Graphics().star(0, 0, 5, 28, 14));
  const star = new Sprite({ texture: starTexture, anchor: 0.5, tint: 0xffe9b0 });
  const glow = new Sprite({ texture: starTexture, anchor: 0.5, tint: 0xff9a2e, scale: 1.3 });
  glow.filters = new BlurFilter({ strength: 7, quality: 1, kernelSize: 15 });
  stage.addChild(sparks, glow, star);
  stage.position.set(CANVAS_WIDTH_PX / 2, CANVAS_HEIGHT_PX / 2);

  if (isFixed) await drawUnseen(gallery.canvas, () => renderer.render(stage));
  glow.visible = false;

  requestAnimationFrame(function drawFrame(timeMs) {
    if (window.sceneFrame === FAULT_FRAME) {
      performance.mark('star begins to glow');
      glow.visible = true;
    }
    sparks.rotation = (timeMs / 1000) * 0.6;
    glow.alpha = 0.85 + 0.15 * Math.sin(timeMs / 200);
    renderer.render(stage);
    countFrame(timeMs);
    requestAnimationFrame(drawFrame);
  });
}

void start();
