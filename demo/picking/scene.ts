import { Color, DirectionalLight, HemisphereLight, Scene, WebGLRenderTarget } from 'three';
import { createFrameCounter, FAULT_FRAME } from '../shared/frames.ts';
import { CANVAS_HEIGHT_PX, CANVAS_WIDTH_PX, isFixed, mountGallery } from '../shared/gallery.ts';
import { createThreeStage } from '../shared/three-stage.ts';
import { createColumns } from './columns.ts';

const BRUSH_SIDE_PX = 96;
const SAMPLES_PER_SIDE = 24;
const BYTES_PER_SAMPLE = 4;

const gallery = mountGallery('picking');
const countFrame = createFrameCounter(gallery);
const { renderer, scene, camera } = createThreeStage(gallery.canvas, 5);

const columns = createColumns();
const sun = new DirectionalLight(0xffffff, 2);
sun.position.set(3, 5, 2);
scene.add(columns.visible, sun, new HemisphereLight(0xffffff, 0x202050, 1));

const idScene = new Scene().add(columns.idColored);
idScene.background = new Color(0);
const idTarget = new WebGLRenderTarget(SAMPLES_PER_SIDE, SAMPLES_PER_SIDE);

function drawIdsAround(xPx: number, yPx: number): void {
  const [leftPx, topPx] = [xPx - BRUSH_SIDE_PX / 2, yPx - BRUSH_SIDE_PX / 2];
  camera.setViewOffset(CANVAS_WIDTH_PX, CANVAS_HEIGHT_PX, leftPx, topPx, BRUSH_SIDE_PX, BRUSH_SIDE_PX);
  renderer.setRenderTarget(idTarget);
  renderer.render(idScene, camera);
  renderer.setRenderTarget(null);
  camera.clearViewOffset();
}

function readIdsBlocking(): Set<number> {
  const ids = new Set<number>();
  const sample = new Uint8Array(BYTES_PER_SAMPLE);
  for (let y = 0; y < SAMPLES_PER_SIDE; y++) {
    for (let x = 0; x < SAMPLES_PER_SIDE; x++) {
      renderer.readRenderTargetPixels(idTarget, x, y, 1, 1, sample);
      ids.add(sample[0] ?? 0);
    }
  }
  return ids;
}

async function readIdsAsync(): Promise<Set<number>> {
  const samples = new Uint8Array(SAMPLES_PER_SIDE ** 2 * BYTES_PER_SAMPLE);
  await renderer.readRenderTargetPixelsAsync(idTarget, 0, 0, SAMPLES_PER_SIDE, SAMPLES_PER_SIDE, samples);
  return new Set(samples.filter((_, offset) => offset % BYTES_PER_SAMPLE === 0));
}

function pick(xPx: number, yPx: number): void {
  performance.mark('pick columns');
  drawIdsAround(xPx, yPx);
  if (isFixed) void readIdsAsync().then(columns.highlight);
  else columns.highlight(readIdsBlocking());
}

// The id shader is built now, so that reading back is this scene's only fault.
drawIdsAround(CANVAS_WIDTH_PX / 2, CANVAS_HEIGHT_PX / 2);

gallery.canvas.addEventListener('pointerdown', ({ offsetX, offsetY }) => {
  const canvasPxPerCssPx = CANVAS_WIDTH_PX / gallery.canvas.clientWidth;
  pick(offsetX * canvasPxPerCssPx, offsetY * canvasPxPerCssPx);
});

renderer.setAnimationLoop((timeMs) => {
  const timeSeconds = timeMs / 1000;
  if (window.sceneFrame > 0 && window.sceneFrame % FAULT_FRAME === 0) {
    pick(CANVAS_WIDTH_PX * (0.5 + 0.15 * Math.sin(timeSeconds)), CANVAS_HEIGHT_PX / 2);
  }
  columns.animate(timeSeconds);
  camera.position.setFromCylindricalCoords(7, timeSeconds * 0.2, 5);
  camera.lookAt(0, 0, 0);
  renderer.render(scene, camera);
  countFrame(timeMs);
});
