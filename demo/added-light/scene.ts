import {
  AmbientLight,
  ConeGeometry,
  DodecahedronGeometry,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  MeshPhongMaterial,
  MeshStandardMaterial,
  MeshToonMaterial,
  PointLight,
  SphereGeometry,
  TorusGeometry,
} from 'three';
import { createDustRing } from '../shared/dust-ring.ts';
import { createFrameCounter, FAULT_FRAME } from '../shared/frames.ts';
import { isFixed, mountGallery } from '../shared/gallery.ts';
import { createThreeStage } from '../shared/three-stage.ts';

const LAMP_INTENSITY_CANDELA = 14;

const gallery = mountGallery('added-light');
const countFrame = createFrameCounter(gallery);
const { renderer, scene, camera } = createThreeStage(gallery.canvas);

function createLamp(color: number): { light: PointLight; bulb: Mesh } {
  const light = new PointLight(color, LAMP_INTENSITY_CANDELA);
  const bulb = new Mesh(new SphereGeometry(0.08, 12, 8), new MeshBasicMaterial({ color }));
  light.add(bulb);
  return { light, bulb };
}

const shapes = [
  new Mesh(new DodecahedronGeometry(0.55), new MeshStandardMaterial({ roughness: 0.5 })),
  new Mesh(new TorusGeometry(0.4, 0.17, 10, 24), new MeshPhongMaterial({ shininess: 60 })),
  new Mesh(new SphereGeometry(0.5, 20, 14), new MeshToonMaterial()),
  new Mesh(new ConeGeometry(0.45, 0.95, 20), new MeshLambertMaterial()),
];
shapes.forEach((shape, index) => shape.position.set((index - (shapes.length - 1) / 2) * 1.45, 0.3, 0));

const dust = createDustRing(1, 3.6);
dust.position.y = -0.5;
const blueLamp = createLamp(0x5cb8ff);
const orangeLamp = createLamp(0xff8a3c);
scene.add(...shapes, dust, blueLamp.light, new AmbientLight(0x8890ff, 0.2));

if (isFixed) {
  // Not `light.visible = false`: a hidden light leaves the count, just as a removed one does.
  orangeLamp.light.intensity = 0;
  orangeLamp.bulb.visible = false;
  scene.add(orangeLamp.light);
}

function switchOnOrangeLamp(): void {
  performance.mark('second lamp switches on');
  if (isFixed) {
    orangeLamp.light.intensity = LAMP_INTENSITY_CANDELA;
    orangeLamp.bulb.visible = true;
  } else {
    scene.add(orangeLamp.light);
  }
}

function animate(timeSeconds: number): void {
  dust.rotation.y = timeSeconds * 0.3;
  for (const shape of shapes) shape.rotation.set(timeSeconds * 0.5, timeSeconds * 0.8, 0);
  blueLamp.light.position.set(Math.sin(timeSeconds) * 2.6, 1.7, 1.4);
  orangeLamp.light.position.set(-Math.sin(timeSeconds) * 2.4, -0.1, 2.2);
}

renderer.setAnimationLoop((timeMs) => {
  if (window.sceneFrame === FAULT_FRAME) switchOnOrangeLamp();
  animate(timeMs / 1000);
  renderer.render(scene, camera);
  countFrame(timeMs);
});
