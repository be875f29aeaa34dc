// Fifteen lit materials, each with a program of its own, and a point light that is added during play.
import * as THREE from 'three';

const LIGHT_FRAME = 45;
const LAST_FRAME = 65;

const renderer = new THREE.WebGLRenderer();
renderer.setSize(32, 32);
document.body.append(renderer.domElement);
const camera = new THREE.PerspectiveCamera();
camera.position.z = 5;
const scene = new THREE.Scene().add(new THREE.DirectionalLight());
const texture = new THREE.DataTexture(new Uint8Array(4), 1, 1);
const OPTIONS = [{ map: texture }, { alphaTest: 0.1 }, { flatShading: true }, { dithering: true }];
for (let bits = 0; bits < 15; bits++) {
  const options = Object.assign({}, ...OPTIONS.filter((_, bit) => bits & (1 << bit)));
  scene.add(new THREE.Mesh(new THREE.PlaneGeometry(), new THREE.MeshLambertMaterial(options)));
}

await renderer.compileAsync(scene, camera);
let frame = 0;
renderer.setAnimationLoop(() => {
  if (++frame === LIGHT_FRAME) scene.add(new THREE.PointLight());
  renderer.render(scene, camera);
  if (frame < LAST_FRAME) return;
  renderer.setAnimationLoop(null);
  window.sceneDone = true;
});
