// fix=compile: forceCompilationAsync. fix=draw: scene.whenReadyAsync, then one real draw.
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { DynamicTexture } from '@babylonjs/core/Materials/Textures/dynamicTexture.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { Scene } from '@babylonjs/core/scene.js';
import {
  beginFrame,
  canvas,
  endFrame,
  fix,
  loadingScreen,
  objectCount,
  paintTiles,
  placeOnDisc,
  shownLooks,
} from '../harness.js';

const engine = new Engine(canvas, false);
let programCount = 0;
engine.onAfterShaderCompilationObservable.add(() => programCount++);
// The draw counter is the one SceneInstrumentation shows. With none attached, nothing resets it.
window.engineCounts = () => ({ draws: engine._drawCalls.current, programs: programCount });

const scene = new Scene(engine);
scene.activeCamera = new FreeCamera('camera', new Vector3(0, 0, -14), scene);
new HemisphericLight('sky', new Vector3(1, 2, -3), scene);

const materials = paintTiles(6).map((tile, index) => {
  const material = new StandardMaterial(`tile ${index}`, scene);
  material.diffuseTexture = new DynamicTexture(`tile ${index}`, tile, scene);
  material.diffuseTexture.update();
  return material;
});
const count = objectCount(300);
const boxes = Array.from({ length: count }, (_, index) => {
  const box = CreateBox(`box ${index}`, { size: 0.25 }, scene);
  const { x, y } = placeOnDisc(index, count);
  box.position.set(x * 8, y * 5, 0);
  box.material = materials[index % materials.length];
  return box;
});

const lateFeatures = shownLooks([null, 'clearCoat', 'sheen', 'iridescence']);
const lateBoxes = lateFeatures.map(() => CreateBox('late box', { size: 2 }, scene));
const enableLateBoxes = (isEnabled) => lateBoxes.forEach((box, look) => box.setEnabled(isEnabled(look)));
enableLateBoxes(() => false);

// Made only when needed: scene.whenReadyAsync compiles the materials of disabled meshes too.
function giveMaterial(box, look) {
  if (box.material) return;
  box.material = Object.assign(new PBRMaterial('late', scene), { metallic: 0, roughness: 0.5 });
  if (lateFeatures[look]) box.material[lateFeatures[look]].isEnabled = true;
}

function showLateBox(look) {
  giveMaterial(lateBoxes[look], look);
  enableLateBoxes((each) => each === look);
}

async function start() {
  await loadingScreen();
  if (fix === 'draw') lateBoxes.forEach(giveMaterial);
  await scene.whenReadyAsync();
  if (fix === 'compile') {
    lateBoxes.forEach(giveMaterial);
    await Promise.all(lateBoxes.map((box) => box.material.forceCompilationAsync(box)));
  }
  if (fix === 'draw') {
    enableLateBoxes(() => true);
    scene.render();
    enableLateBoxes(() => false);
  }
  engine.runRenderLoop(() => {
    const timeSeconds = beginFrame(showLateBox);
    boxes.forEach((box, index) => box.rotation.set(timeSeconds + index, timeSeconds, 0));
    scene.render();
    endFrame(() => engine.stopRenderLoop());
  });
}

void start();
