import { AmbientLight, DirectionalLight, Group, Mesh, MeshLambertMaterial, SphereGeometry } from 'three';
import { createDustRing } from '../shared/dust-ring.ts';
import { createFrameCounter, FAULT_FRAME } from '../shared/frames.ts';
import { isFixed, mountGallery } from '../shared/gallery.ts';
import { createThreeStage } from '../shared/three-stage.ts';
import { loadPlanetMap } from './planet-map.ts';

const PREVIEW_WIDTH_PX = 32;
const DETAILED_WIDTH_PX = 4096;

const gallery = mountGallery('big-texture');
const countFrame = createFrameCounter(gallery);
const { renderer, scene, camera } = createThreeStage(gallery.canvas);

const [previewMap, detailedMap] = await Promise.all([
  loadPlanetMap(PREVIEW_WIDTH_PX),
  loadPlanetMap(DETAILED_WIDTH_PX),
]);
if (isFixed) renderer.initTexture(detailedMap);

// Starting with a map means that the swap needs no new shader: the upload is the only cost.
const planet = new Mesh(new SphereGeometry(1, 28, 16), new MeshLambertMaterial({ map: previewMap }));
const system = new Group().add(planet, createDustRing(1.7, 3.3));
system.rotation.order = 'ZYX';
system.rotation.z = 0.3;
const sun = new DirectionalLight(0xffffff, 3);
sun.position.set(-4, 3, 4);
scene.add(system, sun, new AmbientLight(0x8890ff, 0.4));

renderer.setAnimationLoop((timeMs) => {
  if (window.sceneFrame === FAULT_FRAME) {
    performance.mark('detailed map swapped in');
    planet.material.map = detailedMap;
  }
  system.rotation.y = (timeMs / 1000) * 0.5;
  renderer.render(scene, camera);
  countFrame(timeMs);
});
