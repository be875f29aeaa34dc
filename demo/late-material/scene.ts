import {
  DirectionalLight,
  HemisphereLight,
  IcosahedronGeometry,
  Mesh,
  MeshPhongMaterial,
  MeshPhysicalMaterial,
  MeshStandardMaterial,
  MeshToonMaterial,
  PointLight,
  TorusKnotGeometry,
} from 'three';
import { createDustRing } from '../shared/dust-ring.ts';
import { createFrameCounter, FAULT_FRAME } from '../shared/frames.ts';
import { isFixed, mountGallery } from '../shared/gallery.ts';
import { createThreeStage } from '../shared/three-stage.ts';
import { drawUnseen } from '../shared/warm-up.ts';

/** Each light lengthens every lit shader. With only a few, the stall is barely a hitch. */
const LAMP_COUNT = 8;

const gallery = mountGallery('late-material');
const countFrame = createFrameCounter(gallery);
const { renderer, scene, camera } = createThreeStage(gallery.canvas);

const dust = createDustRing(1.5, 3.6);
const sun = new DirectionalLight(0xffffff, 2);
sun.position.set(3, 4, 5);
scene.add(dust, sun, new HemisphereLight(0xa9c1ff, 0xb0407a, 0.8));
for (let index = 0; index < LAMP_COUNT; index++) {
  const lamp = new PointLight(`hsl(${(360 * index) / LAMP_COUNT}, 90%, 60%)`, 14);
  lamp.position.setFromCylindricalCoords(4, (2 * Math.PI * index) / LAMP_COUNT, 1.5);
  scene.add(lamp);
}

const gem = new Mesh(
  new IcosahedronGeometry(0.75),
  new MeshStandardMaterial({ color: 0xffb347, metalness: 0.4, roughness: 0.35 }),
);
const knotGeometry = new TorusKnotGeometry(0.24, 0.09, 48, 6);
const knots = [
  new MeshPhysicalMaterial({ color: 0xff5c7a, clearcoat: 1, roughness: 0.5 }),
  new MeshToonMaterial({ color: 0x4fd6a5 }),
  new MeshPhysicalMaterial({ color: 0x8f8fff, iridescence: 1, roughness: 0.3 }),
  new MeshPhongMaterial({ color: 0x4cc3ff, shininess: 80 }),
].map((material) => new Mesh(knotGeometry, material));

if (isFixed) {
  scene.add(gem, ...knots);
  await renderer.compileAsync(scene, camera);
  await drawUnseen(gallery.canvas, () => renderer.render(scene, camera));
  scene.remove(gem, ...knots);
}

const waitingKnots = [...knots];
const addButton = gallery.addButton('Add another material', () => {
  const knot = waitingKnots.shift();
  if (!knot) return;
  performance.mark(`${knot.material.type} knot appears`);
  scene.add(knot);
  addButton.disabled = waitingKnots.length === 0;
});

function animate(timeSeconds: number): void {
  dust.rotation.y = timeSeconds * 0.5;
  gem.rotation.set(timeSeconds * 0.4, timeSeconds * 0.9, 0);
  knots.forEach((knot, index) => {
    const angleRad = timeSeconds * 0.5 + (index / knots.length) * 2 * Math.PI;
    knot.position.setFromCylindricalCoords(2.3, angleRad, 0.45);
    knot.rotation.y = timeSeconds;
  });
}

renderer.setAnimationLoop((timeMs) => {
  if (window.sceneFrame === FAULT_FRAME) {
    performance.mark('gem appears');
    scene.add(gem);
  }
  animate(timeMs / 1000);
  renderer.render(scene, camera);
  countFrame(timeMs);
});
