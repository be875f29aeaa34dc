// The first sheet's frames are in a vertex buffer, the second's in texture transforms, and the third is a sprite's.
import * as THREE from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { canvas } from '../../harness.js';
import { paintSheet, SHEETS } from '../sheets.js';

const renderer = new THREE.WebGLRenderer({ canvas });
renderer.shadowMap.enabled = true;
const scene = new THREE.Scene();
const camera = new THREE.PerspectiveCamera(45, canvas.width / canvas.height, 0.1, 100);
camera.position.z = 5;
const sun = Object.assign(new THREE.DirectionalLight(), { castShadow: true });
sun.shadow.mapSize.set(128, 128);
scene.add(sun, new THREE.AmbientLight());

const [packed, transformed, small] = SHEETS.map(({ size, frames }) => ({
  map: new THREE.CanvasTexture(paintSheet(...size)),
  frames: frames.map((frame) => frame.map((px, index) => px / size[index % 2])),
}));

function cutOut(sheet, [x, y, width, height]) {
  const map = sheet.clone();
  map.offset.set(x, y);
  map.repeat.set(width, height);
  return map;
}

const quads = packed.frames.map(([x, y, width, height]) => {
  const quad = new THREE.PlaneGeometry(0.05, 0.05).translate(x * 2, y * 2, 0);
  quad.attributes.uv.array.forEach(
    (value, index, uvs) => (uvs[index] = index % 2 ? y + value * height : x + value * width),
  );
  return quad;
});
const material = new THREE.MeshStandardMaterial({ map: packed.map, normalMap: packed.map, alphaTest: 0.5 });
scene.add(Object.assign(new THREE.Mesh(mergeGeometries(quads), material), { receiveShadow: true }));
for (const frame of transformed.frames)
  scene.add(
    new THREE.Mesh(
      new THREE.BoxGeometry(),
      new THREE.MeshLambertMaterial({ map: cutOut(transformed.map, frame) }),
    ),
  );
scene.add(
  new THREE.Sprite(new THREE.SpriteMaterial({ map: cutOut(small.map, small.frames[0]) })).translateX(-2),
);

renderer.setAnimationLoop(() => {
  renderer.render(scene, camera);
  window.sceneFrame++;
});
