// fix=compile: compileAsync. fix=draw: compileAsync, then one real draw.
import * as THREE from 'three';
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

const renderer = new THREE.WebGLRenderer({ canvas });
renderer.info.autoReset = false;
// `programs` counts live programs, which is all of them while no material is disposed.
window.engineCounts = () => ({ draws: renderer.info.render.calls, programs: renderer.info.programs.length });

const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(45, canvas.width / canvas.height, 0.1, 100);
camera.position.z = 14;
const sun = new THREE.DirectionalLight(0xffffff, 2);
sun.position.set(1, 2, 3);
scene.add(sun, new THREE.AmbientLight(0xffffff, 0.5));

const geometry = new THREE.BoxGeometry(0.25, 0.25, 0.25);
const materials = paintTiles(6).map(
  (tile) => new THREE.MeshLambertMaterial({ map: new THREE.CanvasTexture(tile) }),
);
const count = objectCount(300);
const boxes = Array.from({ length: count }, (_, index) => {
  const box = new THREE.Mesh(geometry, materials[index % materials.length]);
  const { x, y } = placeOnDisc(index, count);
  box.position.set(x * 8, y * 5, 0);
  scene.add(box);
  return box;
});

const lateBoxes = shownLooks([
  new THREE.MeshStandardMaterial(),
  new THREE.MeshPhysicalMaterial({ clearcoat: 1 }),
  new THREE.MeshPhongMaterial({ transparent: true, opacity: 0.7 }),
  new THREE.MeshPhysicalMaterial({ iridescence: 1, color: 0xff8844 }),
]).map((material) => new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2), material));

async function start() {
  await loadingScreen();
  if (fix) await Promise.all(lateBoxes.map((box) => renderer.compileAsync(box, camera, scene)));
  if (fix === 'draw') {
    scene.add(...lateBoxes);
    renderer.render(scene, camera);
    scene.remove(...lateBoxes);
  }
  renderer.setAnimationLoop(() => {
    const timeSeconds = beginFrame((look) => scene.remove(...lateBoxes).add(lateBoxes[look]));
    boxes.forEach((box, index) => box.rotation.set(timeSeconds + index, timeSeconds, 0));
    renderer.render(scene, camera);
    endFrame(() => renderer.setAnimationLoop(null));
  });
}

void start();
