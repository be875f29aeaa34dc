import { PerspectiveCamera, Scene, WebGLRenderer } from 'three';
import { BACKGROUND_COLOR, CANVAS_HEIGHT_PX, CANVAS_WIDTH_PX } from './gallery.ts';

export interface ThreeStage {
  renderer: WebGLRenderer;
  scene: Scene;
  camera: PerspectiveCamera;
}

/** An empty three.js scene, with a camera that looks slightly down at the origin. */
export function createThreeStage(
  canvas: HTMLCanvasElement,
  cameraHeight = 2.6,
  preserveDrawingBuffer = false,
): ThreeStage {
  // No antialiasing: it takes a software renderer up to twice as long.
  const renderer = new WebGLRenderer({ canvas, preserveDrawingBuffer });
  renderer.setClearColor(BACKGROUND_COLOR);
  const camera = new PerspectiveCamera(36, CANVAS_WIDTH_PX / CANVAS_HEIGHT_PX, 0.1, 100);
  camera.position.set(0, cameraHeight, 8);
  camera.lookAt(0, 0, 0);
  return { renderer, scene: new Scene(), camera };
}
